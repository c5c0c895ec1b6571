"""The article in a web page."""

import warnings
from functools import cache
from typing import Any

from newsloom.models import Article, Skip
from newsloom.readers.options import ReadOptions
from newsloom.readers.outlets import known_outlet, site_of
from newsloom.readers.pages.chinese import chinese_fields, is_chinese
from newsloom.readers.pages.declarations import declared_date
from newsloom.readers.parts import Page
from newsloom.readers.records import Converter, Record, unexpected
from newsloom.text.tokens import squeeze

# The extensive search would make a date of any year in a footer.
_DATE_SEARCH = {"original_date": True, "extensive_search": False}


def read_page(page: Page | Skip) -> Article | Skip:
    if isinstance(page, Skip):
        return page
    from newsloom.readers.markup import parse_html

    try:
        tree = parse_html(page.html)
        fields = chinese_fields(tree, page.url) if is_chinese(tree) else _extracted(page, tree)
    except Exception as error:  # A fault on one page must not cost the rest of a crawl.
        return Skip(page.where, unexpected(error))
    if not fields or not fields["text"]:
        return Skip(page.where, "no article was found in the page")
    options = ReadOptions(timezone=page.timezone)
    converter = Converter(page.where, options, fetched=page.fetched, independent=True)
    return next(converter.convert([Record(page.where, fields)]))


def _extracted(page: Page, tree: Any) -> dict[str, Any] | None:
    found = _trafilatura().bare_extraction(
        page.html,
        url=page.url,
        with_metadata=True,
        include_comments=False,
        date_extraction_params=dict(_DATE_SEARCH),
    )
    if not found or not found.text:
        return None
    title = squeeze(found.title or "")
    paragraphs = [text for line in found.text.split("\n") if (text := _without_table_marks(line))]
    if len(paragraphs) > 1 and squeeze(paragraphs[0]) == title:
        del paragraphs[0]
    url = page.url or found.url
    return {
        "title": title,
        "text": "\n\n".join(paragraphs),
        "date": declared_date(tree) or found.date,  # Trafilatura keeps only a day.
        "source": known_outlet(site_of(url)) or found.sitename or found.hostname,
        "url": url,
        "author": found.author,
    }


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
