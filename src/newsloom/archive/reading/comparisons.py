"""The coverage of several names or searches, side by side."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import sqrt
from statistics import median
from typing import Literal, get_args

from newsloom.archive.names.finding import find_name
from newsloom.archive.names.results import UnknownNameError
from newsloom.archive.reading import periods, selected
from newsloom.archive.reading.periods import Period
from newsloom.archive.reading.subjects import name_in, without_passing
from newsloom.days import Step, day_number, steps_between
from newsloom.errors import InputError
from newsloom.models import Event
from newsloom.store import found, groups, tallies
from newsloom.store.ids import Key
from newsloom.store.selection import Selection
from newsloom.text.search.grammar import parse

Basis = Literal["about", "mentions", "query"]

_MOST_SUBJECTS = 6
_MOST_PEAKS = 3
_MOST_STEPS = {"day": 45, "week": 60 * 7, "month": 120 * 31, "year": 4_000_000}
"""The longest span, in days, for which each step is the default."""
_MOST_POINTS = 4000


@dataclass(frozen=True, slots=True)
class Point:
    """One subject in one day, week, month or year."""

    since: str
    until: str
    articles: int
    events: int
    outlets: int
    share: float | None
    """Of all the subjects' articles in these days."""


@dataclass(frozen=True, slots=True)
class Peak:
    since: str
    until: str
    articles: int
    event: Event
    """The most widely covered event of those days, as the subject's articles tell it."""


@dataclass(frozen=True, slots=True)
class Subject:
    name: str
    articles: int
    events: int
    storylines: int
    outlets: int
    share: float | None
    """Share of voice: its part of all the subjects' articles. One on two subjects counts twice."""
    period: Period
    """The period beside the one before; without `since`, the last days beside those before."""
    series: tuple[Point, ...]
    peaks: tuple[Peak, ...]
    """In date order."""


@dataclass(frozen=True, slots=True)
class Comparison:
    by: Basis
    since: str | None
    until: str | None
    step: Step
    subjects: tuple[Subject, ...]


def compare(
    db: sqlite3.Connection,
    selection: Selection,
    subjects: Sequence[str],
    *,
    by: Basis | None,
    step: Step | None,
) -> Comparison:
    if not 1 <= len(subjects) <= _MOST_SUBJECTS:
        raise InputError(f"give one to {_MOST_SUBJECTS} names or searches to compare")
    for given, choices in ((by, get_args(Basis)), (step, get_args(Step))):
        if given and given not in choices:
            raise InputError(f"cannot compare by {given!r}: choose from {', '.join(choices)}")
    basis = by or _basis_for(db, subjects)
    parts = dict(_part(db, selection, each, basis, as_typed=bool(by)) for each in subjects)
    if len(parts) < len(subjects):
        raise InputError("two of those are the same name or search")
    coverages = {name: found.coverage(db, part) for name, part in parts.items()}
    newest = selected.now(db, selection) or ""
    days = [day for coverage in coverages.values() for day in coverage if day <= newest]
    since, until = selection.since or min(days, default=None), max(days, default=None)
    until = newest if selection.since and newest >= selection.since else until
    span = day_number(until) - day_number(since) + 1
    step = step or next(each for each in get_args(Step) if span <= _MOST_STEPS[each])
    runs = steps_between(since, until, step) if since and until else []
    if len(runs) > _MOST_POINTS:
        raise InputError(f"that is {len(runs):,} {step}s: choose a longer step or a shorter period")
    counts = {name: tallies.over_time(db, part, runs) for name, part in parts.items()}
    wholes = {name: periods.figures(db, part) for name, part in parts.items()}
    total = sum(whole.articles for whole in wholes.values())
    totals = [sum(each[0] for each in row) for row in zip(*counts.values(), strict=True)]
    changes = {name: periods.period(db, part) for name, part in parts.items()}
    if until and not selection.since and not any(each.now.articles for each in changes.values()):
        # All have left the news, so the change is of their last days in it.
        changes = {
            name: periods.period(db, replace(part, until=until)) for name, part in parts.items()
        }
    compared = []
    for name, part in parts.items():
        series = tuple(
            Point(*run, *each, share=each[0] / among if among else None)
            for run, each, among in zip(runs, counts[name], totals, strict=True)
        )
        whole = wholes[name]
        figures = whole.articles, whole.events, whole.storylines, whole.outlets
        share = whole.articles / total if total else None
        peaks = _peaks(db, part, series)
        compared.append(Subject(name, *figures, share, changes[name], series, peaks))
    return Comparison(basis, since, until, step, tuple(compared))


def _basis_for(db: sqlite3.Connection, subjects: Sequence[str]) -> Basis:
    """All are counted in one way, or their shares would mean nothing."""
    searches = [each for each in subjects if not name_in(db, parse([each]))]
    if not searches:
        return "about"
    if len(searches) < len(subjects):
        # One misspelt name must not turn the others' counts into those of searches.
        for each in searches:
            if not found.count(db, Selection(query=(each,))):
                _refuse_if_misspelt(db, each)
    return "query"


def _refuse_if_misspelt(db: sqlite3.Connection, subject: str) -> None:
    try:
        find_name(db, subject)
    except UnknownNameError as error:
        if error.near:
            raise InputError(f"{error} (to count it all the same, compare by query)") from None


def _part(
    db: sqlite3.Connection, selection: Selection, subject: str, basis: Basis, *, as_typed: bool
) -> tuple[str, Selection]:
    """Its label, and its share of the selection."""
    if basis == "query":
        return subject, selection.narrowed(Selection(query=(subject,)))
    typed = subject if as_typed else name_in(db, parse([subject])) or subject
    named = Selection(about=(typed,)) if basis == "about" else Selection(mentions=(typed,))
    return find_name(db, typed).name, selection.narrowed(named)


def _peaks(db: sqlite3.Connection, part: Selection, series: Sequence[Point]) -> tuple[Peak, ...]:
    """The highest points that stand above their neighbours, and well above the usual level."""
    heights = [point.articles for point in series]
    usual = median(heights or [0])
    padded = [0, *heights, 0]
    tops = [at for at, height in enumerate(heights) if padded[at] < height >= padded[at + 2]]
    tops.sort(key=lambda at: (-heights[at], -at))
    least = max(3, usual + 1.5 * sqrt(usual), max(heights, default=0) / 4)
    peaks: dict[str, Peak] = {}
    for at in [*tops[:1], *(at for at in tops[1:_MOST_PEAKS] if heights[at] >= least)]:
        point = series[at]
        then = replace(part, since=point.since, until=point.until)
        event = _event_behind(db, then)
        peaks.setdefault(event.id, Peak(point.since, point.until, point.articles, event))
    return tuple(sorted(peaks.values(), key=lambda peak: peak.since))


def _event_behind(db: sqlite3.Connection, then: Selection) -> Event:
    """The largest event of the storyline with the most coverage: a peak is often many events."""
    main, _ = without_passing(db, then)
    then = main if found.count(db, main) else then
    (storyline,) = groups.in_order(db, "storylines", then, order="rank", limit=1)
    inside = then.inside(Key("s", storyline))
    return selected.events(db, then, groups.in_order(db, "events", inside, order="size", limit=1))[
        0
    ]
