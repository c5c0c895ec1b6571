"""An entry's own outlet, link and words, which aggregators wrap in theirs."""

import base64
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, urljoin, urlsplit

from newsloom.readers.markup import element_text, html_text, parse_html, without_markup
from newsloom.readers.outlets import known_outlet, outlet_name, site_of, spells, title_parts
from newsloom.readers.records import GUID
from newsloom.text.language import has_han
from newsloom.text.lexicon import word_set
from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import fold, squeeze

_CDATA = lazy_regex(r"^\s*<!\[CDATA\[(.*?)(?:\]\]>)?\s*$", re.DOTALL)
_WEB = ("http://", "https://")
_REDIRECTOR = lazy_regex(r"/(?:url|link|out|away|l\.php|\w*(?:click|redirect)\w*(?:\.\w+)?)/?$")
_PACKED_LINK = lazy_regex(r"https?://news\.google\.com/(?:__i/rss/rd|rss)/articles/([\w-]+)")
_TITLE_TAIL = lazy_regex(r"(.+\S)\s+[-–—|]\s+(.{2,60})$")
_TALLY = lazy_regex(r"[^:：\n]{1,20}[:：]\s*[\d,.]*$")
_SENTENCE_END = (".", "!", "?", "。", "！", "？", "…", "”", '"')
_CHINESE_OUTLET = lazy_regex(r"\w{1,10}[报報网網社台刊]$")
_CHARS_BESIDE_LINKS = 16


@dataclass(frozen=True, slots=True)
class Channel:
    title: str
    link: str | None
    """The publisher's home page."""
    address: str
    """The feed's own, against which relative links are read."""


@dataclass(frozen=True, slots=True)
class Markup:
    value: str
    is_html: bool = True

    @property
    def unwrapped(self) -> "Markup":
        """Some generators escape the brackets of a CDATA section along with what is in it."""
        inner = _CDATA.match(self.value)
        return Markup(inner[1]) if inner else self

    @property
    def text(self) -> str:
        own = self.unwrapped
        return html_text(own.value) if own.is_html else own.value.strip()


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """As any kind of feed gives it."""

    title: Markup
    texts: Sequence[Markup]
    link: str | None
    guid: str | None
    date: str | None
    source: str | None = None
    source_link: str | None = None
    author: str | None = None
    categories: Sequence[str] = ()


def entry_fields(entry: Entry, channel: Channel) -> dict[str, Any]:
    link = _absolute(entry.link, channel)
    url = _linked_article(entry.texts) or (link and _unwrapped(link))
    aggregated = bool(link and _PACKED_LINK.match(link))
    site = site_of(entry.source_link) or site_of(url)
    title, named = squeeze(entry.title.text), squeeze(entry.source or "")
    if (tail := _TITLE_TAIL.match(title)) and (aggregated or named or url != link):
        if named and title.endswith(f" - {named}"):
            title = title.removesuffix(f" - {named}")
        elif aggregated or _names(tail[2], site):
            title, named = tail[1], named or tail[2]
    own_words = () if aggregated else map(_own_words, entry.texts)
    return {
        "title": title,
        "text": max(own_words, key=len, default=""),
        "date": entry.date,
        "source": _outlet(named, entry.source_link, site, channel),
        "url": url,
        "id": entry.guid,
        GUID: entry.guid,
        "author": entry.author,
        "categories": list(entry.categories) or None,
    }


def _absolute(link: str | None, channel: Channel) -> str | None:
    base = channel.address or channel.link or ""
    try:
        whole = urljoin(base, link.strip()) if link and link.strip() else None
    except ValueError:
        return None
    return None if whole and whole.startswith(("urn:", "tag:")) else whole


def _unwrapped(link: str) -> str:
    """Where a search engine's link leads, if the link itself says."""
    if packed := _PACKED_LINK.match(link):
        return _unpacked(packed[1]) or link
    parts = urlsplit(link)
    targets = (value for _, value in parse_qsl(parts.query) if value.startswith(_WEB))
    return next(targets, link) if _REDIRECTOR.search(parts.path) else link


def _unpacked(token: str) -> str | None:
    """Until 2024 a Google News id held its article's address, after a length of 1 or 2 bytes."""
    try:
        data = base64.urlsafe_b64decode(token + "===")
    except ValueError:
        return None
    found = re.match(
        rb"\x08.\x22([\x00-\x7f]|[\x80-\xff][\x00-\x7f])(?=https?://)", data, re.DOTALL
    )
    if not found:
        return None
    length = sum((byte & 0x7F) << 7 * at for at, byte in enumerate(found[1]))
    return data[found.end() :][:length].decode("utf-8", "replace")


def _linked_article(texts: Sequence[Markup]) -> str | None:
    """On some boards an entry's link is its discussion, and the article is marked "[link]"."""
    marked = (parse_html(text.value) for text in texts if ">[link]<" in text.value)
    links = (str(link) for page in marked for link in page.xpath("//a[.='[link]']/@href"))
    return next((link for link in links if link.startswith(_WEB)), None)


def _own_words(markup: Markup) -> str:
    """Without lists of links, and without a board's tallies of points and comments."""
    markup = markup.unwrapped
    if not markup.is_html:
        return without_markup(markup.text, loose=True)
    page = parse_html(markup.value)
    for link in page.iter("a"):
        link.text = f"\ue000{link.text or ''}"
        link.tail = f"\ue001{link.tail or ''}"
    paragraphs = [each for each in element_text(page).split("\n\n") if not _is_links(each)]
    texts = [text for each in paragraphs if (text := squeeze(re.sub("[\ue000\ue001]", "", each)))]
    if all(map(_TALLY.match, texts)):
        return ""
    return without_markup("\n\n".join(texts), loose=True)


def _is_links(paragraph: str) -> bool:
    outside = re.sub("\ue000[^\ue001]*\ue001", "", paragraph)
    words = re.sub("[\ue000\ue001]", "", paragraph).strip()
    if len(outside) + 2 >= len(paragraph) or words.endswith(_SENTENCE_END):
        return False
    beside = len(outside.strip()) * (3 if has_han(outside) else 1)
    return beside <= _CHARS_BESIDE_LINKS and beside < len(words) / 2


def _names(text: str, site: str | None) -> bool:
    known = fold(known_outlet(site) or "").removeprefix("the ")
    return bool(
        site and (spells(text, site) or fold(text) == site or (known and known in fold(text)))
    )


def _outlet(named: str, source_link: str | None, site: str | None, channel: Channel) -> str | None:
    """The feed's title is that of a section or a search as often as that of a publisher."""
    if named:
        is_own = source_link or _names(named, site)
        return (known_outlet(site) if is_own else None) or named
    home = site_of(channel.link) or site_of(channel.address)
    site = site if _is_public(site) else home
    parts = title_parts(channel.title)
    is_account = site == home and site in word_set("outlets.platforms")
    if is_account or not _is_public(site):
        return next(iter(parts), site)
    name = outlet_name(site, titles=[channel.title])
    if name == site and (home == site or not _is_public(home)):
        return next(filter(_CHINESE_OUTLET.match, parts), site)
    return name


def _is_public(site: str | None) -> bool:
    """A machine's number or local name is no outlet's."""
    return bool(site and "." in site and site.rpartition(".")[2].isalpha())
