"""Work out the titles, counts, elements and ranks of groups whose members have changed."""

import math
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import groupby
from operator import itemgetter
from typing import Any

from newsloom.days import latest_plausible_day
from newsloom.grouping.titles.choice import event_title, storyline_title
from newsloom.models import Article, Event
from newsloom.store import groups, rollups
from newsloom.store.articles import dump_json, load_elements
from newsloom.text.elements import combine_elements
from newsloom.workers import Workers, chunked

_TITLE_CANDIDATES = 50
_RANK_HALF_LIFE_DAYS = 45
_GROUPS_AT_ONCE = 500


def refresh_groups(db: sqlite3.Connection, pool: Workers | None = None) -> None:
    """Groups left without members are dropped."""
    pool = pool or Workers(1)
    rollups.touch_storylines(db)
    rollups.save_events(db, pool.map(_event_columns, _stale_events(db), chunk_size=_GROUPS_AT_ONCE))
    rollups.save_storylines(
        db, pool.map(_storyline_columns, _stale_storylines(db), chunk_size=_GROUPS_AT_ONCE)
    )


def _stale_events(db: sqlite3.Connection) -> Iterator[tuple[int, list[Any]]]:
    """Each one's number, and a row for each of its articles."""
    for numbers in chunked(rollups.stale_events(db), _GROUPS_AT_ONCE):
        rows = rollups.member_rows(db, numbers)
        yield from ((number, list(group)) for number, group in groupby(rows, itemgetter(0)))


def _stale_storylines(db: sqlite3.Connection) -> Iterator[tuple[int, list[Any], int]]:
    """Each one's number, a row for each of its events, and how many sources it has."""
    for number in rollups.stale_storylines(db):
        if rows := groups.event_rows(db, number):
            yield number, rows, rollups.count_sources(db, number)


def _event_columns(event: tuple[int, list[Any]]) -> tuple[object, ...]:
    number, rows = event
    members = [Article(*row[3:]) for row in rows]
    originals = [position for position, row in enumerate(rows) if row[1] is None]
    spread = originals[:: math.ceil(len(originals) / _TITLE_CANDIDATES)]
    days = [member.day for member in members if member.day]
    return (
        event_title([members[position] for position in spread]),
        min(days, default=None),
        max(days, default=None),
        len(members),
        len(members) - len(originals),
        len({member.source.lower() for member in members if member.source}),
        _commonest(member.lang for member in members),
        dump_json(combine_elements(load_elements(rows[position][2]) for position in originals)),
        number,
    )


def _storyline_columns(storyline: tuple[int, list[Any], int]) -> tuple[object, ...]:
    number, rows, sources = storyline
    events = [groups.event_of_row(row) for row in rows]
    elements = combine_elements(event.elements for event in events)
    return (
        storyline_title(events, elements),
        events[0].start,
        max((event.end for event in events if event.end), default=None),
        _resumed_day(events),
        len(events),
        sum(event.articles for event in events),
        sources,
        _commonest(event.lang for event in events),
        _rank(events),
        dump_json(elements),
        number,
    )


def _resumed_day(events: Sequence[Event]) -> str | None:
    """The last day on which the storyline came back from being dormant."""
    resumed, covered_to = None, math.inf
    for event in events:
        if event.start and event.end:
            if _ordinal(event.start) - covered_to > groups.DORMANT_AFTER_DAYS:
                resumed = event.start
            end = _ordinal(event.end)
            covered_to = end if covered_to == math.inf else max(covered_to, end)
    return resumed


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


def _commonest(langs: Iterable[str | None]) -> str | None:
    counts = Counter(langs)
    return max(counts, key=counts.__getitem__)
