"""What an import or a refresh did, in plain lines."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from newsloom.models import Receipt, Skip
from newsloom.render.wording import counted

if TYPE_CHECKING:
    from newsloom.archive.importing.feeds import RefreshReport

_MOST_SKIPS = 10


def receipt_line(receipt: Receipt) -> str:
    return (
        f"{receipt.added:,} added, {receipt.updated:,} updated,"
        f" {receipt.unchanged:,} unchanged, {len(receipt.skipped):,} skipped."
    )


def receipt_notes(receipt: Receipt) -> Iterator[str]:
    """What the articles that came in lack, since that is how a wrong mapping shows."""
    return lacking(receipt.without_text, receipt.without_date, receipt.without_outlet)


def lacking(text: int, date: int, outlet: int) -> Iterator[str]:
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
