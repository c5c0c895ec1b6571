"""A group's days, counts and title, from its members or from any part of them."""

import math
from collections.abc import Sequence
from statistics import mode
from typing import NamedTuple, Protocol

from newsloom.models import Article, Event

TITLE_CHARS = 400
"""How much of a report's text is read for its event's title."""
_TITLE_CANDIDATES = 50
_MOST_COMBINED = 60


class Report(Protocol):
    @property
    def day(self) -> str | None: ...
    @property
    def source(self) -> str | None: ...
    @property
    def lang(self) -> str | None: ...


class EventDescription(NamedTuple):
    start: str | None
    end: str | None
    articles: int
    copies: int
    sources: int
    lang: str


class StorylineDescription(NamedTuple):
    start: str | None
    end: str | None
    events: int
    articles: int
    lang: str


def describe_event(reports: Sequence[Report], originals: int) -> EventDescription:
    """`originals` counts the reports that are no reprint."""
    days = [report.day for report in reports if report.day]
    return EventDescription(
        min(days, default=None),
        max(days, default=None),
        len(reports),
        len(reports) - originals,
        len({report.source.lower() for report in reports if report.source}),
        mode(report.lang or "" for report in reports),
    )


def event_titles(originals: Sequence[Sequence[Article]]) -> list[str]:
    """A headline for each event, from its reports less the reprints, in date order."""
    from newsloom.grouping.titles.choice import choose_headlines

    spread = [each[:: math.ceil(len(each) / _TITLE_CANDIDATES)] for each in originals]
    return [choice.headline for choice in choose_headlines(spread)]


def telling_events(events: Sequence[Event]) -> Sequence[Event]:
    """Those that a storyline's elements are drawn from: a few dozen have its leading names."""
    return events[:: math.ceil(len(events) / _MOST_COMBINED)]


def describe_storyline(events: Sequence[Event]) -> StorylineDescription:
    """`events` are in date order."""
    return StorylineDescription(
        events[0].start,
        max((event.end for event in events if event.end), default=None),
        len(events),
        sum(event.articles for event in events),
        mode(event.lang for event in events),
    )
