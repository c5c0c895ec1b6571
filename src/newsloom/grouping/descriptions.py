"""A group's title, days, counts and elements, from its members or from any part of them."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from newsloom.grouping.titles.choice import event_title
from newsloom.grouping.titles.naming import storyline_title
from newsloom.models import Article, Elements, Event
from newsloom.text.elements import combine_elements

_TITLE_CANDIDATES = 50


class EventDescription(NamedTuple):
    title: str
    start: str | None
    end: str | None
    articles: int
    copies: int
    sources: int
    lang: str
    elements: Elements


class StorylineDescription(NamedTuple):
    title: str
    start: str | None
    end: str | None
    events: int
    articles: int
    lang: str
    elements: Elements


def describe_event(
    reports: Sequence[Article], originals: Sequence[tuple[Article, Elements]]
) -> EventDescription:
    """Both in date order. `originals` are the reports less the reprints, with their elements."""
    spread = originals[:: math.ceil(len(originals) / _TITLE_CANDIDATES)]
    days = [report.day for report in reports if report.day]
    return EventDescription(
        event_title([article for article, _ in spread]),
        min(days, default=None),
        max(days, default=None),
        len(reports),
        len(reports) - len(originals),
        len({report.source.lower() for report in reports if report.source}),
        _commonest(report.lang or "" for report in reports),
        combine_elements(elements for _, elements in originals),
    )


def describe_storyline(events: Sequence[Event], sample: Sequence[Article]) -> StorylineDescription:
    """`events` are in date order, under their automatic titles: a name stays on its event.

    `sample` is a spread of the articles, which only a storyline of several events needs.
    """
    elements = combine_elements(event.elements for event in events)
    return StorylineDescription(
        storyline_title(sample, elements) if events[1:] else events[0].title,
        events[0].start,
        max((event.end for event in events if event.end), default=None),
        len(events),
        sum(event.articles for event in events),
        _commonest(event.lang for event in events),
        elements,
    )


def _commonest(langs: Iterable[str]) -> str:
    counts = Counter(langs)
    return max(counts, key=counts.__getitem__)
