"""Tell a file's format from its content and its name, and hand it to that format's reader."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from newsloom.models import Article, Skip
from newsloom.readers.delimited import delimited_records, find_delimiter
from newsloom.readers.documents import text_fields
from newsloom.readers.files import File
from newsloom.readers.json_files import is_json_lines, json_line_records, json_records
from newsloom.readers.options import ReadOptions
from newsloom.readers.records import Record

_JSON_START = re.compile(r'\s*(?:\{\s*["}]|\[\s*[{\["\]])')


@dataclass(frozen=True, slots=True)
class Part:
    """One file or sheet, with its rows still to be read."""

    name: str
    format: str
    rows: Iterator[Record | Article | Skip]
    encoding: str | None = None
    is_table: bool = True
    """Whether its columns are the user's to map, rather than fixed by the format."""


def file_parts(file: File, options: ReadOptions) -> Iterator[Part | Skip]:
    if not file.head or not file.opening.strip():
        raise file.error("the file is empty")
    chosen = options.columns
    if file.suffix in (".json", ".jsonl", ".ndjson") or _JSON_START.match(file.opening):
        if is_json_lines(file):
            yield Part(file.name, "JSON Lines", json_line_records(file, chosen), file.encoding)
        else:
            yield Part(file.name, "JSON", json_records(file, chosen), file.encoding)
    elif file.suffix in (".csv", ".tsv") or find_delimiter(file, chosen)[0] > 1:
        yield Part(file.name, "CSV", delimited_records(file, chosen), file.encoding)
    else:
        record = Record(file.name, text_fields(file.whole_text()))
        yield Part(file.name, "text", iter([record]), file.encoding, is_table=False)
