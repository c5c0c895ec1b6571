"""A period's figures, and their change on the period before."""

import calendar
import sqlite3
from dataclasses import dataclass, replace
from datetime import date

from newsloom.archive.reading import selected
from newsloom.days import day_number
from newsloom.store import tallies
from newsloom.store.selection import Selection

Days = tuple[str, str]

_WEEK, _MONTH = 7, 30


@dataclass(frozen=True, slots=True)
class Figures:
    """What the selected articles of some days amount to. Reprints count."""

    since: str | None
    until: str | None
    articles: int
    events: int
    storylines: int
    outlets: int


@dataclass(frozen=True, slots=True)
class Period:
    now: Figures
    before: Figures | None
    """Of as many days, or calendar months, just before. None if the archive begins later."""
    change: float | None
    """In articles: 0.25 is a quarter more. None if there were none before, or little is known."""
    partial: bool = False
    """Whether the archive begins inside the period before, whose figures are then too low."""


def period(db: sqlite3.Connection, selection: Selection) -> Period:
    """Without `since`, it is the last 30 days, or the last seven in a short archive."""
    first, last = tallies.first_day(db), selected.now(db, selection)
    if not first or not last:
        return Period(figures(db, selection), None, None)
    span = day_number(last) - day_number(first) + 1
    since = selection.since or _iso(
        day_number(last) - (_MONTH if span >= 2 * _MONTH else _WEEK) + 1
    )
    # A period that has not ended is set against as many days, and not a whole one.
    until = selection.until if _has_ended(db, selection) else last
    now = figures(db, replace(selection, since=since, until=max(until or last, since)))
    start, end = _days_before(since, now.until or since)
    if end >= since or end < first:
        return Period(now, None, None)
    before = figures(db, replace(selection, since=start, until=end))
    missing, length = day_number(first) - day_number(start), day_number(end) - day_number(start) + 1
    is_known = before.articles and 2 * missing <= length
    change = now.articles / before.articles - 1 if is_known else None
    return Period(now, before, change, partial=missing > 0)


def figures(db: sqlite3.Connection, selection: Selection) -> Figures:
    counts = tallies.totals(db, selection, with_outlets=True)
    return Figures(selection.since, selection.until, **counts)


def _has_ended(db: sqlite3.Connection, selection: Selection) -> bool:
    newest = selected.now(db, replace(selection, until=None))
    return bool(selection.until and newest and selection.until <= newest)


def _days_before(since: str, until: str) -> Days:
    first, last = date.fromisoformat(since), date.fromisoformat(until)
    eve = _iso(first.toordinal() - 1)
    if first.day == 1 and last.day == calendar.monthrange(last.year, last.month)[1]:
        start, end = (12 * day.year + day.month - 1 for day in (first, last))
        year, month = divmod(max(2 * start - end - 1, 12), 12)
        return date(year, month + 1, 1).isoformat(), eve
    return _iso(2 * first.toordinal() - last.toordinal() - 1), eve


def _iso(ordinal: int) -> str:
    return date.fromordinal(max(ordinal, 1)).isoformat()
