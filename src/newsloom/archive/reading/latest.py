"""What last happened in each of a few storylines, cited."""

from collections.abc import Sequence

from newsloom.archive.base import Filters
from newsloom.archive.facade import Archive
from newsloom.archive.reading.overviews import CitedSummary
from newsloom.store import groups
from newsloom.store.groups import Order

_MOST_READ = 20


def latest_of(
    archive: Archive, *, lengths: Sequence[int], sort: Order, offset: int, filters: Filters
) -> dict[str, CitedSummary]:
    """Of a page of storylines, in so many sentences each. One that reports nothing is left out."""
    from newsloom.digests.latest import latest_news

    view = archive.view(**filters)
    with archive.snapshot() as db:
        numbers = groups.in_order(
            db, "storylines", view._selection, order=sort, limit=len(lengths), offset=offset
        )
        storylines = {f"s{each}": length for each, length in zip(numbers, lengths, strict=False)}
        newest = [a for each in storylines for a in view.within(each).articles(limit=_MOST_READ)]
    news = latest_news(newest, sentences=storylines)
    return {storyline: CitedSummary.of(summary, newest) for storyline, summary in news.items()}
