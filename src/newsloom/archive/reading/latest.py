"""What last happened in each of a few storylines, cited."""

from collections.abc import Mapping

from newsloom.archive.base import Filters
from newsloom.archive.facade import Archive
from newsloom.archive.reading.overviews import CitedSummary

_MOST_READ = 20


def latest_of(
    archive: Archive, *, storylines: Mapping[str, int], filters: Filters
) -> dict[str, CitedSummary]:
    """`storylines` gives each id's number of sentences. One that reports nothing is left out."""
    from newsloom.digests.latest import latest_news

    view = archive.view(**filters)
    with archive.snapshot():
        newest = [a for each in storylines for a in view.within(each).articles(limit=_MOST_READ)]
    news = latest_news(newest, sentences=storylines)
    return {storyline: CitedSummary.of(summary, newest) for storyline, summary in news.items()}
