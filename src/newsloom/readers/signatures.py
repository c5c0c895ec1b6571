"""What the head of a file shows it to be."""

import re

from newsloom.readers.files import File
from newsloom.text.regexes import lazy_regex

_FIRST_TAG = lazy_regex(
    r"\s*(?>(?:<\?.*?\?>\s*|<!--.*?-->\s*|<!(?!--).*?>\s*|\]>\s*)*)<([\w:]+)", re.S
)
_FEED_TAGS = ("rss", "feed", "rdf:rdf", "atom:feed")
_JSON_FEED = lazy_regex(r'"version"\s*:\s*"https?:(?:\\?/){2}jsonfeed\.org')
_PAGE_TAGS = ("html", "head", "body", "meta", "title", "script", "div", "article", "h1", "p")
_BINARY_START = re.compile(rb"PK[\x03\x05]|PAR1|WARC/|%PDF|\xd0\xcf")
_BLANK = b"\xef\xbb\xbf \t\r\n"
_HEADERS = re.compile(rb"(?:From .*\n)?((?:[!-9;-~]+:.*\n(?:[ \t].*\S.*\n)*)+)")


def is_zip(file: File) -> bool:
    return file.head.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_tar(file: File) -> bool:
    return file.head[257:263] in (b"ustar\0", b"ustar ") and b"\0" in file.head[:257]


def is_old_office(file: File) -> bool:
    return file.head.startswith(b"\xd0\xcf\x11\xe0")


def is_pdf(file: File) -> bool:
    return file.head[:1024].lstrip(_BLANK).startswith(b"%PDF-")


def is_rtf(file: File) -> bool:
    return file.head[:1024].lstrip(_BLANK).startswith(b"{\\rtf")


def is_mail(file: File) -> bool:
    found = _HEADERS.match(file.head[:100_000].lstrip(_BLANK))
    names = set(re.findall(rb"(?m)^[\w-]+", found[1].lower())) if found else set()
    marks = {b"to", b"mime-version", b"message-id", b"received", b"content-type", b"delivered-to"}
    named = file.suffix in (".eml", ".mbox")
    return b"from" in names and (named or not names.isdisjoint(marks))


def is_feed(file: File) -> bool:
    if _BINARY_START.match(file.head) or is_tar(file):
        return False
    return first_tag(file) in _FEED_TAGS or is_json_feed(file)


def is_json_feed(file: File) -> bool:
    opening = file.opening.lstrip()
    return opening.startswith("{") and '"items"' in opening and bool(_JSON_FEED.search(opening))


def is_page(file: File) -> bool:
    tag = first_tag(file)
    marked = tag in _PAGE_TAGS or (tag and "<html" in file.opening.lower())
    fetched = tag and file.url and not file.opening.startswith(("<?xml", "<doc"))
    return bool(marked or fetched) or file.suffix in (".html", ".htm", ".xhtml", ".shtml")


def first_tag(file: File) -> str | None:
    found = _FIRST_TAG.match(file.opening[:20_000])
    return found[1].lower() if found else None
