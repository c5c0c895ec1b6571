"""The text of a draft, from a file of any format that articles are read from."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import orjson

from newsloom.errors import InputError
from newsloom.models import Skip
from newsloom.readers import read_document, read_rows

_TABLES = frozenset(
    {"csv", "tsv", "xlsx", "xls", "ods", "parquet", "json", "jsonl", "ndjson", "xml", "rss", "atom"}
    | {"mbox", "warc", "zip"}
)
"""Formats that hold rows, whose titles and texts are then the draft."""


def read_draft(source: str | Path) -> str:
    """Plain text and Markdown as they are, so that a finding's offsets are the file's.

    `source` may be "-" for standard input. Raises `InputError` if it cannot be read whole.
    """
    path = Path(source)
    if source != "-" and not path.is_file():
        raise InputError(f"{source}: {'a folder is no draft' if path.is_dir() else 'no such file'}")
    if exported := list(_exported(path)):
        return "\n\n".join(exported)
    if _TABLES.isdisjoint(path.name.lower().split(".")[1:]):
        return read_document(source)
    parts = []
    for row in read_rows(path):
        if isinstance(row, Skip):
            raise InputError(f"cannot read the draft at {row.where}: {row.reason}")
        parts += [row.title] * (not row.text.startswith(row.title)) + [row.text]
    return "\n\n".join(filter(None, parts))


def _exported(path: Path) -> Iterator[str]:
    """The cited prose of Newsloom's own pages and JSON, without markers, days and lists."""
    if path.suffix.lower() in (".html", ".htm") and b"data-citation" in (data := path.read_bytes()):
        import lxml.html

        page = lxml.html.document_fromstring(data)
        for apparatus in page.xpath("//sup[@class='markers'] | //time"):
            apparatus.tail = f"\n\n{apparatus.tail or ''}"
            apparatus.drop_tree()
        for prose in page.find_class("prose"):
            yield from filter(None, (line.strip() for line in prose.text_content().split("\n\n")))
    elif path.suffix.lower() == ".json":
        try:
            yield from _cited_sentences(orjson.loads(path.read_bytes()))
        except orjson.JSONDecodeError:
            return  # The reader of articles says where.


def _cited_sentences(value: Any) -> Iterator[str]:
    if isinstance(value, dict) and "citations" in value and isinstance(value.get("text"), str):
        yield value["text"]
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _cited_sentences(inner)
