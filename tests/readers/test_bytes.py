"""Encodings, folders, packed files and the limits on them."""

import gzip
import io
import json
import random
import tarfile
import tracemalloc
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from newsloom.errors import InputError
from newsloom.models import Article, Skip
from newsloom.readers import limits, read_rows

GB_HEAD = '<meta charset="gb2312"><script>' + "var a=1;" * 2500 + "</script>"
SENTENCE = "记者王喆报道，大桥已经封闭，交通明天恢复。"


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as package:
        for name, content in files.items():
            package.writestr(name, content)
    return out.getvalue()


def tarred(files):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w:gz") as package:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            package.addfile(member, io.BytesIO(content))
    return out.getvalue()


def test_gbk_labelled_gb2312_survives_after_a_long_script(read, page):
    assert "王喆" in read("a.html", page("大桥封闭", SENTENCE, GB_HEAD).encode("gbk"))[0].text


def test_a_gbk_feed_labelled_gb2312_survives(read):
    feed = (
        '<?xml version="1.0" encoding="gb2312"?><rss version="2.0"><channel>'
        "<item><title>王喆</title></item></channel></rss>"
    )
    assert read("a.xml", feed.encode("gbk"))[0].title == "王喆"


def test_a_stray_byte_does_not_spoil_a_page(read, page):
    damaged = page("大桥封闭", SENTENCE, GB_HEAD).encode("gbk").replace(b"(3)", b"\xff")
    assert "王喆" in read("a.html", damaged)[0].text


def test_a_stray_byte_costs_only_its_row(read):
    title = "大桥封闭，交通改道"
    good, bad = read("a.csv", f"title\n{title}\n".encode() + b"Rain \xff fell\n")
    assert good.title == title
    assert "--encoding" in bad.reason


def test_latin_utf8_with_a_stray_byte_keeps_its_accents(read):
    text = "The owner said that the mill would stay open until the end of the year. " * 30
    rows = f"title,text\nCafé’s end,{text}\n"
    good, bad = read("a.csv", rows.encode() + b"It\x92s shut,Yes\n")
    assert (good.title, "not utf-8" in bad.reason) == ("Café’s end", True)
    assert read("a.csv", rows.encode("cp1252"))[0].title == "Café’s end"


def test_unlabelled_gbk_with_a_stray_byte_is_refused_until_the_encoding_is_named(read):
    damaged = (SENTENCE * 3).encode("gbk") + b" \xff "
    with pytest.raises(InputError, match="--encoding"):
        read("a.txt", damaged)
    assert "王喆" in read("a.txt", damaged, encoding="gb18030")[0].text


def test_a_title_is_decoded_before_it_is_trimmed(read):
    assert "网传".encode().endswith(b"\xa0")
    assert read("a.csv", "title\n网传\n") == [Article("", "网传")]


def test_text_after_a_long_ascii_opening_is_read_or_reported(read):
    opening = b"title,text\n" + (b"Rain," + b"It fell. " * 200 + b"\n") * 700
    assert read("a.csv", opening + "Café,雨\n".encode())[-1] == Article("雨", "Café")
    assert "--encoding" in read("a.csv", opening + "Café,Open\n".encode("cp1252"))[-1].reason


def test_a_folder_is_read_in_order_and_a_bad_file_is_one_skip(tmp_path):
    files = {"b/c.txt": "Three.", "a.txt": "One.", "b/a.csv": "", ".hidden": "No."}
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content)
    assert list(read_rows(tmp_path)) == [
        Article("One."),
        Skip(str(tmp_path / "b" / "a.csv"), "the file is empty"),
        Article("Three."),
    ]


def test_a_missing_file_or_an_empty_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        list(read_rows(tmp_path / "absent.csv"))
    with pytest.raises(InputError, match="has no files"):
        list(read_rows(tmp_path))


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_packed_files_are_read_like_a_folder_and_never_written(read, tmp_path, pack):
    files = {"../a.txt": b"One.", "__MACOSX/a": b"x", "b.csv": b"", "c.zip": zipped({"d": "Two."})}
    assert read("p", pack(files)) == [
        Article("One."),
        Skip("p/b.csv", "the file is empty"),
        Article("Two."),
    ]
    assert not (tmp_path.parent / "a.txt").exists()


def test_a_download_that_broke_off_keeps_its_whole_rows(read):
    texts = [random.Random(seed).randbytes(40).hex() for seed in range(200)]
    whole = gzip.compress("\n".join(["text", *texts]).encode())
    *articles, skip = read("a.csv.gz", whole[: len(whole) // 2])
    assert [article.text for article in articles] == texts[: len(articles)] != []
    assert "cut short" in skip.reason


@pytest.mark.parametrize(
    ("name", "layout"), [("a.csv", "text\n{}\nTwo.\n"), ("a.jsonl", '"{}"\n{{"text": "Two."}}\n')]
)
def test_a_record_over_the_limit_is_skipped_alone(read, name, layout):
    skip, article = read(name, layout.format("a" * (limits.RECORD_CHARS + 1)))
    assert (skip.reason, article.text) == (limits.TOO_LONG, "Two.")


@pytest.mark.parametrize("depth", [50, 5000])
def test_deep_nesting_is_skipped(read, depth):
    (skip,) = read("a.jsonl", f'{{"text": "X", "tags": {"[" * depth}{"]" * depth}}}\n')
    assert skip.reason == limits.TOO_DEEP


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"a.jsonl": data})])
def test_a_decompression_bomb_is_refused(read, pack):
    with pytest.raises(InputError, match="unpacks to more than"):
        read("a.jsonl", pack(b"a" * 20_000_000))


def test_packing_has_a_limit_on_its_depth(read):
    data = b"One."
    for _ in range(limits.PACKING_DEPTH + 1):
        data = zipped({"z": data})
    (skip,) = read("a.zip", data)
    assert "packed deeper" in skip.reason


def test_xml_entities_are_refused(read):
    feed = '<!DOCTYPE rss [<!ENTITY a "ha">]><rss><channel><item><title>&a;</title></item></rss>'
    with pytest.raises(InputError, match="XML entities"):
        read("a", feed)


@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "a.csv"])
def test_memory_does_not_grow_with_the_file(tmp_path, name):
    text = "Rain fell. " * 2000

    def peak(count):
        lines = [json.dumps({"text": text})] * count
        forms = {"a.jsonl": "\n".join(lines), "a.json": f"[{','.join(lines)}]"}
        (tmp_path / name).write_text(forms.get(name, "text\n" + f"{text}\n" * count))
        tracemalloc.start()
        assert sum(isinstance(row, Article) for row in read_rows(tmp_path / name)) == count
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(250) * 1.2 > peak(1000)


@settings(
    derandomize=True,
    deadline=None,
    max_examples=150,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    st.sampled_from(["a.csv", "a.json", "a.jsonl", "a.md", "a"]),
    st.lists(
        st.sampled_from(
            [
                *('{}[]",:\n\r\t\0雨 '),
                *('"text"', '"date"', '"articles"', "title,date\n", "03/04/2025", "1e999", "null"),
                *("1 of 2 DOCUMENTS\n", "\nBody\n", "\nEnd of Document\n", "<rss>", "<item>"),
            ]
        )
    ),
)
def test_any_file_gives_rows_or_a_plain_error(read, name, pieces):
    try:
        rows = read(name, "".join(pieces))
    except InputError as error:
        assert str(error).startswith(name)
    else:
        assert rows and all(isinstance(row, Article | Skip) for row in rows)


@pytest.mark.parametrize("relations", [b"<a/>", b"<a>\0</a>"])
def test_a_word_file_with_a_wrong_part_is_refused_in_one_line(read, relations):
    types = '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>'
    parts = {"[Content_Types].xml": types, "_rels/.rels": relations, "word/document.xml": ""}
    with pytest.raises(InputError, match=r"\Aa.docx: not a Word document.*\Z"):
        read("a.docx", zipped(parts))
