"""What last happened in each of a few storylines, cited."""

from collections.abc import Mapping

from newsloom.archive.base import Filters
from newsloom.archive.facade import Archive
from newsloom.archive.reading.overviews import CitedSummary

_MOST_READ = 40


def latest_of(
    archive: Archive, *, storylines: Mapping[str, int], filters: Filters
) -> dict[str, CitedSummary]:
    """`storylines` gives each id's number of sentences. One that reports nothing is left out."""
    from newsloom.digests.latest import latest_news

    found, view = {}, archive.view(**filters)
    with archive.snapshot():
        for storyline, sentences in storylines.items():
            newest = view.within(storyline).articles(limit=_MOST_READ)
            if news := latest_news(newest, sentences=sentences):
                found[storyline] = CitedSummary.of(news, newest)
    return found
