import csv
import io
import json

import pytest
from file_formats import TEXTS, TITLES

from newsloom.errors import InputError
from newsloom.readers import ReadOptions, read_rows
from newsloom.readers.dates import read_date


def table(header, *rows):
    written = io.StringIO()
    csv.writer(written).writerows([header.split(), *rows])
    return written.getvalue()


def test_lists_and_objects_that_a_data_frame_printed_give_their_words(read):
    outlet = {"id": None, "name": "Harbour Ledger"}
    rows = [
        [TITLES[0], str(list(TEXTS)), str(outlet)],
        [TITLES[1], json.dumps(TEXTS), "来源：东澜网"],
    ]
    first, second = read("a.csv", table("title text source", *rows))
    assert first.text == second.text == "\n\n".join(TEXTS)
    assert (first.source, second.source) == ("Harbour Ledger", "东澜网")


def test_entities_and_escaped_breaks_are_read_once(read):
    rows = [["Mill&#8217;s Q&amp;A", r"It shut.\nIt reopened."], ["R&D", "<p>a &amp;lt; b</p>"]]
    first, second = read("a.csv", table("title text", *rows))
    assert (first.title, first.text) == ("Mill’s Q&A", "It shut.\nIt reopened.")
    assert (second.title, second.text) == ("R&D", "a &lt; b")


@pytest.mark.parametrize(
    "text",
    [r"It lay in C:\news and D:\notes.", '["Sic" is Latin] he said [sic]', "See ?a=1&copy=2"],
)
def test_a_text_that_only_looks_escaped_is_kept(read, text):
    assert read("a.csv", table("title text", [TITLES[0], text]))[0].text == text


def test_rows_from_python_keep_their_entities():
    assert next(read_rows([{"text": "Q&amp;A"}], ReadOptions())).text == "Q&amp;A"


@pytest.mark.parametrize("header", ["Day Month Year title", "日 月 年 标题"])
def test_columns_for_year_month_and_day_are_one_date(read, header):
    whole, partial = read("a.csv", table(header, [4, 3, 2025, TITLES[0]], ["", 3, 2025, TITLES[1]]))
    assert (whole.date, whole.extra) == ("2025-03-04", {})
    assert (partial.date, partial.extra) == (None, {"raw_date": "2025-3"})


def test_numbered_text_columns_are_one_text_unless_they_are_copies_or_one_is_chosen(read):
    parted = table("title text1 text2", [TITLES[0], *TEXTS], [TITLES[1], TEXTS[1], ""])
    assert [row.text for row in read("a.csv", parted)] == ["\n\n".join(TEXTS), TEXTS[1]]
    assert read("a.csv", parted, columns={"text": "text1"})[0].text == TEXTS[0]
    copied = table("title text text2", [TITLES[0], TEXTS[0], TEXTS[0]])
    assert read("b.csv", copied)[0].text == TEXTS[0]


def test_bytes_that_python_printed_are_decoded(read):
    printed = str("It’s shut.\nIt’s open.".encode())
    assert read("a.csv", table("title text", ["Mill", printed]))[0].text == "It’s shut.\nIt’s open."


def test_a_table_on_its_side_is_refused(read):
    rows = [["title", *TITLES], ["date", "2025-03-04", "2025-03-05"], ["text", *TEXTS]]
    with pytest.raises(InputError, match="run down the first column"):
        read("a.csv", table("id 1 2", *rows))


def test_a_section_is_not_an_outlet(read):
    rows = [[title, text, "World news"] for title, text in zip(TITLES, TEXTS, strict=True)]
    assert read("a.csv", table("title text sectionName", *rows))[0].source is None


@pytest.mark.parametrize("value", ["20250304091500", "114/03/04", {"$date": 1741079700000}])
def test_stamps_are_dates_under_any_name(read, value):
    rows = [{"title": title, "xq": value} for title in TITLES]
    assert read("a.json", json.dumps(rows))[0].date.startswith("2025-03-04")


def test_a_year_of_the_republic_may_be_short_only_if_it_says_so():
    assert read_date("民國98年3月4日") == "2009-03-04"
    assert read_date("98/03/04") == "1998-03-04"
