"""Work out the titles, counts, elements and ranks of groups whose members have changed."""

import math
import sqlite3
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from newsloom.days import latest_plausible_day
from newsloom.grouping.descriptions import describe_event, describe_storyline
from newsloom.grouping.states import resumed_day
from newsloom.grouping.titles.sample import OPENING_CHARS, spread
from newsloom.models import Article, Event
from newsloom.store import groups, rollups
from newsloom.store.articles import dump_json, load_elements
from newsloom.workers import Workers, chunked

_RANK_HALF_LIFE_DAYS = 45
_GROUPS_AT_ONCE = 500
_STORYLINES_AT_ONCE = 200


class _StaleStoryline(NamedTuple):
    number: int
    event_rows: list[Any]
    sources: int
    sample: list[Article]


def refresh_groups(db: sqlite3.Connection, pool: Workers | None = None) -> None:
    """Groups left without members are dropped."""
    pool = pool or Workers(1)
    rollups.touch_storylines(db)
    rollups.save_events(db, pool.map(_event_columns, _stale_events(db), chunk_size=_GROUPS_AT_ONCE))
    rollups.save_storylines(
        db, pool.map(_storyline_columns, _stale_storylines(db), chunk_size=_STORYLINES_AT_ONCE)
    )


def _stale_events(db: sqlite3.Connection) -> Iterator[tuple[int, list[Any]]]:
    """Each one's number, and a row for each of its articles."""
    for numbers in chunked(rollups.stale_events(db), _GROUPS_AT_ONCE):
        rows = rollups.member_rows(db, numbers)
        yield from ((number, list(group)) for number, group in groupby(rows, itemgetter(0)))


def _stale_storylines(db: sqlite3.Connection) -> Iterator[_StaleStoryline]:
    for number in rollups.stale_storylines(db):
        if rows := groups.event_rows(db, number):
            chosen = spread(rollups.originals(db, number)) if rows[1:] else []
            sample = rollups.openings(db, chosen, OPENING_CHARS)
            sources = rollups.count_sources(db, number)
            yield _StaleStoryline(number, rows, sources, sample)


def _event_columns(event: tuple[int, list[Any]]) -> tuple[object, ...]:
    number, rows = event
    reports = [Article(*row[3:]) for row in rows]
    originals = [
        (report, load_elements(row[2]))
        for report, row in zip(reports, rows, strict=True)
        if row[1] is None
    ]
    *columns, elements = describe_event(reports, originals)
    return *columns, dump_json(elements), number


def _storyline_columns(storyline: _StaleStoryline) -> tuple[object, ...]:
    number, rows, sources, sample = storyline
    events = [groups.event_of_row(row, named=False) for row in rows]
    told = describe_storyline(events, sample)
    resumed = resumed_day((each.start, each.end) for each in events if each.start and each.end)
    return (
        *(told.title, told.start, told.end, resumed, told.events, told.articles, sources),
        *(told.lang, _rank(events), dump_json(told.elements), number),
    )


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
