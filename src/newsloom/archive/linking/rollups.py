"""Work out the titles, counts, elements and ranks of groups whose members have changed."""

import math
import sqlite3
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import chain, groupby
from operator import itemgetter
from typing import Any, NamedTuple

from newsloom.archive.linking.threads import divisible_storylines, refresh_threads
from newsloom.days import latest_plausible_day
from newsloom.grouping.descriptions import (
    describe_event,
    describe_storyline,
    event_titles,
    telling_events,
)
from newsloom.grouping.states import resumed_day
from newsloom.grouping.titles.naming import Untitled, storyline_titles
from newsloom.grouping.titles.sample import OPENING_CHARS, spread
from newsloom.models import Article, Event
from newsloom.store import groups, rollups
from newsloom.store.articles import dump_json, load_elements
from newsloom.text.elements import combine_elements
from newsloom.workers import Workers, chunked

_RANK_HALF_LIFE_DAYS = 45
_GROUPS_AT_ONCE = 500
_STORYLINES_AT_ONCE = 200


class _StaleStoryline(NamedTuple):
    number: int
    event_rows: list[Any]
    sources: int
    sample: list[Article]
    former: str | None


def refresh_groups(db: sqlite3.Connection, pool: Workers | None = None) -> None:
    """Groups left without members are dropped."""
    pool = pool or Workers(1)
    rollups.touch_storylines(db)
    events = pool.map(_event_columns, _stale_events(db), chunk_size=1)
    rollups.save_events(db, chain.from_iterable(events))
    divisible = divisible_storylines(db)
    stale = chunked(_stale_storylines(db), _STORYLINES_AT_ONCE)
    storylines = pool.map(_storyline_columns, stale, chunk_size=1)
    rollups.save_storylines(db, chain.from_iterable(storylines))
    refresh_threads(db, divisible, pool)


def _stale_events(db: sqlite3.Connection) -> Iterator[list[Any]]:
    """A batch of events at a time, with a row for each of their articles."""
    for numbers in chunked(rollups.stale_events(db), _GROUPS_AT_ONCE):
        yield rollups.member_rows(db, numbers)


def _stale_storylines(db: sqlite3.Connection) -> Iterator[_StaleStoryline]:
    for number in rollups.stale_storylines(db):
        if rows := groups.event_rows(db, number):
            chosen = spread(rollups.originals(db, number)) if rows[1:] else []
            sample = rollups.openings(db, chosen, OPENING_CHARS)
            former = rollups.automatic_title(db, number) if sample else None
            yield _StaleStoryline(number, rows, rollups.count_sources(db, number), sample, former)


def _event_columns(batch: list[Any]) -> list[tuple[object, ...]]:
    described, originals = [], []
    for number, group in groupby(batch, itemgetter(0)):
        reports = [(Article(*row[3:]), row[1] is None, row[2]) for row in group]
        originals.append([report for report, is_original, _ in reports if is_original])
        columns = describe_event([report for report, _, _ in reports], len(originals[-1]))
        elements = combine_elements(
            load_elements(stored) for _, is_original, stored in reports if is_original
        )
        described.append((*columns, dump_json(elements), number))
    return [(title, *row) for title, row in zip(event_titles(originals), described, strict=True)]


def _storyline_columns(batch: Sequence[_StaleStoryline]) -> list[tuple[object, ...]]:
    """A storyline of one event has that event's automatic title: a user's name stays on it."""
    described, untitled = [], []
    for number, rows, sources, sample, former in batch:
        events = [groups.event_of_row(row, named=False) for row in rows]
        told = describe_storyline(events)
        elements = combine_elements(event.elements for event in telling_events(events))
        resumed = resumed_day((each.start, each.end) for each in events if each.start and each.end)
        if sample:
            untitled.append(Untitled(sample, elements, former, told.articles))
        described.append(
            (
                None if sample else events[0].title,
                *(told.start, told.end, resumed, told.events, told.articles, sources),
                *(told.lang, _rank(events), dump_json(elements), number),
            )
        )
    titles = iter(storyline_titles(untitled))
    return [(title or next(titles), *row) for title, *row in described]


def _rank(events: Sequence[Event]) -> float:
    """Coverage that fades with age, as a logarithm: the order it gives holds as time passes."""
    latest = latest_plausible_day()
    weights = [
        math.log2(event.articles - event.copies / 2 + max(event.sources - 1, 0))
        + (_ordinal(event.end) / _RANK_HALF_LIFE_DAYS if event.end and event.end <= latest else 0)
        for event in events
    ]
    top = max(weights)
    return top + math.log2(sum(2 ** (weight - top) for weight in weights))


def _ordinal(day: str) -> int:
    return date.fromisoformat(day).toordinal()
