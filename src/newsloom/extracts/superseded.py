"""Figures that later reports have replaced, so that a summary gives the latest."""

import re
from datetime import UTC, datetime
from typing import NamedTuple

import numpy as np

from newsloom.extracts.figures import figures, tolls
from newsloom.extracts.pool import Pool
from newsloom.text.tokens import fold

_LEAD_RANKS = 3
_SAME_INCIDENT_DAYS = 3
_SAME_STATEMENT_SHARE = 0.6
_RUNNING_TOTAL = re.compile("toll|so far|in all|total|人数|[升增]至|累计|截至|已造成|已致|共造成")
_CORRECTION = re.compile(r"revis|lower|correct|down (?:to|from)|修正|下调|更正|订正|核[实减]")
_OTHER_INCIDENT = re.compile(
    r"\b(?:in|since|of|the|a) (?:19|20)\d\d\b|last (?:year|month)|years? ago"
    r"|(?:each|every|a|this) year"
    r"|去年|每年|曾"
)
_TIMES = ("clock", "age", "ordinal", "count 日", "count 月", "count 年", "count 号")


class _Toll(NamedTuple):
    value: float
    sentence: int


def _names_the_toll(text: str) -> bool:
    return " toll" in text or "人数" in text or "人數" in text


class Revisions:
    """A toll is followed from report to report; other figures only through rewordings."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._replaced: dict[str, set[float]] = {}
        self.latest: dict[str, list[int]] = {}
        """For each toll that changed, the sentences that give its last value."""
        if pool.position[0] != pool.position[-1]:
            for kind, reports in self._toll_reports().items():
                self._follow(kind, reports)

    def is_outdated(self, index: int) -> bool:
        return self._has_old_toll(index) or self._was_restated(index)

    def _toll_reports(self) -> dict[str, list[_Toll]]:
        pool, reports = self._pool, dict[str, list[_Toll]]()
        for index, (text, *_, rank) in enumerate(pool.candidates):
            found = tolls(text) if rank < _LEAD_RANKS or _names_the_toll(text) else {}
            if found and not _OTHER_INCIDENT.search(fold(text)):
                for kind, value in found.items():
                    reports.setdefault(kind, []).append(_Toll(value, index))
        return reports

    def _follow(self, kind: str, reports: list[_Toll]) -> None:
        """Tolls rise unless corrected. A late report that repeats an old toll changes nothing."""
        current, *others = sorted(reports, key=lambda toll: (self._time(toll.sentence), toll.value))
        seen = {current.value}
        for toll in others:
            if toll.value != current.value and self._replaces(toll, current, seen):
                seen.add(toll.value)
                current = toll
        if len(seen) > 1:
            lower = {toll.value for toll in reports if toll.value < current.value}
            self._replaced[kind] = (seen | lower) - {current.value}
            self.latest[kind] = [toll.sentence for toll in reports if toll.value == current.value]

    def _replaces(self, toll: _Toll, current: _Toll, seen: set[float]) -> bool:
        pool = self._pool
        text = fold(pool.texts[toll.sentence])
        if pool.position[toll.sentence] == pool.position[current.sentence]:
            return toll.value > current.value and _RUNNING_TOTAL.search(text) is not None
        if toll.value < current.value:
            later = self._time(toll.sentence) > self._time(current.sentence)
            restated = toll.value not in seen and self._likeness(toll, current) > 0.65
            return later and (restated or _CORRECTION.search(text) is not None)
        if _RUNNING_TOTAL.search(text):
            return _names_the_toll(text) or self._likeness(toll, current) > 0
        return self._likeness(toll, current) > (0.3 if self._are_close(toll, current) else 0.5)

    def _likeness(self, one: _Toll, other: _Toll) -> float:
        first, second = (
            set(self._pool.meanings.of(toll.sentence).tolist()) for toll in (one, other)
        )
        # Any two reports of a toll share a word such as "killed".
        return (len(first & second) - 1) / max(1, min(len(first), len(second)) - 1)

    def _are_close(self, one: _Toll, other: _Toll) -> bool:
        days = self._pool.day
        return bool(abs(days[one.sentence] - days[other.sentence]) <= _SAME_INCIDENT_DAYS)

    def _has_old_toll(self, index: int) -> bool:
        if not self._replaced:
            return False
        stated = tolls(self._pool.texts[index])
        return any(value in self._replaced.get(kind, ()) for kind, value in stated.items())

    def _was_restated(self, index: int) -> bool:
        """Whether a later report says much the same with another figure for the same thing."""
        pool = self._pool
        if not pool.day[index] or not (stated := self._measures(index)):
            return False
        shared = pool.shared(index)
        smaller = np.minimum(pool.meanings.sizes, shared[index])
        alike = (shared >= np.maximum(3, _SAME_STATEMENT_SHARE * smaller)) & (pool.rank >= 0)
        later = [
            (self._time(other), other)
            for other in np.flatnonzero(alike & (pool.day >= pool.day[index])).tolist()
        ]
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
