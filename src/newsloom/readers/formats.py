"""Tell a file's format from its content and its name, and hand it to that format's reader."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from typing import IO

from newsloom.models import Skip
from newsloom.readers import limits
from newsloom.readers.documents import lookalikes
from newsloom.readers.documents.text import markdown_fields, paragraph_fields, text_fields
from newsloom.readers.exports import layouts
from newsloom.readers.files import File
from newsloom.readers.options import ReadOptions
from newsloom.readers.outlets import outlet_name, site_of
from newsloom.readers.parts import Documents, NotNews, Page, Pages, Part, Table
from newsloom.readers.records import Record
from newsloom.readers.signatures import (
    first_tag,
    is_feed,
    is_mail,
    is_old_office,
    is_page,
    is_pdf,
    is_rtf,
)
from newsloom.readers.tables.columns import header_score, map_columns
from newsloom.readers.tables.delimited import delimited_records, is_delimited
from newsloom.readers.tables.grids import table_records
from newsloom.readers.tables.json_files import is_json_lines, json_line_records, json_records
from newsloom.readers.tables.parquet import parquet_records
from newsloom.readers.tables.spreadsheets import sheets
from newsloom.text.regexes import lazy_regex

_JSON_START = lazy_regex(r'\s*(?:\{\s*["}]|\[\s*(?:\{|\[\s*[{"]|"[^"]*"\s*,|\]\s*$))')
_WORKBOOK_MEMBERS = {"xl/workbook.xml", "xl/workbook.bin", "META-INF/manifest.xml"}
_REFUSED_MEMBERS = {
    "ppt/presentation.xml": "slides are not read: save them as PDF",
    "META-INF/container.xml": "an e-book, not a file of news",
    "Index/Document.iwa": "Pages and Numbers files are not read: export it as Word or Excel",
}
_REFUSED_OLD_OFFICE = {
    "WordDocument": "old Word files are not read: save it as .docx",
    "__substg1.0_": "Outlook's .msg files are not read: save the mail as .eml",
    "EncryptedPackage": "needs a password",
}
_NOT_XLS = "markup under a spreadsheet's name: open it and save it as .xlsx"
ZIP_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


def binary_parts(file: File, options: ReadOptions) -> Iterator[Part]:
    """Nothing, if the file is none of the formats that are read as bytes."""
    if file.head.startswith(b"SQLite format 3"):
        raise file.error("a database, not a file of news")
    if file.head.startswith(b"WARC/"):
        from newsloom.readers.pages.warc import warc_pages

        yield Pages(file.name, "WARC", warc_pages(file, options))
    elif file.head.startswith(b"PAR1\x15"):
        with file.seekable() as whole:
            yield Table(file.name, "Parquet", parquet_records(file.name, whole))
    elif is_old_office(file):
        for stream, reason in _REFUSED_OLD_OFFICE.items():
            if stream.encode("utf-16-le") in file.head and file.suffix != ".xls":
                raise file.error(reason)
        if file.suffix == ".doc":
            raise file.error(_REFUSED_OLD_OFFICE["WordDocument"])
        with file.seekable() as whole:
            yield from _sheets(file, whole, options)
    elif part := _document_part(file):
        yield part


def _document_part(file: File) -> Part | None:
    if is_pdf(file):
        from newsloom.readers.documents.pdf import pdf_text

        found = pdf_text(file)
        fields = {"url": found.url} | paragraph_fields(found.paragraphs, title=found.title)
        return _export_or_article(file, "PDF", "\n\n".join(found.paragraphs), fields)
    if is_rtf(file):
        from newsloom.readers.documents.rtf import rtf_paragraphs, rtf_text

        text = rtf_text(file)
        return _export_or_article(file, "RTF", text, paragraph_fields(rtf_paragraphs(text)))
    if is_mail(file):
        from newsloom.readers.documents.mail import mail_part

        return mail_part(file)
    return None


def office_parts(file: File, whole: IO[bytes], options: ReadOptions) -> list[Part]:
    """The contents of a zip file that is a Word document or a workbook; of any other, nothing."""
    package = zipfile.ZipFile(whole)
    names = set(package.namelist())
    for member in names & _REFUSED_MEMBERS.keys():
        raise file.error(_REFUSED_MEMBERS[member])
    is_word = "word/document.xml" in names
    if not is_word and not names & _WORKBOOK_MEMBERS:
        return []
    if b"opendocument.text" in file.head[:200]:
        raise file.error("OpenDocument text is not read: save it as .docx")
    check_office_size(file, package)
    whole.seek(0)
    return [_word_part(file, whole, options)] if is_word else _sheets(file, whole, options)


def check_office_size(file: File, package: zipfile.ZipFile) -> None:
    size = sum(member.file_size for member in package.infolist())
    file.expansion.add(size, file.name)
    if size > limits.OFFICE_BYTES:
        raise file.error(f"unpacks to more than the limit of {limits.OFFICE_BYTES:,} bytes")
    if package.testzip():  # Also fails a member that is larger than it claims.
        raise zipfile.BadZipFile("a checksum is wrong")


def _word_part(file: File, whole: IO[bytes], options: ReadOptions) -> Part:
    from newsloom.readers.documents.word import WordFile

    word = WordFile(file.name, whole)
    text = "\n\n".join(word.paragraphs)
    listed = _listed_clippings(file, "Word table", word.tables, len(text), options)
    return listed or _export_or_article(file, "Word", text, paragraph_fields(word.paragraphs))


def _listed_clippings(
    file: File, form: str, tables: list[list[list[str]]], chars: int, options: ReadOptions
) -> Table | None:
    """A document of `chars` characters that is mostly tables whose headers name fields."""
    listed = (rows for rows in tables if any(header_score(row, {}) > 1 for row in rows[:-1][:3]))
    rows = [row for table in listed for row in table]
    if sum(len(cell) for row in rows for cell in row) * 2 <= chars:
        return None
    return Table(file.name, form, table_records(file.name, enumerate(rows, 1), options.columns))


def _sheets(file: File, whole: IO[bytes], options: ReadOptions) -> list[Part]:
    found = sheets(file.name, whole, options.columns)
    if not found:
        raise file.error("the spreadsheet is empty")
    several = sum(records is not None for _, records in found) > 1
    return [
        Table(name, "spreadsheet", records or [Skip(name, "a hidden sheet")], among_others=several)
        for name, records in found
    ]


def text_part(file: File, options: ReadOptions) -> Part:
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
        fields = markdown_fields(file.whole_text())
        return _article(file, "Markdown", f"{fields.get('title', '')}\n{fields['text']}", fields)
    if not is_delimited(file, chosen, by_names=True):
        if export := layouts.text_export(file):
            return export
        if reason := lookalikes.not_prose(file.opening):
            return NotNews(name, "text", reason)
    if is_delimited(file, chosen):
        return Table(name, "CSV", delimited_records(file, chosen))
    text = file.whole_text()
    return _article(file, "text", text, text_fields(text))


def _export_or_article(file: File, form: str, text: str, fields: dict[str, str | None]) -> Part:
    if export := layouts.export_in(file.name, text):
        return replace(export, format=f"{export.format} {form}")
    if reason := lookalikes.not_prose(text):
        return NotNews(file.name, form, reason)
    return _article(file, form, text, fields)


def _article(file: File, form: str, text: str, fields: dict[str, str | None]) -> Documents:
    if reason := lookalikes.hidden_structure(text):
        raise file.error(reason)
    if fields.get("url") and not any(map(fields.get, map_columns(fields, {}).fields["source"])):
        fields = fields | {"source": outlet_name(site_of(fields["url"]))}
    doubt = lookalikes.doubt_about(text)
    return Documents(file.name, form, [Record(file.name, fields)], independent=True, doubt=doubt)


def _markup_part(file: File, options: ReadOptions) -> Part | None:
    if is_feed(file):
        from newsloom.readers.feeds.syndication import parse_feed

        return Documents(file.name, "feed", parse_feed(file).entries, independent=True)
    tag = first_tag(file)
    if tag == "opml":
        raise file.error("a list of feeds: subscribe to them with `newsloom follow`")
    if is_page(file) or tag == "table":
        return _page_part(file, options)
    if tag and file.suffix == ".xls":
        raise file.error(_NOT_XLS)
    if tag and "<ppsarticle" in file.opening.lower():
        from newsloom.readers.exports.factiva import xml_records
        from newsloom.readers.markup import parse_xml

        return Documents(file.name, "Factiva XML", xml_records(file.name, parse_xml(file)))
    if tag and (export := layouts.text_export(file)):
        return export
    if tag and (file.suffix == ".xml" or file.opening.startswith("<?xml")):
        raise file.error(
            f"XML that opens with <{tag}> is not read, only RSS and Atom, and Factiva's"
        )
    return None


def _page_part(file: File, options: ReadOptions) -> Part:
    html = file.whole_text()
    if export := layouts.page_export(file.name, html):
        return replace(export, format=f"{export.format} HTML")
    if not file.url and re.search("(?i)<table", html):
        from newsloom.readers.markup import page_tables

        if listed := _listed_clippings(file, "HTML table", *page_tables(html), options):
            return listed
    if file.suffix == ".xls":
        raise file.error(_NOT_XLS)
    if "factivalogo" in html:
        raise file.error("a Factiva page without whole articles: save it in the article format")
    if not file.url and (reason := lookalikes.records_in_page(html)):
        raise file.error(reason)
    return Pages(
        file.name, "web page", [Page(file.name, html, file.url, timezone=options.timezone)]
    )
