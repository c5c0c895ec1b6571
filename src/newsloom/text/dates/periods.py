"""Calendar arithmetic that the languages share. What cannot be placed is `None`."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

Period = tuple[date, date] | None
Tense = Literal["past", "future", "unknown"]
Unit = Literal["day", "week", "month", "year"]

RECENT_DAYS = 45
"""A date this near to the day of writing needs no year to be understood."""
CARRY_REACH = 150
"""For how many characters a date lends its year, or its month, to the next."""


@dataclass(frozen=True, slots=True)
class DateMention:
    """A date's place in a text, and the first and last day that it can mean."""

    start: int
    end: int
    first: date | None
    """Equal to `last` for a single day. Both are None if the date cannot be resolved."""
    last: date | None
    relative: bool
    """Whether it counts from another day ("Tuesday", "last March") rather than naming one."""
    tense: Tense = "unknown"
    """Whether it was past or still to come when the text was written."""

    @property
    def planned(self) -> bool:
        """Whether the text looks ahead to it: a plan, a deadline or a forecast."""
        return self.tense == "future"


def mention(
    start: int, end: int, period: Period, tense: Tense = "unknown", *, relative: bool
) -> DateMention:
    first, last = period or (None, None)
    return DateMention(start, end, first, last, relative, tense)


def named(year: int, month: int | None = None, day: int | None = None) -> Period:
    """A year, a month or a day of the calendar."""
    try:
        if month is None:
            return date(year, 1, 1), date(year, 12, 31)
        if day is None:
            return date(year, month, 1), date(year, month, monthrange(year, month)[1])
        return date(year, month, day), date(year, month, day)
    except ValueError:
        return None


def through(period: Period, last_day: int | None) -> Period:
    """A day stretched to a later one of the same month, as in "March 4-6"."""
    if not period or last_day is None:
        return period
    end = named(period[0].year, period[0].month, last_day)
    return (period[0], end[1]) if end and end[1] > period[0] else period


def shifted(today: date | None, unit: Unit, count: int) -> Period:
    """The whole day, week, month or year that lies `count` of them after today's."""
    if today is None:
        return None
    if unit == "year":
        return named(today.year + count)
    if unit == "month":
        year, month = divmod(today.year * 12 + today.month - 1 + count, 12)
        return named(year, month + 1)
    if unit == "week":
        monday = today + timedelta(7 * count - today.weekday())
        return monday, monday + timedelta(6)
    return today + timedelta(count), today + timedelta(count)


def weekday_in_week(today: date | None, weekday: int, weeks: int) -> Period:
    """That weekday (Monday is 0) of this week, or of the one `weeks` later."""
    return shifted(today, "day", 7 * weeks + weekday - today.weekday()) if today else None


def nearest_weekday(
    today: date | None, weekday: int, tense: Tense, *, strict: bool = False
) -> Period:
    """The coming such weekday if the tense is future, else the latest. `strict` rules out today."""
    if today is None:
        return None
    direction = 1 if tense == "future" else -1
    distance = direction * (weekday - today.weekday()) % 7
    return shifted(today, "day", direction * (distance or 7 * strict))
