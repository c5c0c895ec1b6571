"""The article in a web page."""

import re
import warnings
from functools import cache
from typing import Any

from newsloom.models import Article, Skip
from newsloom.readers.dates import read_date
from newsloom.readers.options import ReadOptions
from newsloom.readers.parts import Page
from newsloom.readers.records import Converter, Record
from newsloom.text.language import has_han
from newsloom.text.tokens import squeeze

_PUBLISHED_NAMES = frozenset(
    {"article:published_time", "datepublished", "pubdate", "publishdate", "og:release_date"}
)
_LINKED_DATA_DATE = re.compile(r'"(?:datePublished|pubDate)"\s*:\s*"([^"]+)"')
_PRINTED_DATE = re.compile(r"(?:19|20)\d\d[年/-]\d\d?[月/-]\d\d?日?(?: ?\d\d:\d\d(?::\d\d)?)?")
_BYLINE_CHARS = 100
_SITE_NAMES = re.compile(r"(?:_[^_]{1,12}){1,4}$")
# The extensive search would make a date of any year in a footer.
_DATE_SEARCH = {"original_date": True, "extensive_search": False}


def read_page(page: Page | Skip) -> Article | Skip:
    if isinstance(page, Skip):
        return page
    trafilatura = _trafilatura()
    tree = trafilatura.load_html(page.html)
    published = None if tree is None else _published(tree)
    found = tree is not None and trafilatura.bare_extraction(
        tree,
        url=page.url,
        with_metadata=True,
        include_comments=False,
        date_extraction_params=dict(_DATE_SEARCH),
    )
    if not found or not found.text:
        return Skip(page.where, "no article was found in the page")
    title = squeeze(found.title or "")
    title = _SITE_NAMES.sub("", title) if has_han(title) else title
    paragraphs = [text for line in found.text.split("\n") if (text := _without_table_marks(line))]
    if len(paragraphs) > 1 and squeeze(paragraphs[0]) == title:
        del paragraphs[0]
    if paragraphs and not published:
        published = _date_above(paragraphs[0], page.html)
    fields = {
        "title": title,
        "text": "\n\n".join(paragraphs),
        "date": published or found.date,
        "source": found.sitename or found.hostname,
        "url": page.url or found.url,
        "author": found.author,
    }
    converter = Converter(page.where, ReadOptions(timezone=page.timezone), fetched=page.fetched)
    return next(converter.convert([Record(page.where, fields)]))


@cache
def _trafilatura() -> Any:
    # Its downloader, which is not used here, asks for SOCKS support when imported.
    warnings.filterwarnings("ignore", "SOCKS support in urllib3")
    import trafilatura

    return trafilatura


def _without_table_marks(line: str) -> str:
    """Trafilatura writes tables as Markdown, and older sites lay out whole articles in one."""
    line = line.strip()
    return " ".join(line.strip("|- ").split(" | ")) if line.startswith("|") else line


def _date_above(opening: str, html: str) -> str | None:
    """The date printed just above the text, which is all that many Chinese sites give."""
    from newsloom.readers.markup import html_text

    above, found, _ = squeeze(html_text(html)).partition(squeeze(opening)[:60])
    dates = _PRINTED_DATE.findall(above[-_BYLINE_CHARS:]) if found else []
    return dates[-1] if dates else None


def _published(tree: Any) -> str | None:
    """The time of publication that the page declares. Trafilatura keeps only a day."""
    declared = [
        meta.get("content", "")
        for meta in tree.iter("meta")
        if (meta.get("property") or meta.get("name") or meta.get("itemprop") or "").lower()
        in _PUBLISHED_NAMES
    ]
    for script in tree.xpath("//script[@type='application/ld+json']/text()"):
        declared += _LINKED_DATA_DATE.findall(script)[:1]
    readable = {written: date for written in declared if (date := read_date(written))}
    # The longest is the most exact: a time before a day, and an offset before none.
    return max(readable, key=lambda written: len(readable[written]), default=None)
