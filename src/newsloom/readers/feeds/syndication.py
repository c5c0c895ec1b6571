"""RSS, Atom and JSON Feed, and OPML lists of feeds."""

import io
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import feedparser
import orjson

from newsloom.models import Skip
from newsloom.readers.feeds.entries import Channel, Entry, Markup, entry_fields
from newsloom.readers.files import File
from newsloom.readers.markup import parse_html, xml_text
from newsloom.readers.records import Record, unexpected
from newsloom.readers.signatures import is_json_feed
from newsloom.readers.values import as_text
from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import squeeze

CUT_SHORT = "the feed is cut short"
_ROOT_END = lazy_regex(r"</(?:rss|(?:\w+:)?feed|rdf:rdf|channel)\s*>", re.IGNORECASE)
_ENTRY_START = lazy_regex(r"<(?:item|(?:\w+:)?entry)[\s>]")
_ENTRY_END = lazy_regex(r"</(?:item|(?:\w+:)?entry)\s*>")
# feedparser takes a picture's title and caption for the entry's own.
_OF_MEDIA = lazy_regex(r"(</?)media:(description|title|text)\b")
_FEED_TYPES = ("application/rss+xml", "application/atom+xml", "application/feed+json")


@dataclass(frozen=True, slots=True)
class FeedDocument:
    title: str
    entries: tuple[Record | Skip, ...]
    whole: tuple[bool, ...]
    """For each entry, whether the feed offers its text as content and not as a summary."""
    cut_short: bool = False
    """If so, a skip stands last, for what is missing."""


def parse_feed(file: File, *, base_url: str = "") -> FeedDocument:
    if is_json_feed(file):
        return _json_feed(file, base_url)
    xml = _OF_MEDIA.sub(r"\1picture\2", xml_text(file))
    last_start = max((found.start() for found in _ENTRY_START.finditer(xml)), default=0)
    last_end = max((found.end() for found in _ENTRY_END.finditer(xml)), default=0)
    is_empty = not last_start and xml.rstrip().endswith("/>")
    cut_short = not is_empty and not _ROOT_END.search(xml, last_start)
    kept = xml[: last_end or last_start or None] if cut_short else xml
    # A stream, since feedparser would open a string or bytes as an address or a file name.
    parsed = feedparser.parse(
        io.BytesIO(kept.encode()),
        response_headers={"content-type": "application/xml; charset=utf-8"},
        resolve_relative_uris=False,
        sanitize_html=False,
    )
    if not parsed.get("version") and not parsed.entries:
        raise file.error("not an RSS or Atom feed")
    title = squeeze(_markup(parsed.feed.get("title_detail")).text)
    channel = Channel(title, parsed.feed.get("link"), base_url)
    rows = _records(file, parsed.entries, _xml_entry, channel)
    whole = tuple("content" in entry for entry in parsed.entries)
    if cut_short:
        return FeedDocument(title, (*rows, Skip(file.name, CUT_SHORT)), (*whole, False), True)
    return FeedDocument(title, rows, whole)


def opml_feeds(file: File) -> dict[str, str | None]:
    """Each feed's address, with its title."""
    # Many exporters leave & unescaped, which the HTML parser forgives.
    outlines = parse_html(xml_text(file)).xpath("//outline[@xmlurl != '']")
    return {
        outline.get("xmlurl").strip(): outline.get("title") or outline.get("text")
        for outline in outlines
    }


def advertised_feed(html: str) -> str | None:
    """The feed that a web page names as its own."""
    links = parse_html(html).xpath("//link[@href]")
    return next((str(link.get("href")) for link in links if link.get("type") in _FEED_TYPES), None)


def _records(
    file: File, items: Sequence[Any], entry_of: Callable[[Any], Entry], channel: Channel
) -> tuple[Record | Skip, ...]:
    rows: list[Record | Skip] = []
    for number, item in enumerate(items, 1):
        where = f"{file.name}:{number}"
        try:
            rows.append(Record(where, entry_fields(entry_of(item), channel)))
        except Exception as error:  # A fault on one entry must not cost the others.
            rows.append(Skip(where, unexpected(error)))
    return tuple(rows)


def _xml_entry(item: Any) -> Entry:
    plain = dict(item)  # Asked for a missing `updated`, the entry itself warns.
    texts = [_markup(detail) for detail in (*plain.get("content", ()), plain.get("summary_detail"))]
    if "yt_videoid" in plain:  # Here the picture is the article.
        texts.append(Markup(str(plain.get("picturedescription", "")), is_html=False))
    link = plain.get("feedburner_origlink") or plain.get("link")
    # feedparser makes a link of any id, and most are none.
    is_id = plain.get("guidislink") and not str(link).startswith(("http://", "https://"))
    source = plain.get("source") or {}
    return Entry(
        title=_markup(plain.get("title_detail")),
        texts=texts,
        link=None if is_id and link == plain.get("id") else link,
        guid=plain.get("id"),
        date=plain.get("published") or plain.get("updated"),
        source=source.get("title") or plain.get("news_source"),
        source_link=source.get("href") or source.get("link"),
        author=plain.get("author"),
        categories=[tag["term"] for tag in plain.get("tags", ()) if tag.get("term")],
    )


def _markup(detail: Any) -> Markup:
    detail = detail or {}
    return Markup(detail.get("value", ""), is_html="html" in detail.get("type", ""))


def _json_feed(file: File, base_url: str) -> FeedDocument:
    try:
        feed = orjson.loads(file.whole_text())
    except orjson.JSONDecodeError as error:
        raise file.error(f"a JSON Feed that is damaged or cut short ({error.msg})") from error
    items = feed.get("items")
    if not isinstance(items, list):
        raise file.error("a JSON Feed without a list of items")
    title = squeeze(as_text(feed.get("title")))
    channel = Channel(title, as_text(feed.get("home_page_url")), base_url)
    whole = (
        isinstance(item, dict) and item.keys() & {"content_html", "content_text"} for item in items
    )
    return FeedDocument(title, _records(file, items, _json_entry, channel), tuple(map(bool, whole)))


def _json_entry(item: Any) -> Entry:
    def text(*names: str) -> str:
        return next((found for name in names if (found := as_text(item.get(name)))), "")

    html, tags = text("content_html"), item.get("tags")
    return Entry(
        title=Markup(text("title"), is_html=False),
        texts=[Markup(html or text("content_text"), bool(html)), Markup(text("summary"), False)],
        link=text("url", "external_url"),
        guid=text("id") or None,
        date=text("date_published", "date_modified") or None,
        author=text("authors", "author").replace("\n\n", ", ") or None,
        categories=list(map(as_text, tags)) if isinstance(tags, list) else (),
    )
