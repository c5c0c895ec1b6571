"""Where the marks of a chart go. Places are percentages, so a chart fits any width."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from math import ceil, sqrt

from newsloom.days import latest_plausible_day
from newsloom.models import Event
from newsloom.render.interface import Interface

_MOST_TICKS = 7
_DAY_STEPS = (1, 2, 3, 7, 14)
_MONTH_STEPS = (1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 6000, 24000)
_WIDEST_BAR, _LOWEST_BAR = 6, 4
_MARKS_IN_A_LANE = 80
_SMALLEST_RADIUS, _LARGEST_RADIUS = 2.5, 13.0
_FULL_SIZE_ARTICLES = 8
_EARLY_SHARE_LEFT_OUT = 0.1
_STRAY_SHARE, _STRAY_GAP_DAYS, _STRAY_GAP_SPANS = 0.02, 365, 3


@dataclass(frozen=True, slots=True)
class Axis:
    """Days as ordinals, both ends included."""

    first: int
    last: int

    @classmethod
    def over(cls, days: Iterable[str | None]) -> "Axis | None":
        known = [day for day in days if day]
        return cls(_ordinal(min(known)), _ordinal(max(known))) if known else None

    @property
    def length(self) -> int:
        return self.last - self.first + 1

    def place(self, day: str) -> float:
        return round(100 * (_ordinal(day) - self.first + 0.5) / self.length, 2)

    def ticks(self, words: Interface) -> list[tuple[float, str]]:
        """A few round dates, each with its place and label."""
        for step in _DAY_STEPS:
            if self.length <= step * _MOST_TICKS:
                days = map(_iso, range(self.first + step // 2, self.last + 1, step))
                return [(self.place(day), words.day(day, year=False)) for day in days]
        step = next(step for step in _MONTH_STEPS if self.length <= 30.5 * step * _MOST_TICKS)
        first, last = (date.fromordinal(end) for end in (self.first, self.last))
        months = range(12 * first.year + first.month, 12 * last.year + last.month)
        starts = [date(month // 12, month % 12 + 1, 1) for month in months if month % step == 0]
        return [
            (self.place(str(day)), words.month(day, year=True) if step < 12 else str(day.year))
            for day in starts
        ]


@dataclass(frozen=True, slots=True)
class Mark:
    """Events too close to tell apart are one mark, named after the largest."""

    place: float
    radius: float
    event: Event
    events: int
    articles: int


@dataclass(frozen=True, slots=True)
class Lane:
    start: float
    """0 if it began before the axis does."""
    end: float
    marks: tuple[Mark, ...]


@dataclass(frozen=True, slots=True)
class Bar:
    left: float
    width: float
    height: float
    first: str
    last: str
    articles: int


def shared_axis(lanes: Sequence[Sequence[Event]], now: str | None) -> Axis | None:
    """An axis for several storylines. A few early events may fall off it, rather than squash it."""
    weights: defaultdict[str, float] = defaultdict(float)
    for events in lanes:
        for event in events:
            if event.start and now and event.start <= now:
                weights[event.start] += 1 / len(events)
    whole = Axis.over(weights)
    if whole is None:
        return None
    spare = _EARLY_SHARE_LEFT_OUT * sum(weights.values())
    for day in sorted(weights):
        if (spare := spare - weights[day]) < 0:
            break
    trimmed = Axis(_ordinal(day), whole.last)
    return trimmed if 2 * trimmed.length < whole.length and whole.length > 31 else whole


def coverage_axis(coverage: Mapping[str, int]) -> Axis:
    """Dates in the future fall off it, and so do a few stray ones far from the rest."""
    days = sorted(coverage)
    spare = max(1, _STRAY_SHARE * sum(coverage.values()))
    days = [day for day in days if day <= latest_plausible_day()] or days
    while len(days) > 1:
        gap, cut = max(
            (_ordinal(b) - _ordinal(a), at) for at, (a, b) in enumerate(pairwise(days), 1)
        )
        stray, rest = sorted(
            (days[:cut], days[cut:]), key=lambda part: sum(map(coverage.__getitem__, part))
        )
        articles = sum(map(coverage.__getitem__, stray))
        far = gap > max(
            _STRAY_GAP_DAYS, _STRAY_GAP_SPANS * (_ordinal(rest[-1]) - _ordinal(rest[0]))
        )
        if not far or articles > spare or sum(map(coverage.__getitem__, rest)) <= 2 * articles:
            break
        days, spare = rest, spare - articles
    return Axis(_ordinal(days[0]), _ordinal(days[-1]))


def off_axis(coverage: Mapping[str, int], axis: Axis) -> dict[str, int]:
    return {day: n for day, n in coverage.items() if not axis.first <= _ordinal(day) <= axis.last}


def lay_lanes(lanes: Sequence[Sequence[Event]], axis: Axis) -> list[Lane | None]:
    """A mark's area follows its articles, on one scale for all lanes. Undated lanes are None."""
    crowds = [_crowds(events, axis) for events in lanes]
    sizes = (sum(event.articles for event in crowd) for lane in crowds for crowd in lane)
    most = max([_FULL_SIZE_ARTICLES, *sizes])
    laid: list[Lane | None] = []
    for events, lane in zip(lanes, crowds, strict=True):
        places = [min(max(axis.place(event.start), 0), 100) for event in events if event.start]
        marks = sorted((_mark(crowd, axis, most) for crowd in lane), key=lambda mark: -mark.radius)
        laid.append(Lane(min(places), max(places), tuple(marks)) if places else None)
    return laid


def lay_bars(coverage: Mapping[str, int], axis: Axis, most_bars: int) -> list[Bar]:
    """Articles in equal runs of days. Runs with none have no bar."""
    run = ceil(axis.length / most_bars)
    counts: Counter[int] = Counter()
    for day, articles in coverage.items():
        if axis.first <= (ordinal := _ordinal(day)) <= axis.last:
            counts[(ordinal - axis.first) // run] += articles
    bars, tallest = [], max(counts.values(), default=1)
    slot = 100 / ceil(axis.length / run)
    width = round(min(0.8 * slot, _WIDEST_BAR), 2)
    for index, articles in sorted(counts.items()):
        first = axis.first + index * run
        last = min(first + run - 1, axis.last)
        left = round((index + 0.5) * slot - width / 2, 2)
        height = round(max(100 * articles / tallest, _LOWEST_BAR), 1)
        bars.append(Bar(left, width, height, _iso(first), _iso(last), articles))
    return bars


def event_coverage(events: Iterable[Event]) -> Counter[str]:
    """Articles for each day, counting an event's reports on its first day."""
    coverage: Counter[str] = Counter()
    for event in events:
        if event.start:
            coverage[event.start] += event.articles
    return coverage


def _crowds(events: Sequence[Event], axis: Axis) -> list[list[Event]]:
    slots: defaultdict[int, list[Event]] = defaultdict(list)
    for event in events:
        if event.start and 0 <= (place := axis.place(event.start)) <= 100:
            slots[int(place * _MARKS_IN_A_LANE / 100)].append(event)
    return list(slots.values())


def _mark(crowd: list[Event], axis: Axis, most: int) -> Mark:
    largest = max(crowd, key=lambda event: event.articles)
    articles = sum(event.articles for event in crowd)
    radius = max(_SMALLEST_RADIUS, _LARGEST_RADIUS * sqrt(articles / most))
    return Mark(axis.place(largest.start or ""), round(radius, 1), largest, len(crowd), articles)


def _ordinal(day: str) -> int:
    return date.fromisoformat(day).toordinal()


def _iso(ordinal: int) -> str:
    return date.fromordinal(ordinal).isoformat()
