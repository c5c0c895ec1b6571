"""Figures that later reports have replaced, so that a summary gives the latest."""

import re
from datetime import UTC, date, datetime
from functools import cache
from typing import NamedTuple

import numpy as np

from newsloom.arrays import Bools
from newsloom.extracts.denials import denials_of
from newsloom.extracts.pool import Pool
from newsloom.text.dates import find_dates
from newsloom.text.lexicon import any_of
from newsloom.text.quantities import figures, find_tolls, tolls
from newsloom.text.tokens import fold

_LEAD_RANKS = 3
_SAME_INCIDENT_DAYS = 3
_SAME_STATEMENT_SHARE = 0.6
_HISTORY_DAYS = 60
_LATE_REPORTS = 2
_SAME_INCIDENT_SHARE = 0.3
_TIMES = ("clock", "age", "ordinal", "count 日", "count 月", "count 年", "count 号")


class _Toll(NamedTuple):
    value: float
    sentence: int


@cache
def _words(section: str) -> re.Pattern[str]:
    name = f"revisions.{section}"
    return re.compile(rf"{any_of(name, 'en')}\b|{any_of(name, 'zh')}")


def names_the_toll(text: str) -> bool:
    """Whether it speaks of "the death toll" or the like."""
    return _words("toll").search(text) is not None


class Revisions:
    """A toll is followed from report to report; other figures only through rewordings."""

    def __init__(self, pool: Pool, *, among: Bools | None = None) -> None:
        """`among` has the sentences of one storyline, where the pool holds several."""
        self._pool = pool
        self._among = np.ones(len(pool), np.bool_) if among is None else among
        self._chains: dict[str, list[_Toll]] = {}
        """For each toll, the reports that changed it."""
        self.latest: dict[str, list[int]] = {}
        """For each toll that changed, the sentences that give its last value."""
        if pool.position[0] != pool.position[-1]:
            for kind, reports in self._toll_reports().items():
                self._follow(kind, reports)

    def is_outdated(self, index: int) -> bool:
        """Whether it has an old figure, or makes a claim that is better told by its denial."""
        return self.has_old_figure(index) or self._was_denied(index)

    def has_old_figure(self, index: int) -> bool:
        """Whether it gives a figure that has since changed, or a toll from some other incident."""
        return self._has_old_toll(index) or self._was_restated(index)

    def _toll_reports(self) -> dict[str, list[_Toll]]:
        pool, reports = self._pool, dict[str, list[_Toll]]()
        for index in np.flatnonzero(self._among).tolist():
            text, rank = pool.texts[index], pool.rank[index]
            found = tolls(text) if rank < _LEAD_RANKS or names_the_toll(text) else {}
            if found and not self._is_of_another_time(index):
                for kind, value in found.items():
                    reports.setdefault(kind, []).append(_Toll(value, index))
        return reports

    def _is_of_another_time(self, index: int) -> bool:
        pool, text = self._pool, self._pool.texts[index]
        if any(toll.earlier for toll in find_tolls(text)) or _words("yearly").search(fold(text)):
            return True
        days = pool.day[self._among & (pool.day > 0)]
        if not pool.day[index]:
            return pool.rank[index] > 0 and any(each.first for each in find_dates(text, None))
        ends = [each.last for each in find_dates(text, date.fromordinal(pool.day[index]))]
        return any(end and end.toordinal() < days.min() - _HISTORY_DAYS for end in ends)

    def _follow(self, kind: str, reports: list[_Toll]) -> None:
        """Tolls rise unless corrected. Only several late reports bring an old toll back."""
        first, *others = sorted(reports, key=lambda toll: (self._time(toll.sentence), toll.value))
        chain, voices = [first], dict[float, set[int]]()
        for toll in others:
            current = chain[-1]
            if toll.value == current.value:
                voices.clear()
                continue
            if self._time(toll.sentence) > self._time(current.sentence) and self._are_one(
                toll, current
            ):
                voices.setdefault(toll.value, set()).add(self._pool.voice[toll.sentence])
            seen = {each.value for each in chain}
            if (
                self._replaces(toll, current, seen)
                or len(voices.get(toll.value, ())) > _LATE_REPORTS
            ):
                chain.append(toll)
                voices.clear()
        self._chains[kind] = chain
        if len(chain) > 1:
            self.latest[kind] = [toll.sentence for toll in reports if toll.value == chain[-1].value]

    def _replaces(self, toll: _Toll, current: _Toll, seen: set[float]) -> bool:
        pool = self._pool
        text = fold(pool.texts[toll.sentence])
        if pool.position[toll.sentence] == pool.position[current.sentence]:
            return toll.value > current.value and _words("running").search(text) is not None
        if toll.value < current.value:
            later = self._time(toll.sentence) > self._time(current.sentence)
            restated = toll.value not in seen and self._likeness(toll, current) > 0.65
            return later and (restated or _words("correction").search(text) is not None)
        if _words("running").search(text):
            return names_the_toll(text) or self._likeness(toll, current) > 0
        return self._are_one(toll, current)

    def _likeness(self, one: _Toll, other: _Toll) -> float:
        first, second = (
            set(self._pool.meanings.of(toll.sentence).tolist()) for toll in (one, other)
        )
        # Any two reports of a toll share a word such as "killed".
        return (len(first & second) - 1) / max(1, min(len(first), len(second)) - 1)

    def _are_one(self, one: _Toll, other: _Toll) -> bool:
        """Whether they count one incident's victims. Far apart in time, they must be more alike."""
        days = self._pool.day
        are_close = abs(days[one.sentence] - days[other.sentence]) <= _SAME_INCIDENT_DAYS
        return self._likeness(one, other) > (_SAME_INCIDENT_SHARE if are_close else 0.5)

    def _has_old_toll(self, index: int) -> bool:
        stated = tolls(self._pool.texts[index]) if self._chains else {}
        for kind in stated.keys() & self._chains.keys():
            toll, (*earlier, last) = _Toll(stated[kind], index), self._chains[kind]
            if toll.value != last.value and (
                any(toll.value == each.value or self._are_one(toll, each) for each in earlier)
                or (self._pool.rank[index] > 0 and self._is_of_another_time(index))
            ):
                return True
        return False

    def _was_denied(self, index: int) -> bool:
        """A report falls with its lead. Without dates, it is unknown which came first."""
        pool = self._pool
        if not pool.day[index]:
            return False
        lead = np.flatnonzero((pool.position == pool.position[index]) & (pool.rank == 0)).tolist()
        return any((pool.alone[denials_of(pool, each)] > 0.5).any() for each in {index, *lead})

    def _was_restated(self, index: int) -> bool:
        """Whether a later report says much the same with another figure for the same thing."""
        pool = self._pool
        if not pool.day[index] or not (stated := self._measures(index)):
            return False
        shared = pool.shared(index)
        usual = (pool.meanings.sizes + shared[index]) / 2
        alike = (shared >= np.maximum(3, _SAME_STATEMENT_SHARE * usual)) & (pool.rank >= 0)
        lag = pool.day - pool.day[index]
        alike &= self._among & (lag >= 0) & (lag <= _SAME_INCIDENT_DAYS)
        later = [(self._time(other), other) for other in np.flatnonzero(alike).tolist()]
        for time, other in sorted(later, reverse=True)[:5]:
            given = self._measures(other)
            if time > self._time(index) and (both := stated.keys() & given.keys()):
                return any(stated[measure].isdisjoint(given[measure]) for measure in both)
        return False

    def _measures(self, index: int) -> dict[str, set[float]]:
        text, found = self._pool.texts[index], dict[str, set[float]]()
        casualties = tolls(text).values()
        for measure, value in figures(text):
            if measure != "count" and not measure.startswith(_TIMES) and value not in casualties:
                found.setdefault(measure, set()).add(value)
        return found

    def _time(self, index: int) -> float:
        """Undated reports come first. A time without a zone is compared as if it were UTC."""
        try:
            moment = datetime.fromisoformat(
                self._pool.articles[self._pool.position[index]].date or ""
            )
        except ValueError:
            return -np.inf
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
