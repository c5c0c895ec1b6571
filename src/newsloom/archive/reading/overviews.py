"""What a page shows at a glance: storylines with their events, and texts with their sources."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Unpack

import orjson
from xxhash import xxh3_128_hexdigest

from newsloom import api
from newsloom.archive.base import Filters
from newsloom.archive.facade import Archive
from newsloom.models import Article, Event, Reference, Storyline, Summary, Timeline
from newsloom.store import articles, groups, intake, tallies
from newsloom.store.ids import number_of, resolve
from newsloom.store.selection import EVERYTHING, Selection


@dataclass(frozen=True, slots=True)
class Strand:
    """A storyline with those of its events that match a filter, in date order."""

    storyline: Storyline
    events: tuple[Event, ...]

    @property
    def latest(self) -> Event:
        """The most widely reported event of its last day."""
        return max(self.events, key=lambda event: (event.end or "", event.articles))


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


def strands(
    archive: Archive, storylines: Sequence[Storyline], **filters: Unpack[Filters]
) -> list[Strand]:
    numbers = [number_of(storyline.id) for storyline in storylines]
    with archive.snapshot() as db:
        events = [groups.events_of(db, number) for number in numbers]
        if (selection := archive._select(filters)) != EVERYTHING:
            kept = tallies.matching_events(db, selection, numbers)
            events = [[event for event in each if number_of(event.id) in kept] for each in events]
    return [Strand(one, tuple(each)) for one, each in zip(storylines, events, strict=True)]


def totals(archive: Archive, **filters: Unpack[Filters]) -> dict[str, int]:
    """How many storylines, events and articles match."""
    with archive.snapshot() as db:
        if (selection := archive._select(filters)) == EVERYTHING:
            return {what: archive.count(what) for what in ("storylines", "events", "articles")}
        return tallies.totals(db, selection)


def contents_key(archive: Archive, group: str) -> str:
    """Changes if the group gains or loses an article, or one is revised or moved within it."""
    with archive.snapshot() as db:
        return xxh3_128_hexdigest(orjson.dumps(tallies.membership(db, resolve(db, group))))


def cited_summary(
    sources: Sequence[Article], **options: Unpack[api.SummaryOptions]
) -> CitedSummary:
    return CitedSummary.of(api.summarize(sources, **options), sources)


def first_to_publish(reports: Sequence[Article]) -> Article | None:
    """Of reports in time order, the one that is known to be earlier than all the others."""
    dated = [report for report in reports if report.date]
    if len(dated) < 2:
        return None
    first, *rest = dated
    rivals = [report for report in rest if report.day == first.day]
    if rivals and any(report.date == report.day for report in (first, *rivals)):
        return None
    return first if intake.seconds(first.date) != intake.seconds(rest[0].date) else None


def last_arrival(archive: Archive) -> int:
    """The number of the latest import."""
    with archive.snapshot() as db:
        return intake.last_import(db)


def arrivals(archive: Archive, *, after: int, limit: int) -> Arrivals:
    selection = Selection(arrived_after=after)
    with archive.snapshot() as db:
        top = groups.storylines(db, selection, now=archive.now, limit=limit)
        return Arrivals(articles.count(db, selection), tuple(top))
