"""Compare dates that differ in precision, in zone, or in how they were read."""

from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache

_DAY, _CLOCK = len("2025-03-04"), len("2025-03-04T09:00:00")


def order(first: str | None, second: str | None) -> int:
    """1 if the first is surely later, -1 if surely earlier, and 0 if they may be the same."""
    if not first or not second:
        return 0
    if "T" not in first or "T" not in second:
        return (first[:_DAY] > second[:_DAY]) - (first[:_DAY] < second[:_DAY])
    apart = _seconds_between(first, second)
    return (apart > 0) - (apart < 0)


def hours_apart(first: str | None, second: str | None) -> float:
    """Zero if either is missing. Beside a bare day, only days count."""
    if not first or not second:
        return 0
    if "T" not in first or "T" not in second:
        return 24 * days_apart(first, second)
    return abs(_seconds_between(first, second)) / 3600


def days_apart(first: str | None, second: str | None) -> int:
    return abs((_day(first) - _day(second)).days) if first and second else 0


def same_but_for_zone(first: str | None, second: str | None) -> bool:
    """The same moment, or the same time on the clock."""
    return hours_apart(first, second) == 0 or (first or "")[:_CLOCK] == (second or "")[:_CLOCK]


def same_but_for_order(first: str | None, second: str | None) -> bool:
    """The same digits read in another order, as 4 March and 3 April are."""
    if not first or not second or first[_DAY:_CLOCK] != second[_DAY:_CLOCK]:
        return False
    return second[:_DAY] in _reorderings(_day(first))


@lru_cache(maxsize=64)
def days_it_could_be(given: str | None) -> frozenset[str]:
    """The days that another zone or order could have made of this date; none for no date."""
    if not given:
        return frozenset()
    day = _day(given)
    days = _reorderings(day)
    for step in (0, -1, 1):
        with suppress(OverflowError):
            days.add((day + timedelta(step)).isoformat())
    return frozenset(days)


def says_less(first: str, second: str) -> bool:
    """Whether the first is the second without its time of day, or without its zone."""
    return first != second and second.startswith(first)


def _day(given: str) -> date:
    return date.fromisoformat(given[:_DAY])


def _seconds_between(first: str, second: str) -> float:
    """A time without a zone is taken to be in the other's."""
    one, other = datetime.fromisoformat(first), datetime.fromisoformat(second)
    if not one.tzinfo or not other.tzinfo:
        one, other = one.replace(tzinfo=None), other.replace(tzinfo=None)
    return (one - other).total_seconds()


def _reorderings(day: date) -> set[str]:
    century, year, month, number = day.year // 100 * 100, day.year % 100, day.month, day.day
    days = set()
    # Day and month swapped; and, with a year of two digits, year first against year last.
    for y, m, d in (
        (year, number, month),
        (number, month, year),
        (number, year, month),
        (month, number, year),
    ):
        with suppress(ValueError):
            days.add(date(century + y, m, d).isoformat())
    return days - {day.isoformat()}
