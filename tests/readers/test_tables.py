import bz2
import csv
import gzip
import io
import lzma
import sys
from datetime import date, datetime, time, timedelta
from math import nan
from types import SimpleNamespace

import numpy
import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from newsloom.errors import InputError
from newsloom.models import Article, Skip
from newsloom.readers import preview, read_rows
from newsloom.readers.records import to_articles

HEADER = ["标题", "正文", "发布时间", "来源"]
ROWS = [
    [
        "大桥封闭",
        '记者王喆报道, 大桥已经封闭。\n\n市长说"明天恢复"; 交通正常。',
        "2025-03-04",
        "海港日报",
    ],
    ["工厂停产", "工厂周一停产，两名工人受伤。", "2025-03-15", "晚报"],
]
ARTICLES = [Article(text, title, day, source) for title, text, day, source in ROWS]


def table(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("above", [[], [["每周简报"], []]])
def test_a_table_saved_in_any_ordinary_way_gives_the_same_articles(
    read, encoding, delimiter, above
):
    saved = table([*above, HEADER, *ROWS], delimiter=delimiter).encode(encoding)
    assert read("a.csv", saved) == ARTICLES


@pytest.mark.parametrize(
    "compress", [gzip.compress, bz2.compress, lzma.compress, pyarrow.Codec("zstd").compress]
)
def test_compressed_standard_input_is_recognised_by_its_content(monkeypatch, compress):
    data = bytes(compress(table([HEADER, *ROWS]).encode()))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert list(read_rows("-")) == ARTICLES


def test_traditional_chinese_headers_are_known(read):
    saved = "標題,內容,發佈日期,媒體,版面\n大橋封閉,大橋已經封閉。,2025-03-04,晚報,A03\n"
    assert read("a.csv", saved.encode("big5")) == [
        Article("大橋已經封閉。", "大橋封閉", "2025-03-04", "晚報", extra={"版面": "A03"})
    ]


def test_a_meltwater_export_is_read(read):
    rows = [
        ["Date", "Headline", "URL", "Opening Text", "Hit Sentence", "Source", "Language"],
        [
            "04-Mar-2025 09:15AM",
            "Mill shuts",
            "http://a.test/1",
            "It shut.",
            "",
            "Bugle",
            "English",
        ],
        ["05-Mar-2025 01:00PM", "Mill opens", "http://a.test/2", "", "It opened.", "Bugle", ""],
    ]
    first, second = read("a.csv", table(rows, delimiter="\t").encode("utf-16"))
    assert first == Article(
        "It shut.", "Mill shuts", "2025-03-04T09:15:00", "Bugle", "http://a.test/1", "en"
    )
    assert (second.text, second.date) == ("It opened.", "2025-03-05T13:00:00")


def test_chosen_columns_come_before_aliases(read):
    saved = "title,Überschrift,words\nDr,Mill shuts,It shut.\n"
    assert read("a.csv", saved, columns={"title": "Überschrift", "text": "WORDS"}) == [
        Article("It shut.", "Mill shuts", extra={"title": "Dr"})
    ]


def test_a_table_without_a_header_is_mapped_by_number(read):
    rows = read("a.csv", "7,Mill shuts\n8,Mill opens\n", columns={"title": "2", "id": "1"})
    assert [(row.external_id, row.title) for row in rows] == [
        ("7", "Mill shuts"),
        ("8", "Mill opens"),
    ]


def test_a_chosen_column_that_is_absent_is_named(read):
    with pytest.raises(InputError, match="no column 'when' for the date"):
        read("a.csv", "title,date\nMill shuts,2025-03-04\n", columns={"date": "when"})


@pytest.mark.parametrize("name", ["a.csv", "export"])
def test_a_table_without_text_is_refused_with_its_columns(read, name):
    with pytest.raises(
        InputError, match=r"no title or text column among 'price', 'size'.*--column"
    ):
        read(name, "price,size\n1,2\n3,4\n")


@pytest.mark.parametrize(
    ("broken", "reason"),
    [
        ('2,"Never closed,Text', "has an unmatched quote"),
        ("2,Too,many,cells", "has 4 cells where the header has 3"),
        ("2", "has 1 cells where the header has 3"),
        (",,", "no title or text"),
        ("id,title,text", "repeats the header"),
    ],
)
def test_blank_lines_or_one_bad_record_lose_no_other_article(read, broken, reason):
    first, skip, last = read(
        "a.csv", f'id,title,text\n1,A,"One.\n\n\nTwo."\n{broken}\n3,C,"Six."\n'
    )
    assert (first.text, skip, last.text) == ("One.\n\n\nTwo.", Skip("a.csv:6", reason), "Six.")


def test_quotes_that_belong_to_a_headline_are_kept(read):
    (row,) = read("a.tsv", 'title\ttext\n"No deal," says union\tTalks ended.\n')
    assert row.title == '"No deal," says union'


def test_repeated_and_blank_headings_lose_no_cell(read):
    (row,) = read("a.csv", "title,tag,tag,\nMill shuts,a,b,c\n")
    assert row.extra == {"tag": "a", "tag 3": "b", "column 4": "c"}


def test_a_spreadsheet_keeps_days_as_days_and_joins_a_column_of_times(read):
    rows = [
        ["Weekly report"],
        [],
        ["ID", "Title", "Date", "Time", "Reach"],
        [1, "Mill shuts", date(2025, 3, 4), None, 300],
        [2, "Mill opens", datetime(2025, 3, 5), time(9, 15), 2.5],
    ]
    assert read("a.xlsx", workbook(News=rows)) == [
        Article("", "Mill shuts", "2025-03-04", external_id="1", extra={"Reach": 300}),
        Article("", "Mill opens", "2025-03-05T09:15:00", external_id="2", extra={"Reach": 2.5}),
    ]


def test_every_sheet_is_read_and_each_skip_names_its_row(read):
    saved = workbook(Notes=[["Made on Monday"]], News=[[], ["title", "n"], ["A", 1], [None, 2]])
    notes, article, blank = read("a.xlsx", saved)
    assert (notes.where, article.title, blank.where) == ("a.xlsx[Notes]", "A", "a.xlsx[News]:4")


def test_parquet_and_arrow_tables_are_read(read):
    arrow = pyarrow.table({name: [row[i] for row in ROWS] for i, name in enumerate(HEADER)})
    out = io.BytesIO()
    pyarrow.parquet.write_table(arrow, out)
    assert read("a.parquet", out.getvalue()) == list(read_rows(arrow)) == ARTICLES


def test_nanosecond_times_are_read_from_parquet(read):
    moments = pyarrow.array([1_741_079_700_123_456_789], pyarrow.timestamp("ns", "+08:00"))
    out = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.table({"title": ["Mill shuts"], "date": moments}), out)
    assert read("a.parquet", out.getvalue())[0].date == "2025-03-04T17:15:00+08:00"


def data_frame(columns, rows, *, index_name=None, index_type=int):
    """As much of pandas as is used. Each row opens with its index."""
    index = SimpleNamespace(names=[index_name], dtype=numpy.dtype(index_type))
    return SimpleNamespace(columns=columns, index=index, itertuples=lambda name: rows)


def test_a_data_frame_is_read_without_its_missing_values():
    rows = [
        (0, "Mill shuts", nan, datetime(2025, 3, 4), numpy.int64(3)),
        (1, nan, "Rain.", None, nan),
    ]
    frame = data_frame(["title", "text", "date", "reach"], rows)
    expected = [Article("", "Mill shuts", "2025-03-04", extra={"reach": 3}), Article("Rain.")]
    assert list(read_rows(frame)) == to_articles(frame) == expected


@pytest.mark.parametrize("index_name", [None, "date"])
def test_an_index_of_times_dates_a_data_frame_that_has_no_other_dates(index_name):
    index = {"index_name": index_name, "index_type": "datetime64[s]"}
    row = (datetime(2025, 3, 4), "Mill shuts", "2025-03-05")
    assert to_articles(data_frame(["title"], [row[:2]], **index))[0].date == "2025-03-04"
    assert to_articles(data_frame(["title", "date"], [row], **index))[0].date == "2025-03-05"


def test_a_data_frame_keeps_repeated_columns_and_a_time_of_day_held_as_a_duration():
    row = (0, "Mill shuts", "Again", date(2025, 3, 4), timedelta(hours=9))
    (article,) = read_rows(data_frame(["title", "title", "date", "time"], [row]))
    assert article == Article("", "Mill shuts", "2025-03-04T09:00:00", extra={"title 2": "Again"})


def test_a_preview_shows_the_mapping_and_counts(read):
    read("a.csv", "Headline;Date;Reach\nMill shuts;2025-03-04;3\nMill opens;;4\n;;\n")
    found = preview("a.csv", first=1)
    (file,) = found.files
    assert (file.format, file.unmapped) == ("CSV", ("Reach",))
    assert file.columns == {"title": "Headline", "date": "Date"}
    assert (found.articles, found.undated, len(found.skipped), len(found.first)) == (2, 1, 1, 1)


@settings(
    derandomize=True,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.lists(st.text(' ,;"\t\r\n|a雨\u2028'), min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_any_text_survives_a_table_exactly(read, tails, delimiter):
    texts = [f"Rain fell.{tail}" for tail in tails]
    saved = table([["id", "text"], *enumerate(texts)], delimiter=delimiter)
    assert [row.text for row in read("a.csv", saved)] == texts


def test_a_cell_that_is_wholly_html_loses_its_markup_and_other_text_keeps_it(tmp_path):
    body, prose = "<p>The S&amp;P 500 rose.</p><p>Oil fell.</p>", "<p>Teaser</p> Is a<b? Yes."
    (path := tmp_path / "posts.csv").write_text(f'title,text\nA,"{body}"\nB,"{prose}"\n')
    assert [row.text for row in read_rows(path)] == ["The S&P 500 rose.\n\nOil fell.", prose]
    assert to_articles(body)[0].text == body
