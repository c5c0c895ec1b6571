"""Bring the threads of stale storylines up to date."""

import sqlite3
from collections.abc import Iterator, Sequence
from statistics import median
from typing import Any, NamedTuple
from zlib import crc32

from newsloom.grouping.descriptions import telling_events
from newsloom.grouping.threads.division import FEWEST_EVENTS, divide
from newsloom.grouping.threads.naming import MOST_ARTICLES, OPENING_CHARS, thread_titles
from newsloom.grouping.titles.naming import Untitled
from newsloom.grouping.titles.sample import spread
from newsloom.models import Event
from newsloom.store import groups, rollups, threads
from newsloom.store.ids import number_of
from newsloom.store.threads import ThreadRow
from newsloom.text.elements import combine_elements
from newsloom.workers import Workers

_STORYLINES_AT_ONCE = 4


class _Stale(NamedTuple):
    number: int
    event_rows: list[Any]
    former: list[ThreadRow]


class _Divided(NamedTuple):
    number: int
    rows: list[ThreadRow]
    is_redrawn: bool


class _Unnamed(NamedTuple):
    number: int
    title: str
    rows: list[ThreadRow]
    untitled: list[Untitled]


def divisible_storylines(db: sqlite3.Connection) -> list[int]:
    """Ask while they are still stale."""
    return threads.stale_storylines(db, FEWEST_EVENTS)


def refresh_threads(db: sqlite3.Connection, storylines: Sequence[int], pool: Workers) -> None:
    """Their events and their own titles must be up to date. This process only reads and writes."""
    divided = pool.map(_divided, _stale(db, storylines), chunk_size=_STORYLINES_AT_ONCE)
    unnamed = (_unnamed(db, each) for each in divided)
    for number, rows in pool.map(_titled, unnamed, chunk_size=_STORYLINES_AT_ONCE):
        threads.save(db, number, rows)
    if storylines:
        threads.drop_orphans(db)


def _stale(db: sqlite3.Connection, storylines: Sequence[int]) -> Iterator[_Stale]:
    for number in storylines:
        if rows := groups.event_rows(db, number):
            yield _Stale(number, rows, threads.of_storyline(db, number))


def _divided(stale: _Stale) -> _Divided:
    events = [groups.event_of_row(row, named=False) for row in stale.event_rows]
    place = {number_of(event.id): at for at, event in enumerate(events)}
    stamp = crc32(repr([(each.id, each.articles, each.title) for each in events]).encode())
    # Dividing again could improve on the last time, and then an undo would not be exact.
    is_current = bool(stale.former) and all(
        row.stamp == stamp and row.title for row in stale.former
    )
    rows = stale.former if is_current else _redrawn(events, place, stale.former, stamp)
    rows.sort(key=lambda row: (median(map(place.__getitem__, row.events)), row.events))
    told = (telling_events([events[place[each]] for each in row.events]) for row in rows)
    elements = (combine_elements(event.elements for event in each) for each in told)
    described = [row._replace(elements=each) for row, each in zip(rows, elements, strict=True)]
    return _Divided(stale.number, described, not is_current)


def _unnamed(db: sqlite3.Connection, divided: _Divided) -> _Unnamed:
    number, rows, is_redrawn = divided
    rows = [row._replace(sources=threads.count_sources(db, row.events)) for row in rows]
    untitled = [_untitled(db, row) for row in rows if is_redrawn]
    return _Unnamed(number, rollups.automatic_title(db, number) or "", rows, untitled)


def _redrawn(
    events: Sequence[Event], place: dict[int, int], former: Sequence[ThreadRow], stamp: int
) -> list[ThreadRow]:
    numbers = list(place)
    members = [[place[each] for each in row.events if each in place] for row in former]
    rows = []
    for continued, positions in divide(events, members):
        number, title = (None, None) if continued is None else former[continued][:2]
        rows.append(ThreadRow(number, title, [numbers[at] for at in positions], stamp))
    return rows


def _untitled(db: sqlite3.Connection, row: ThreadRow) -> Untitled:
    originals = threads.originals(db, row.events)
    sample = rollups.openings(db, spread(originals, MOST_ARTICLES), OPENING_CHARS)
    return Untitled(sample, row.elements, row.title, len(originals))


def _titled(unnamed: _Unnamed) -> tuple[int, list[ThreadRow]]:
    number, title, rows, untitled = unnamed
    if untitled:
        titles = thread_titles(untitled, title)
        rows = [row._replace(title=each) for row, each in zip(rows, titles, strict=True)]
    return number, rows
