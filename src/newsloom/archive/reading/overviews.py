"""What a page shows at a glance: what has come in, and texts with their sources."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Unpack

import orjson
from xxhash import xxh3_128_hexdigest

from newsloom import api
from newsloom.archive.facade import Archive
from newsloom.archive.reading import selected
from newsloom.archive.reading.lookups import Lookups
from newsloom.models import Article, Reference, Storyline, Summary, Timeline
from newsloom.store import articles, intake, tallies
from newsloom.store.ids import resolve
from newsloom.store.selection import EVERYTHING


@dataclass(frozen=True, slots=True, kw_only=True)
class CitedSummary(Summary):
    references: tuple[Reference, ...]

    @classmethod
    def of(cls, summary: Summary, sources: Sequence[Article]) -> "CitedSummary":
        references = Reference.all_cited(summary.sentences, sources)
        return cls(summary.text, summary.sentences, summary.note, references=references)


@dataclass(frozen=True, slots=True, kw_only=True)
class CitedTimeline(Timeline):
    references: tuple[Reference, ...]

    @classmethod
    def of(cls, timeline: Timeline, sources: Sequence[Article]) -> "CitedTimeline":
        cited = (sentence for entry in timeline.entries for sentence in entry.sentences)
        references = Reference.all_cited(cited, sources)
        return cls(timeline.entries, timeline.undated, timeline.note, references=references)


@dataclass(frozen=True, slots=True)
class Arrivals:
    """What came in after some import."""

    articles: int
    storylines: tuple[Storyline, ...]
    """Those that gained the most."""


def contents_key(view: Lookups, group: str) -> str:
    """Changes if the group gains or loses an article, or one is revised or moved within it."""
    with view.snapshot() as db:
        members = tallies.membership(db, view._selection.inside(resolve(db, group)))
        return xxh3_128_hexdigest(orjson.dumps(members))


def cited_summary(
    sources: Sequence[Article], **options: Unpack[api.SummaryOptions]
) -> CitedSummary:
    return CitedSummary.of(api.summarize(sources, **options), sources)


def whole_storylines(view: Lookups, *, limit: int) -> list[Storyline]:
    """The top ones with a selected article, each described by all its articles."""
    with view.snapshot() as db:
        numbers = selected.ranked(db, view._selection, limit=limit)
        return selected.storylines_numbered(db, EVERYTHING, numbers)


def last_arrival(archive: Archive) -> int:
    """The number of the latest import."""
    with archive.snapshot() as db:
        return intake.last_import(db)


def arrivals(archive: Lookups, *, after: int, limit: int) -> Arrivals:
    """Of a whole archive, or of a view."""
    selection = replace(archive._selection, arrived_after=after)
    with archive.snapshot() as db:
        top = selected.storylines(db, selection, limit=limit)
        return Arrivals(articles.count(db, selection), tuple(top))
