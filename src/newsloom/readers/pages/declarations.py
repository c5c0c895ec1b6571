"""What a page says of itself in its head."""

from typing import Any

from newsloom.readers.dates import read_date
from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import squeeze

_PUBLISHED_NAMES = (
    *("article:published_time", "datepublished", "pubdate", "publishdate", "og:release_date"),
    *("publish_date", "publishtime", "og:time"),
)
_LINKED_DATA_DATE = lazy_regex(r'"(?:datePublished|pubDate)"\s*:\s*"([^"]+)"')


def meta_values(page: Any) -> dict[str, str]:
    """The first value under each name, with the names in lower case."""
    values: dict[str, str] = {}
    for meta in page.iter("meta"):
        name = meta.get("property") or meta.get("name") or meta.get("itemprop")
        if name and (content := squeeze(meta.get("content", ""))):
            values.setdefault(name.lower(), content)
    return values


def declared_date(page: Any) -> str | None:
    """The time of publication, as it is written."""
    values = meta_values(page)
    declared = [values[name] for name in _PUBLISHED_NAMES if name in values]
    for script in page.xpath("//script[@type='application/ld+json']/text()"):
        declared += _LINKED_DATA_DATE.findall(script)[:1]
    readable = {written: date for written in declared if (date := read_date(written))}
    # The longest is the most exact: a time before a day, and an offset before none.
    return max(readable, key=lambda written: len(readable[written]), default=None)


def declared_url(page: Any) -> str | None:
    links = [*page.xpath("//link[@rel='canonical']/@href"), meta_values(page).get("og:url", "")]
    return next((str(link) for link in links if link.startswith(("http://", "https://"))), None)
