"""RSS and Atom feeds, and OPML lists of them."""

import io
from dataclasses import dataclass
from typing import Any

import feedparser

from newsloom.readers.files import File
from newsloom.readers.markup import html_text, parse_html
from newsloom.readers.records import Record
from newsloom.text.tokens import squeeze


@dataclass(frozen=True, slots=True)
class FeedDocument:
    title: str
    entries: tuple[Record, ...]
    whole: tuple[bool, ...]
    """For each entry, whether the feed offers its text as content and not as a summary."""


def parse_feed(file: File, *, base_url: str = "") -> FeedDocument:
    # A stream, since feedparser would open a string or bytes as an address or a file name.
    parsed = feedparser.parse(
        io.BytesIO(_xml(file).encode()),
        response_headers={
            "content-type": "application/xml; charset=utf-8",
            "content-location": base_url,
        },
        resolve_relative_uris=False,
        sanitize_html=False,
    )
    if not parsed.get("version") and not parsed.entries:
        raise file.error("not an RSS or Atom feed")
    title = squeeze(_text(parsed.feed.get("title_detail")))
    entries = (
        Record(f"{file.name}:{number}", _entry_fields(entry, title))
        for number, entry in enumerate(parsed.entries, 1)
    )
    return FeedDocument(title, tuple(entries), tuple("content" in e for e in parsed.entries))


def opml_feeds(file: File) -> dict[str, str | None]:
    """Each feed's address, with its title."""
    # Many exporters leave & unescaped, which the HTML parser forgives.
    outlines = parse_html(_xml(file)).xpath("//outline[@xmlurl != '']")
    return {
        outline.get("xmlurl").strip(): outline.get("title") or outline.get("text")
        for outline in outlines
    }


def advertised_feed(html: str) -> str | None:
    """The feed that a web page names as its own."""
    links = parse_html(html).xpath(
        "//link[@type='application/rss+xml' or @type='application/atom+xml']/@href"
    )
    return str(links[0]) if links else None


def _xml(file: File) -> str:
    text = file.whole_text().lstrip()
    if "<!ENTITY" in text:
        raise file.error("declares XML entities, which are never expanded")
    return text


def _entry_fields(entry: Any, feed_title: str) -> dict[str, Any]:
    texts = [_text(detail) for detail in (*entry.get("content", ()), entry.get("summary_detail"))]
    stamps = dict(entry)  # Asked for a missing `updated`, the entry itself warns.
    return {
        "title": squeeze(_text(entry.get("title_detail"))),
        "text": max(texts, key=len),
        "date": stamps.get("published") or stamps.get("updated"),
        "source": entry.get("source", {}).get("title") or feed_title,
        "url": entry.get("link"),
        "id": entry.get("id"),
        "author": entry.get("author"),
        "categories": [tag["term"] for tag in entry.get("tags", ()) if tag.get("term")] or None,
    }


def _text(detail: Any) -> str:
    if not detail:
        return ""
    value: str = detail.get("value", "")
    return html_text(value) if "html" in detail.get("type", "") else value.strip()
