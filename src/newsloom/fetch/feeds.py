"""A downloaded feed's new entries, with the full page wherever the feed gives only a teaser."""

import re
import time
from collections.abc import Collection
from dataclasses import dataclass, replace
from urllib.parse import urljoin

import orjson
import xxhash

from newsloom.fetch.client import Client, Download
from newsloom.fetch.redaction import public_link, redacted, without_secrets
from newsloom.models import Article, Skip
from newsloom.readers import ReadOptions
from newsloom.readers.feeds.syndication import CUT_SHORT, advertised_feed, parse_feed
from newsloom.readers.pages.article import read_page
from newsloom.readers.parts import Page
from newsloom.readers.records import Converter, Record
from newsloom.readers.signatures import first_tag, is_feed
from newsloom.text.tokens import count_words, terms

TEASER_WORDS = 150
PAGES_SECONDS = 300.0
"""How long one feed may spend on its pages. After that its entries keep their teasers."""
_TERMS_TO_JUDGE = 6
_TRAILS_OFF = re.compile(
    r"(?:\.\.\.|…|read more|continue reading|[阅閱][读讀][全原]文|查看全文)\W*$", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class FeedRows:
    title: str
    rows: tuple[Article | Skip, ...]
    """The entries not seen before."""
    keys: tuple[str, ...]
    """One for each entry in the feed, to be given as `seen` next time."""
    teasers: int
    """How many entries kept their teaser because their page could not be had."""


def read_feed(
    client: Client, download: Download, options: ReadOptions, *, seen: Collection[str] = ()
) -> FeedRows:
    file = download.file(options.encoding)
    if not is_feed(file):
        raise file.error(_not_a_feed(download))
    feed = parse_feed(file, base_url=download.url)
    if feed.cut_short:
        raise file.error(CUT_SHORT)
    keys = tuple(map(_key, feed.entries))
    converter = Converter(
        file.name, replace(options, columns={}), fetched=download.fetched, independent=True
    )
    deadline = time.monotonic() + PAGES_SECONDS
    rows, teasers = [], 0
    for key, row, whole in zip(
        keys, list(converter.convert(feed.entries)), feed.whole, strict=True
    ):
        if key in seen:
            continue
        if isinstance(row, Article):
            if row.url and is_teaser(row.text, offered_whole=whole):
                in_time = time.monotonic() < deadline
                page = _page(client, row.url, download.named, options) if in_time else None
                if page and _tells_of(page, row):
                    row = _completed(row, page)
                else:
                    teasers += 1
            row = _without_secrets(row, download)
        rows.append(row)
    return FeedRows(without_secrets(feed.title, download.named), tuple(rows), keys, teasers)


def _key(entry: Record | Skip) -> str:
    return xxhash.xxh3_64_hexdigest(
        orjson.dumps(entry.fields if isinstance(entry, Record) else entry)
    )


def is_teaser(text: str, *, offered_whole: bool) -> bool:
    if not text or _TRAILS_OFF.search(text[-40:]):
        return True
    return count_words(text) < (TEASER_WORDS // 3 if offered_whole else TEASER_WORDS)


def _page(client: Client, url: str, named: str, options: ReadOptions) -> Article | None:
    try:
        download = client.get(url, named=named, crawling=True)
        if "html" not in download.headers.get("content-type", "html").lower():
            return None
        html = download.file(options.encoding).whole_text()
        link = public_link(url, named)  # The extractor logs it.
        page = read_page(Page(redacted(url), html, link, download.fetched, options.timezone))
    except Exception:  # Whatever is wrong with its page, the entry itself is good.
        return None
    return page if isinstance(page, Article) else None


def _tells_of(page: Article, entry: Article) -> bool:
    """False for a consent form or a login page, which every link of a site may lead to."""
    promised = set(terms(f"{entry.title} {entry.text}"))
    found = promised & set(terms(f"{page.title} {page.text}"))
    return len(promised) < _TERMS_TO_JUDGE or len(found) * 5 >= len(promised)


def _completed(entry: Article, page: Article) -> Article:
    """The feed's own title and date stand. A page that says less, such as a paywall, does not."""
    return replace(
        entry,
        text=max(entry.text, page.text, key=len),
        title=entry.title or page.title,
        date=entry.date or page.date,
    )


def _without_secrets(article: Article, download: Download) -> Article:
    def clean(text: str) -> str:
        return without_secrets(without_secrets(text, download.named), download.url)

    def link(text: str) -> str:
        return public_link(public_link(text, download.named), download.url)

    return replace(
        article,
        title=clean(article.title),
        text=clean(article.text),
        source=article.source and clean(article.source),
        url=article.url and link(article.url),
        external_id=article.external_id and link(article.external_id),
        guid=article.guid and link(article.guid),
    )


def _not_a_feed(download: Download) -> str:
    file = download.file()
    if first_tag(file) == "opml":
        return "a list of feeds: download it and follow the file"
    if link := advertised_feed(file.opening):
        return f"a web page, whose feed is at {redacted(urljoin(download.url, link))}"
    return "not an RSS or Atom feed, nor a JSON Feed"
