import gzip
import io

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from newsloom.errors import InputError
from newsloom.models import Article, Skip
from newsloom.readers import limits, read_rows

NEXIS = """\ufeffDownload Request: Selected Items: 1-3
Time Of Request: Friday, March 7, 2025

                1 of 3 DOCUMENTS

                  Harbour Times

              March 4, 2025 Tuesday
                  Final Edition

Fares rise in 2026
by 4 percent

BYLINE: Ana Ruiz

LENGTH: 12 words

Fares will rise
next year.


NOTE: Passes are exempt.

LOAD-DATE: March 6, 2025

LANGUAGE: ENGLISH

            Copyright 2025 Harbour Times

                2 of 3 DOCUMENTS

x#@ unreadable

                3 of 3 DOCUMENTS

                   Daily Bugle

                  March 5, 2025

Mill shuts

It shut.

            Copyright 2025 Daily Bugle
"""


def word(*paragraphs):
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    out = io.BytesIO()
    document.save(out)
    return out.getvalue()


def warc_record(kind, url, payload):
    header = (
        f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: {url}\r\n"
        f"WARC-Date: 2025-03-05T00:00:00Z\r\nContent-Type: application/http; msgtype={kind}\r\n"
        f"Content-Length: {len(payload)}\r\n\r\n"
    )
    return gzip.compress(header.encode() + payload + b"\r\n\r\n")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_nexis_keeps_blank_lines_and_survives_a_damaged_record(read, line_end):
    first, skip, last = read("a.TXT", NEXIS.replace("\n", line_end))
    assert first.text == "Fares will rise\nnext year.\n\nNOTE: Passes are exempt."
    assert (first.source, first.lang, first.extra["byline"]) == ("Harbour Times", "en", "Ana Ruiz")
    assert (skip.where, "damaged" in skip.reason) == ("a.TXT:30", True)
    assert last == Article("It shut.", "Mill shuts", "2025-03-05", "Daily Bugle")


def test_neither_headline_numbers_nor_the_load_date_are_taken_for_the_date(read):
    first = read("a.TXT", NEXIS)[0]
    assert (first.title, first.date) == ("Fares rise in 2026 by 4 percent", "2025-03-04")


def test_nexis_uni_passes_over_its_list_of_results(read):
    saved = word(
        *("Date and Time: Friday, 7 March 2025", "1. Fares rise", "Search Terms: fares"),
        *("Fares rise", "Harbour Times", "March 4, 2025 Tuesday 9:20 AM GMT", "Copyright 2025 HT"),
        *("Byline:\xa0Ana Ruiz", "Body", "One.", "Two.", "Classification", "Language:\xa0ENGLISH"),
        *("End of Document", "Mill shuts", "Bugle", "March 5, 2025", "Body", "It shut."),
        *("Load-Date:\xa0March 6, 2025", "\nEnd of Document"),
    )
    first, second = read("a.DOCX", saved)
    assert first == Article(
        *("One.\n\nTwo.", "Fares rise", "2025-03-04T09:20:00+00:00", "Harbour Times"),
        lang="en",
        extra={"byline": "Ana Ruiz"},
    )
    assert (second.title, second.text, second.date) == ("Mill shuts", "It shut.", "2025-03-05")


def test_a_factiva_body_is_its_lead_and_the_rest(read):
    fields = {"HD": "Pont fermé", "PD": "29 décembre 2011", "ET": "15:32", "SN": "Le Port"}
    fields |= {
        "LA": "Français",
        "LP": "<p>Un.</p><p>Deux.</p>",
        "TD": "Trois.",
        "AN": "Document X1",
    }
    rows = "".join(
        f'<tr><td class="index"><b>{code}</b>&nbsp;</td><td>{value}</td></tr>'
        for code, value in fields.items()
    )
    assert read("a.html", f"<html><body><table>{rows}</table></body></html>") == [
        Article(
            *("Un.\n\nDeux.\n\nTrois.", "Pont fermé", "2011-12-29T15:32:00", "Le Port"),
            lang="fr",
            external_id="X1",
        )
    ]


@pytest.mark.parametrize(
    ("text", "title", "date"),
    [
        ("Mill shuts\nMarch 4, 2025\n\nIt shut.\n", "Mill shuts", "2025-03-04"),
        ("工厂停产\n工厂周一停产。\n", "工厂停产", None),
        ("The port will stay\nclosed until Friday.", "", None),
        ("Rain fell, and roads shut.\n\nSchools, shops and banks stayed open.", "", None),
    ],
)
def test_a_text_file_is_kept_whole_so_that_offsets_refer_to_it(read, text, title, date):
    assert read("a.txt", text) == [Article(text, title, date)]


def test_markdown_and_word_files_give_a_title_and_plain_text(read):
    expected = [Article("It shut on Monday.\n\nNobody came.", "Mill shuts")]
    assert read("a.docx", word("Mill shuts", "It shut on Monday.", "", "Nobody came.")) == expected
    assert read("a.md", "# Mill shuts\nIt *shut* on\n[Monday](/m).\n\n- Nobody came.") == expected


def test_front_matter_gives_columns(read):
    (row,) = read("a.md", '---\r\ntitle: "Mill shuts" \r\ndate: 2025-03-04\r\n---\r\nIt shut.')
    assert row == Article("It shut.", "Mill shuts", "2025-03-04")


def test_a_page_gives_its_article_without_the_site_around_it(read, page):
    head = '<meta property="article:published_time" content="2025-03-04T09:15:00+08:00">'
    sentence = "The mill on the north quay shut on Monday after ninety years."
    (row,) = read("a.html", page("Mill shuts", sentence, head))
    assert (row.title, row.date) == ("Mill shuts", "2025-03-04T09:15:00+08:00")
    assert row.text == "\n\n".join(f"{sentence} ({number})" for number in range(8))


def test_an_old_chinese_page_gives_its_printed_date_and_a_plain_title(read):
    text = "记者王喆报道，大桥已经封闭，交通明天恢复。" * 15
    html = (
        "<html><title>大桥封闭_新闻中心_海港网</title><body>"
        f"<div>2025年03月04日 09:15 来源：海港日报</div><table><tr><td>{text}</td></tr></table>"
    )
    (row,) = read("a.html", html)
    assert (row.title, row.date, row.text) == ("大桥封闭", "2025-03-04T09:15:00", text)


def test_a_footers_year_is_not_a_pages_date(read, page):
    assert read("a.html", page("Mill shuts", "The mill on the quay shut today."))[0].date is None


def test_a_page_without_an_article_is_skipped(read):
    assert read("a.html", "<html><body></body></html>") == [
        Skip("a.html", "no article was found in the page")
    ]


def test_a_crawl_accounts_for_every_response_through_the_given_map(read, page):
    html = page("大桥封闭", "记者王喆报道，大桥已经封闭，交通明天恢复。").encode("gbk")
    ok = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n"
    crawl = [
        ("request", "http://a.test/1", b"GET /1 HTTP/1.1\r\n\r\n"),
        ("response", "http://a.test/1", ok + b"\r\n" + html),
        ("response", "http://a.test/2", b"HTTP/1.1 404 Not Found\r\nServer: a\r\n\r\n"),
        (
            "response",
            "http://a.test/3",
            ok + b"Content-Encoding: gzip\r\n\r\n" + gzip.compress(html),
        ),
    ]
    first, missing, last = read("a.warc.gz", b"".join(warc_record(*each) for each in crawl))
    assert (first.title, first.url, last.text) == ("大桥封闭", "http://a.test/1", first.text)
    assert missing == Skip("a.warc.gz:2", "the crawler got no page (status 404)")
    calls = []

    def counted_map(function, pages):
        calls.append(function)
        return map(function, pages)

    assert list(read_rows("a.warc.gz", map_pages=counted_map)) == [first, missing, last]
    assert len(calls) == 1


def test_saved_rss_and_atom_files_are_read(read):
    rss = """<rss version="2.0"><channel><title>晚报</title><item><title>Q&amp;A: 网传</title>
        <link>http://a.test/1</link><pubDate>Tue, 04 Mar 2025 09:00:00 CST</pubDate>
        <description>&lt;p&gt;One.&lt;/p&gt;&lt;script&gt;x()&lt;/script&gt;Two.</description>
        </item></channel></rss>"""
    atom = """<feed xmlns="http://www.w3.org/2005/Atom"><title>晚报</title><entry>
        <title>Q&amp;A: 网传</title><link href="http://a.test/1"/><summary>One.</summary>
        <updated>2025-03-04T09:00:00+08:00</updated>
        <content type="html">One.&lt;br&gt;Two.</content></entry></feed>"""
    expected = Article(
        "One.\n\nTwo.", "Q&A: 网传", "2025-03-04T09:00:00+08:00", "晚报", "http://a.test/1"
    )
    assert read("a.xml", rss, timezone="Asia/Shanghai") == read("a.atom", atom) == [expected]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", b"", "the file is empty"),
        ("a.csv", b"title,text\n", "no articles in it"),
        ("a.csv", bytes(range(256)) * 4, "a binary file"),
        ("a.pdf", b"%PDF-1.7 ...", "damaged or cut short"),
        ("a.xlsx", b"PK\x03\x04 and no more", "damaged or cut short"),
        ("a.gz", b"\x1f\x8b\x08", "damaged or cut short"),
        ("a.parquet", b"PAR1\x15 and no more", "not a Parquet file"),
        ("a.xls", b"\xd0\xcf\x11\xe0 and no more", "not a spreadsheet"),
        ("a.opml", b"<opml><body/></opml>", "newsloom follow"),
        ("a.xml", b"<prices/>", "only RSS and Atom"),
    ],
)
def test_an_unusable_file_is_refused_with_the_cause(read, name, content, cause):
    with pytest.raises(InputError, match=f"^{name}: .*{cause}"):
        read(name, content)


@pytest.mark.parametrize("kind", ["response", "request"])
@pytest.mark.parametrize("kept", [5, 40, 300, -10])
def test_a_crawl_that_is_cut_short_keeps_its_whole_pages_and_says_so(read, page, kind, kept):
    reply = b"HTTP/1.1 200 OK\r\n\r\n" + page("Mill shuts", "The mill shut on Monday.").encode()
    whole = gzip.decompress(warc_record("response", "http://a.test/1", reply))
    cut = gzip.decompress(warc_record(kind, "http://a.test/2", reply))[:kept]
    article, skip = read("a.warc", whole + cut)
    assert article.title == "Mill shuts"
    assert "cut short" in skip.reason


def test_an_oversized_response_costs_only_its_row(read, page, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 2000)
    reply = b"HTTP/1.1 200 OK\r\n\r\n" + page("Mill shuts", "The mill shut on Monday.").encode()
    crawl = (warc_record("response", "http://a.test/", each) for each in (reply * 9, reply))
    skip, article = read("a.warc.gz", b"".join(crawl))
    assert ("over the limit" in skip.reason, article.title) == (True, "Mill shuts")


def test_markdown_that_is_all_comment_has_no_text(read):
    assert read("a.md", "<!-- never closed") == [Skip("a.md", "no title or text")]


def test_word_text_includes_tables_and_tracked_insertions_but_not_what_was_moved_away(read):
    document, saved = docx.Document(), io.BytesIO()
    document.add_heading("Mill shuts")
    document.add_table(1, 1).cell(0, 0).text = "It shut."
    document.add_paragraph("Jobs ")
    for tag, words in (("moveFrom", "never"), ("ins", "went"), ("smartTag", " to Ardley.")):
        change = f"<w:{tag} {nsdecls('w')}><w:r><w:t>{words}</w:t></w:r></w:{tag}>"
        document.element.body.p_lst[-1].append(parse_xml(change))
    document.save(saved)
    assert read("a.docx", saved.getvalue()) == [
        Article("It shut.\n\nJobs went to Ardley.", "Mill shuts")
    ]
