"""The pages of a web crawl, such as Common Crawl News."""

from collections.abc import Iterator
from typing import Any

from fastwarc import ArchiveIterator, WarcRecordType

from newsloom.errors import InputError
from newsloom.models import Skip
from newsloom.readers import limits
from newsloom.readers.dates import read_date
from newsloom.readers.files import DamagedError, File
from newsloom.readers.options import ReadOptions
from newsloom.readers.parts import Page
from newsloom.readers.records import skip_for


def warc_pages(file: File, options: ReadOptions) -> Iterator[Page | Skip]:
    """One row for each response. Requests and the crawler's notes are not rows."""
    try:
        for number, response in enumerate(_whole_responses(file), 1):
            where = f"{file.name}:{number}"
            try:
                yield _page(where, response, file, options)
            except InputError as error:
                if file.expansion.exceeded:
                    raise
                yield skip_for(where, error)
    except OSError as error:
        raise DamagedError(f"{file.name}: damaged or cut short ({error})") from error


def _whole_responses(file: File) -> Iterator[Any | None]:
    """None stands for one that is too long. FastWARC itself passes a cut record as if whole."""
    for record in ArchiveIterator(file.stream, parse_http=False, fsspec_args=False):
        length, is_response = record.content_length, record.record_type == WarcRecordType.response
        wanted = is_response and length <= limits.DOCUMENT_BYTES
        content = record.reader.read() if wanted else b""
        if "Content-Length" not in record.headers or len(content) + record.consume() < length:
            raise OSError("the last record is incomplete")
        if wanted:
            record.set_bytes_content(content)
        if is_response:
            yield record if wanted else None


def _page(where: str, response: Any, crawl: File, options: ReadOptions) -> Page | Skip:
    if response is None:
        return Skip(where, limits.TOO_LARGE)
    try:
        response.parse_http(auto_decode="all", quirks_mode=True)
    except OSError as error:
        return Skip(where, f"not a valid HTTP response ({error})")
    status = None if response.http_headers is None else response.http_headers.status_code
    if status != 200:
        return Skip(where, f"the crawler got no page (status {status})")
    if "html" not in (response.http_content_type or "html").lower():
        return Skip(where, "not a web page")
    html = File(where, response.reader, encoding=options.encoding, inside=crawl).whole_text()
    url = response.headers.get("WARC-Target-URI", "").strip("<>") or None
    return Page(where, html, url, read_date(response.headers.get("WARC-Date")), options.timezone)
