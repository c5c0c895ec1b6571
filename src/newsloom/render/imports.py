"""Previews of an import, and receipts for one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rich.console import RenderableType
from rich.text import Text

from newsloom.models import Article, Receipt, Skip
from newsloom.readers import FilePreview, Preview
from newsloom.render.escaping import printable
from newsloom.render.terminal import clipped, labelled
from newsloom.render.wording import counted

if TYPE_CHECKING:
    from newsloom.archive.importing.feeds import Feed, RefreshReport

_MOST_SKIPS = 10
_MOST_FILES = 8


def receipt_line(receipt: Receipt) -> str:
    return (
        f"{receipt.added:,} added, {receipt.updated:,} updated,"
        f" {receipt.unchanged:,} unchanged, {len(receipt.skipped):,} skipped."
    )


def receipt_notes(receipt: Receipt) -> Iterator[str]:
    """What the articles that came in lack, since that is how a wrong mapping shows."""
    return _lacking(receipt.without_text, receipt.without_date, receipt.without_outlet)


def _lacking(text: int, date: int, outlet: int) -> Iterator[str]:
    for count, what in ((text, "text, only a headline"), (date, "date"), (outlet, "outlet")):
        if count:
            yield f"{counted(count, 'article')} {'has' if count == 1 else 'have'} no {what}."


def skip_lines(skipped: Sequence[Skip]) -> Iterator[str]:
    for skip in skipped[:_MOST_SKIPS]:
        yield " ".join(f"Skipped {skip.where}: {skip.reason}".splitlines())
    if len(skipped) > _MOST_SKIPS:
        yield f"And {len(skipped) - _MOST_SKIPS:,} more; `add --format json` lists them all."


def refresh_problems(report: "RefreshReport") -> Iterator[str]:
    yield from (f"Failed {feed.id} {feed.url}: {feed.error}" for feed in report.feeds if feed.error)
    yield from skip_lines(report.skipped)
    if report.teasers:
        yield f"No full page could be had for {counted(report.teasers, 'article')}."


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
    yield from _lacking(preview.without_text, 0, preview.without_outlet)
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
