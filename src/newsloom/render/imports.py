"""Previews of an import, and the list of feeds, for a terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rich.console import RenderableType
from rich.text import Text

from newsloom.models import Article
from newsloom.readers import FilePreview, Preview
from newsloom.render.escaping import printable
from newsloom.render.receipts import lacking, skip_lines
from newsloom.render.terminal import clipped, labelled
from newsloom.render.wording import counted

if TYPE_CHECKING:
    from newsloom.archive.importing.feeds import Feed

_MOST_FILES = 8


def feeds_view(feeds: Sequence["Feed"]) -> Iterator[RenderableType]:
    rows: list[tuple[str, RenderableType]] = []
    for feed in feeds:
        checked = f"checked {feed.checked[:16].replace('T', ' ')} UTC" if feed.checked else None
        facts = filter(None, (feed.title, feed.timezone, checked or "not yet checked"))
        rows += [(feed.id, Text(printable(feed.url))), ("", clipped(" · ".join(facts), "dim"))]
        if feed.error:
            rows.append(("", Text(printable(f"Error: {feed.error}"), "red")))
    yield labelled(rows)


def preview_view(preview: Preview) -> Iterator[RenderableType]:
    for file in preview.files[:_MOST_FILES]:
        yield from _file(file)
    if rest := Counter(file.format for file in preview.files[_MOST_FILES:]):
        yield "And " + ", ".join(f"{count:,} more ({name})" for name, count in rest.items())
    for article in preview.first:
        yield ""
        yield _article(article)
    yield ""
    yield from skip_lines(preview.skipped)
    skips = {f"{skip.where}: {skip.reason}" for skip in preview.skipped}
    for warning in preview.warnings:
        if warning not in skips:
            yield Text(printable(f"Warning: {warning}"))
    yield from lacking(preview.without_text, 0, preview.without_outlet)
    yield (
        f"Found {counted(preview.articles, 'article')} ({preview.undated:,} undated);"
        f" {len(preview.skipped):,} skipped. Nothing was added."
    )


def _file(file: FilePreview) -> Iterator[RenderableType]:
    kind = ", ".join(filter(None, (file.format, file.encoding)))
    yield Text.assemble((printable(file.name), "bold"), f": {kind}")
    rows = [(f"  {field}", f"← {column}") for field, column in file.columns.items()]
    if file.unmapped:
        rows.append(("  extra", f"← {', '.join(file.unmapped)}"))
    if rows:
        yield labelled((label, Text(printable(value))) for label, value in rows)


def _article(article: Article) -> RenderableType:
    fields = {
        "title": article.title,
        "date": article.date or "(none)",
        "source": article.source,
        "url": article.url,
        "text": article.text[:300],
    }
    return labelled((name, clipped(value)) for name, value in fields.items() if value)
