import json
import subprocess
import sys

import pytest

from newsloom.errors import InputError
from newsloom.models import Article, Skip
from newsloom.readers import read_rows
from newsloom.readers.files import json_lines, text_lines
from newsloom.readers.records import to_articles
from newsloom.readers.tables import json_files

ROWS = [{"title": "Mill shuts", "text": "It shut."}, {"title": "工厂复工", "text": "工厂复工了。"}]
ARTICLES = [Article(row["text"], row["title"]) for row in ROWS]
LINES = "".join(json.dumps(row) + "\n" for row in ROWS)


@pytest.mark.parametrize("name", ["a.json", "a.jsonl", "download"])
@pytest.mark.parametrize(
    "saved",
    [
        LINES,
        json.dumps(ROWS),
        json.dumps(ROWS, indent=2),
        "".join(json.dumps(row, indent=2) + "\n" for row in ROWS),
        json.dumps({"status": "ok", "articles": ROWS}),
        json.dumps({"title": "A JSON Feed", "items": ROWS}, indent=1),
        json.dumps({"reason": "成功", "result": {"data": ROWS}}),
        json.dumps({"hits": {"hits": [{"_source": row} for row in ROWS]}}),
        json.dumps(dict(enumerate(ROWS))),
        json.dumps({name: dict(enumerate(row[name] for row in ROWS)) for name in ROWS[0]}),
        json.dumps({"columns": list(ROWS[0]), "data": [list(row.values()) for row in ROWS]}),
    ],
)
def test_articles_are_found_in_any_usual_wrapping(read, name, saved):
    assert read(name, saved) == ARTICLES


def test_a_document_too_large_to_hold_is_streamed(read, monkeypatch):
    monkeypatch.setattr(json_files, "_WHOLE_CHARS", 10)
    assert read("a.json", json.dumps({"n": 2, "result": {"data": ROWS}})) == ARTICLES


def test_a_list_that_is_cut_short_keeps_its_whole_articles(read):
    first, skip = read("a.json", json.dumps(ROWS)[:-20])
    assert (first, skip.where) == (ARTICLES[0], "a.json")
    assert "not valid JSON" in skip.reason


@pytest.mark.parametrize("name", ["a.jsonl", "download"])
def test_a_broken_line_is_skipped_with_its_place(read, name):
    rows = read(name, '{"title": "Cut sh\n' + LINES + "\n7\n{}\n")
    assert rows[1:3] == ARTICLES
    assert [row.where for row in rows if isinstance(row, Skip)] == [
        f"{name}:{number}" for number in (1, 5, 6)
    ]


def test_not_a_number_and_half_an_emoji_are_made_safe(read):
    (row,) = read("a.jsonl", '{"text": "Rain \\ud83d", "source": NaN, "tags": [NaN, "\\ud83d"]}\n')
    assert row == Article("Rain \ufffd", extra={"tags": [None, "\ufffd"]})


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        pytest.param(
            {
                "source": {"id": None, "name": "Bugle"},
                "title": "T",
                "content": "It shut… [+2219 chars]",
                "publishedAt": "2025-03-04T09:15:00Z",
            },
            Article("It shut…", "T", "2025-03-04T09:15:00+00:00", "Bugle"),
            id="NewsAPI",
        ),
        pytest.param(
            {
                "title": "T",
                "seendate": "20250304T091500Z",
                "domain": "a.test",
                "language": "Chinese",
            },
            Article("", "T", "2025-03-04T09:15:00+00:00", "a.test", lang="zh"),
            id="GDELT",
        ),
        pytest.param(
            {"title": "T", "publish_date": None, "indexed_date": "2025-03-04", "media_name": "B"},
            Article("", "T", None, "B", extra={"indexed_date": "2025-03-04"}),
            id="Media Cloud",
        ),
        pytest.param(
            {
                "title": None,
                "title_rss": "T",
                "maintext": "X",
                "date_publish": "2017-07-17 17:03:00",
            },
            Article("X", "T", "2017-07-17T17:03:00"),
            id="news-please",
        ),
        pytest.param(
            {"body": "X", "date": "2025-03-04", "time": "09:15:00", "lang": "zho", "uri": 7},
            Article("X", "", "2025-03-04T09:15:00", lang="zh", external_id="7"),
            id="Event Registry",
        ),
        pytest.param(
            {"text": "X", "time": "2025-03-04T09:15:00"},
            Article("X", "", "2025-03-04T09:15:00"),
            id="news-tls",
        ),
        pytest.param(
            {"raw_text": "X", "source": "http://a.test/1", "hostname": "a.test"},
            Article("X", source="a.test", url="http://a.test/1"),
            id="trafilatura",
        ),
        pytest.param(
            {"用户昵称": "晚报", "微博正文": "X", "发布时间": "2025-03-04 09:15", "点赞数": 3},
            Article("X", "", "2025-03-04T09:15:00", "晚报", extra={"点赞数": 3}),
            id="Weibo",
        ),
        pytest.param(
            {"uniquekey": "k", "title": "T", "author_name": "晚报"},
            Article("", "T", source="晚报", external_id="k"),
            id="headline API",
        ),
        pytest.param(
            {"title": "[Removed]"}, Skip("row 1", "removed by its provider"), id="removed"
        ),
    ],
)
def test_the_columns_of_apis_and_crawlers_are_known(row, expected):
    assert list(read_rows([row])) == [expected]


def test_an_archives_own_fields_are_not_taken_for_data():
    stored = Article("X", external_id="7", extra={"description": "D"}, id="a1", event="e1")
    assert list(read_rows([stored])) == [Article("X", external_id="7", extra={"description": "D"})]


def test_documents_keep_their_positions_and_their_exact_text():
    stored = Article("X", id="a1")
    assert to_articles([" One.\n", {"text": ""}, stored]) == [Article(" One.\n"), Article(), stored]


@pytest.mark.parametrize("documents", [7, [7], [{"price": 1}], None])
def test_unreadable_documents_are_refused(documents):
    with pytest.raises(InputError):
        to_articles(documents)


def test_only_a_line_feed_ends_a_line(tmp_path):
    (tmp_path / "a").write_bytes("\ufeffa\u2028b\r\n\nc".encode())
    assert list(text_lines(tmp_path / "a")) == ["a\u2028b", "", "c"]


def test_a_bad_line_of_strict_json_is_named(tmp_path):
    (tmp_path / "a").write_text("{}\n\n{\n")
    with pytest.raises(InputError, match="a:3: not valid JSON"):
        list(json_lines(tmp_path / "a"))


def test_plain_json_lines_need_no_heavy_library(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "X", "date": "2025-03-04", "lang": "en"}\n')
    script = "import sys, newsloom.readers as r; list(r.read_rows('a.jsonl')); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert not {"numpy", "dateparser", "pyarrow", "trafilatura", "lxml"} & set(loaded.split())
