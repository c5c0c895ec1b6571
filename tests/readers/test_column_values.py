import csv
import io
import json
import random
from pathlib import Path

import docx
import openpyxl
import pytest
from file_formats import ROWS, TEXTS, TITLES, saved, word, workbook

from newsloom.errors import InputError
from newsloom.models import Article, Skip
from newsloom.readers import ReadOptions, preview, read_rows, sample_tables

LINKS = ("https://courier.example/bridge", "https://ledger.example/cannery")
OUTLETS = ("Eastmere Courier", "Harbour Ledger")
COLUMNS = {
    "title": TITLES,
    "text": TEXTS,
    "date": ("13.03.2025", "14.03.2025"),
    "source": OUTLETS,
    "url": LINKS,
    "author": ("Ana Ruiz", "Tom Hale"),
    "reach": ("45720", "31000"),
    "picture": ("https://courier.example/1.jpg", "https://ledger.example/2.jpg"),
}


def table(rows, delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return out.getvalue()


def fields(article):
    return article.title, article.text, article.date, article.source, article.url


@pytest.mark.parametrize("seed", range(12))
def test_columns_in_any_order_are_found_under_unknown_names_or_none(read, seed):
    rng = random.Random(seed)
    order = rng.sample(list(COLUMNS), len(COLUMNS))
    header = [[f"Kenttä {letter}" for letter in "abcdefgh"]] if seed % 2 else []
    rows = zip(*(COLUMNS[name] for name in order), strict=True)
    found = read("a.csv", table([*header, *rows], rng.choice(",;\t")))
    days = ("2025-03-13", "2025-03-14")
    assert list(map(fields, found)) == list(zip(TITLES, TEXTS, days, OUTLETS, LINKS, strict=True))


def test_an_unknown_crawlers_json_is_read(read):
    items = [{"h": row["title"], "b": row["text"], "when": row["date"]} for row in ROWS]
    found = read("a.json", json.dumps({"code": 0, "payload": {"found": items}}))
    assert [fields(row)[:3] for row in found] == [(r["title"], r["text"], r["date"]) for r in ROWS]


@pytest.mark.parametrize("name", ["Copy", "Summary"])
def test_a_column_of_labels_does_not_hide_the_prose_beside_it(read, name):
    (row,) = read("a.csv", table([["Headline", "Content", name], [TITLES[0], "News", TEXTS[0]]]))
    assert (row.text, row.extra) == (TEXTS[0], {"Content": "News"})


def test_reprints_under_an_unknown_name_are_text_but_a_standing_notice_is_not(read):
    rows = [[f"{TITLES[0]} {n}", TEXTS[0]] for n in range(30)]
    assert read("a.csv", table([["title", "Copy"], *rows[:5]]))[0].text == TEXTS[0]
    assert read("a.csv", table([["title", "Copy"], *rows]))[0].text == ""


def test_headlines_are_titles_whatever_their_column_is_called(read):
    (row,) = read("a.csv", "publish_date,headline_text\n20250304,bridge shut after cracks found\n")
    assert row == Article("", "bridge shut after cracks found", "2025-03-04")


def test_neither_a_crawl_time_nor_a_section_nor_a_note_is_taken_for_a_field(read):
    header = ["title", "scraped_on", "Rubrik", "Notes"]
    rows = read("a.csv", table([header, *([t, "2025-03-04", "Politik", TEXTS[0]] for t in TITLES)]))
    assert {(row.date, row.source, row.text) for row in rows} == {(None, None, "")}


@pytest.mark.parametrize("unset", [{"url": ""}, {"source": ""}, {"url": "", "source": ""}])
def test_unsetting_a_field_leaves_the_rest_of_the_mapping_alone(read, unset):
    header = ["title", "text", "source", "url"]
    (row,) = read("a.csv", table([header, [TITLES[0], TEXTS[0], "EC", LINKS[0]]]), columns=unset)
    assert (row.title, row.text) == (TITLES[0], TEXTS[0])
    assert (row.url is None, row.source is None) == ("url" in unset, "source" in unset)


def test_a_chosen_column_is_found_in_any_letter_case_and_shown_as_it_is_spelled(read):
    options = {"columns": {"text": "WORTE", "date": "wann"}}
    assert read("a.csv", "Worte,Wann\nIt shut.,45720\n", **options) == [
        Article("It shut.", date="2025-03-04")
    ]
    shown = preview("a.csv", ReadOptions(**options)).files[0].columns
    assert shown == {"text": "Worte", "date": "Wann"}


def test_tables_that_cannot_be_mapped_still_give_their_columns_and_first_rows(tmp_path):
    path = tmp_path / "a.xlsx"
    path.write_bytes(workbook(One=[["Ab", "Cd"], ["x", 1]], Two=[["Ef", "Gh"], ["y", 2]]))
    assert preview(path).articles == 0
    assert [(each.columns, each.rows) for each in sample_tables(path)] == [
        (("Ab", "Cd"), (("x", "1"),)),
        (("Ef", "Gh"), (("y", "2"),)),
    ]
    assert sample_tables(tmp_path / "absent.csv") == ()


def test_a_bank_statement_draws_a_warning(read, caplog):
    lines = [
        "2025-03-04,CARD PAYMENT GROCER 1042,-23.10,980.15",
        "2025-03-05,SALARY,2100.00,3080.15",
    ]
    read("a.csv", "\n".join(["Date,Description,Amount,Balance", *lines]))
    assert "bank statement" in caplog.text
    assert "bank statement" in preview("a.csv").warnings[0]


def test_a_log_in_json_lines_draws_a_warning(read):
    events = ("Worker started on port 80", "Lost the link to the queue")
    read("a.jsonl", "\n".join(json.dumps({"level": "info", "msg": each}) for each in events))
    assert "a log's" in preview("a.jsonl").warnings[0]


@pytest.mark.parametrize("name", ["a.html", "a.xls"])
def test_an_html_table_of_clippings_is_read_as_a_table(read, name):
    pairs = [("Headline", "Text"), *zip(TITLES, TEXTS, strict=True)]
    rows = "".join(f"<tr><td>{title}</td><td>{text}</td></tr>" for title, text in pairs)
    assert read(name, f"<table>{rows}</table>") == list(map(Article, TEXTS, TITLES))


def test_cells_give_their_real_links(read):
    book = openpyxl.Workbook()
    sheet = book.active
    sheet["C3"], sheet["D3"] = "Headline", "Link"
    sheet["C4"], sheet["D4"], sheet["D4"].hyperlink = TITLES[0], "Read article", LINKS[0]
    sheet["C5"], sheet["D5"] = TITLES[1], f'=HYPERLINK("{LINKS[1]}","Read article")'
    assert [row.url for row in read("a.xlsx", saved(book.save))] == list(LINKS)


def test_a_linked_headline_gives_both_its_words_and_its_link(read):
    book = openpyxl.Workbook()
    book.active.append(["Headline"])
    book.active.append([TITLES[0]])
    book.active["A2"].hyperlink = LINKS[0]
    assert read("a.xlsx", saved(book.save)) == [Article("", TITLES[0], url=LINKS[0])]


def test_merged_cells_fill_their_rows_and_only_news_sheets_are_read(read):
    book = openpyxl.Workbook()
    for row in (["Date", "Headline"], ["2025-03-04", TITLES[0]], [None, TITLES[1]]):
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    hidden, legend = book.create_sheet("Rejected"), book.create_sheet("Key")
    for sheet, rows in (
        (hidden, [["Headline"], ["Otter leaves the zoo"]]),
        (legend, [["Field", "Description"], ["Date", "The day of publication"]]),
    ):
        list(map(sheet.append, rows))
    hidden.sheet_state = "hidden"
    first, second, *skips = read("a.xlsx", saved(book.save))
    assert (first.date, second.date) == ("2025-03-04", "2025-03-04")
    assert [skip.where for skip in skips] == ["a.xlsx[Rejected]", "a.xlsx[Key]"]


@pytest.mark.parametrize("total", ["Total,,7", "Yhteensä,,300"])
def test_a_cover_block_and_a_total_are_reported_and_not_stored(read, total):
    news = [f"{title},2025-03-04,150" for title in TITLES]
    lines = ["Title,Source,Date,URL", "March report,Agency,2025-04-01,x", "", "Headline,Date,Reach"]
    cover, *articles, last = read("a.csv", "\n".join([*lines, *news, total]))
    assert [row.title for row in articles] == list(TITLES)
    assert (cover.where, last) == ("a.csv:2", Skip("a.csv:7", "a total, not an article"))


@pytest.mark.parametrize("written", [("25/3/14", "25/3/4"), ("25/03/14", "25/03/04")])
def test_a_two_digit_year_comes_first_under_chinese_headers(read, written):
    rows = read("a.csv", "日期,标题\n" + "".join(f"{day},台风登陆福建\n" for day in written))
    assert [row.date for row in rows] == ["2025-03-14", "2025-03-04"]


def test_an_apis_markup_is_taken_out_of_a_text_that_it_cut_short(read):
    content = "<ul><li>It shut.</li></ul>Shops fear <a href=… [+900 chars]"
    reply = {"articles": [{"title": "<em>Bridge</em> shut", "content": content}]}
    assert read("a.json", json.dumps(reply)) == [Article("It shut.\n\nShops fear …", "Bridge shut")]


def test_an_apis_error_reply_gives_its_message(read):
    reply = {"status": "error", "code": "rateLimited", "message": "Too many requests today."}
    with pytest.raises(InputError, match="an error reply, not news: Too many requests today"):
        read("a.json", json.dumps(reply))


def test_a_table_of_clippings_in_a_word_file_is_read_as_a_table(read):
    document = docx.Document(io.BytesIO(word(["Weekly clippings"])))
    grid = document.add_table(0, 2)
    for pair in [("Headline", "Text"), *zip(TITLES, TEXTS, strict=True)]:
        for cell, text in zip(grid.add_row().cells, pair, strict=True):
            cell.text = text
    assert read("a.docx", saved(document.save)) == list(map(Article, TEXTS, TITLES))


def test_the_receipt_says_what_the_articles_lack(cli):
    Path("a.csv").write_text(table([["title", "date"], [TITLES[0], "2025-03-04"], [TITLES[1], ""]]))
    outcome = cli("add", "a.csv")
    for line in ("2 articles have no text", "1 article has no date", "2 articles have no outlet"):
        assert line in outcome.out + outcome.err


def test_an_articles_guid_survives_being_read_again():
    article = Article("It shut.", external_id="1", guid="tag:a.example,1")
    assert list(read_rows([article])) == [article]
    assert next(read_rows([{"text": "It shut.", "guid": "7"}])).guid is None
