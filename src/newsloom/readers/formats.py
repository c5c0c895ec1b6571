"""Tell a file's format from its content and its name, and hand it to that format's reader."""

import re
import zipfile
from collections.abc import Iterator
from typing import IO

from newsloom.models import Skip
from newsloom.readers import limits
from newsloom.readers.documents import text as documents
from newsloom.readers.exports import nexis
from newsloom.readers.files import File
from newsloom.readers.options import ReadOptions
from newsloom.readers.parts import Documents, Page, Pages, Table
from newsloom.readers.records import Record
from newsloom.readers.tables.delimited import delimited_records, is_delimited
from newsloom.readers.tables.json_files import is_json_lines, json_line_records, json_records
from newsloom.readers.tables.parquet import parquet_records
from newsloom.readers.tables.spreadsheets import sheets

_JSON_START = re.compile(r'\s*(?:\{\s*["}]|\[\s*(?:\{|\[\s*[{"]|"[^"]*"\s*,|\]\s*$))')
_FIRST_TAG = re.compile(
    r"\s*(?:<\?.*?\?>\s*|<!--.*?-->\s*|<!(?!--).*?>\s*|\]>\s*)*+<([\w:]+)", re.S
)
_FEED_TAGS = ("rss", "feed", "rdf:rdf", "atom:feed")
_PAGE_TAGS = ("html", "head", "body", "meta", "title", "script", "div", "article", "h1", "p")
_FACTIVA_MARK = re.compile(r"""class=["']?(?:factivalogo|index["']?>\s*<b>HD</b>)""")
_REFUSED = {
    b"%PDF-": "PDF is not read: download it as Word, HTML or text",
    b"{\\rtf": "RTF is not read: download it as HTML, or save it as Word (.docx)",
    b"SQLite format 3": "a database, not a file of news",
}
_BINARY_START = re.compile(rb"PK[\x03\x05]|PAR1|WARC/|%PDF|\xd0\xcf")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def is_zip(file: File) -> bool:
    return file.head.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_tar(file: File) -> bool:
    return file.head[257:263] in (b"ustar\0", b"ustar ") and b"\0" in file.head[:257]


def is_feed(file: File) -> bool:
    return not (_BINARY_START.match(file.head) or is_tar(file)) and first_tag(file) in _FEED_TAGS


def first_tag(file: File) -> str | None:
    found = _FIRST_TAG.match(file.opening[:20_000])
    return found[1].lower() if found else None


def binary_parts(file: File, options: ReadOptions) -> Iterator[Table | Pages]:
    """Nothing, if the file is none of the binary formats."""
    for magic, reason in _REFUSED.items():
        if file.head.startswith(magic):
            raise file.error(reason)
    if file.head.startswith(b"WARC/"):
        from newsloom.readers.pages.warc import warc_pages

        yield Pages(file.name, "WARC", warc_pages(file, options))
    elif file.head.startswith(b"PAR1\x15"):
        with file.seekable() as whole:
            yield Table(file.name, "Parquet", parquet_records(file.name, whole))
    elif file.head.startswith(_OLD_OFFICE):
        if file.suffix == ".doc":
            raise file.error("old Word files are not read: save it as .docx")
        with file.seekable() as whole:
            yield from _sheets(file, whole, options)


def office_parts(file: File, whole: IO[bytes], options: ReadOptions) -> list[Table]:
    """The contents of a zip file that is a Word document or a workbook; of any other, nothing."""
    package = zipfile.ZipFile(whole)
    names = set(package.namelist())
    is_word = "word/document.xml" in names
    if not is_word and not names & {"xl/workbook.xml", "xl/workbook.bin", "META-INF/manifest.xml"}:
        return []
    size = sum(member.file_size for member in package.infolist())
    file.expansion.add(size, file.name)
    if size > limits.OFFICE_BYTES:
        raise file.error(f"unpacks to more than the limit of {limits.OFFICE_BYTES:,} bytes")
    if package.testzip():  # Also fails a member that is larger than it claims.
        raise zipfile.BadZipFile("a checksum is wrong")
    whole.seek(0)
    if not is_word:
        return _sheets(file, whole, options)
    paragraphs = documents.word_paragraphs(file.name, whole)
    if nexis.is_uni(paragraphs):
        return [Documents(file.name, "Nexis Uni", nexis.uni_records(file.name, paragraphs))]
    return [Documents(file.name, "Word", [Record(file.name, documents.word_fields(paragraphs))])]


def _sheets(file: File, whole: IO[bytes], options: ReadOptions) -> list[Table]:
    found = sheets(file.name, whole, options.columns)
    if not found:
        raise file.error("the spreadsheet is empty")
    several = sum(records is not None for _, records in found) > 1
    return [
        Table(name, "spreadsheet", records or [Skip(name, "a hidden sheet")], among_others=several)
        for name, records in found
    ]


def text_part(file: File, options: ReadOptions) -> Table | Pages:
    if not file.opening.strip():
        raise file.error("the file is empty")
    name, chosen = file.name, options.columns
    if part := _markup_part(file, options):
        return part
    if is_json_lines(file):
        return Table(name, "JSON Lines", json_line_records(file, chosen))
    if file.suffix in (".json", ".jsonl", ".ndjson") or _JSON_START.match(file.opening):
        return Table(name, "JSON", json_records(file, chosen))
    if file.suffix in (".md", ".markdown"):
        fields = documents.markdown_fields(file.whole_text())
        return Documents(name, "Markdown", [Record(name, fields)])
    if is_delimited(file, chosen):
        return Table(name, "CSV", delimited_records(file, chosen))
    if nexis.is_classic(file.opening):
        return Documents(name, "Nexis", nexis.classic_records(file))
    text = file.whole_text()
    paragraphs = [line.strip() for line in text.splitlines() if line.strip()]
    if nexis.is_uni(paragraphs):
        return Documents(name, "Nexis Uni", nexis.uni_records(name, paragraphs))
    return Documents(name, "text", [Record(name, documents.text_fields(text))])


def _markup_part(file: File, options: ReadOptions) -> Table | Pages | None:
    tag = first_tag(file)
    if tag in _FEED_TAGS:
        from newsloom.readers.feeds.syndication import parse_feed

        return Documents(file.name, "feed", parse_feed(file).entries)
    if tag == "opml":
        raise file.error("a list of feeds: subscribe to them with `newsloom follow`")
    if tag and file.suffix == ".xls":
        raise file.error("markup under a spreadsheet's name: open it and save it as .xlsx")
    is_page = tag in _PAGE_TAGS or (tag and (file.url or "<html" in file.opening.lower()))
    if not is_page and file.suffix not in (".html", ".htm", ".xhtml", ".shtml"):
        if tag and (file.suffix == ".xml" or file.opening.startswith("<?xml")):
            raise file.error(f"XML that opens with <{tag}> is not read, only RSS and Atom")
        return None
    if _FACTIVA_MARK.search(file.opening):
        from newsloom.readers.exports.factiva import factiva_records

        return Documents(file.name, "Factiva", factiva_records(file))
    page = Page(file.name, file.whole_text(), file.url, timezone=options.timezone)
    return Pages(file.name, "web page", [page])
