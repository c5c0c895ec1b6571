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

# How many days ahead a date without a year, or without a month, may lie.
_AHEAD_IN_YEAR: dict[Tense, int] = {"past": 50, "unknown": 120, "future": 320}
_AHEAD_IN_MONTH: dict[Tense, int] = {"past": 1, "unknown": 6, "future": 24}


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


def mention(start: int, end: int, period: Period, *, relative: bool) -> DateMention:
    first, last = period or (None, None)
    return DateMention(start, end, first, last, relative)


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


def in_likely_year(
    today: date | None, month: int, day: int | None, tense: Tense, told_of: date | None = None
) -> Period:
    """A month, or a day of it, whose year was left out.

    `told_of` is a date just before it in the text. An account that starts there goes on in that
    year, unless the words also fit a day that is recent or still to come.
    """
    guess = None
    if today:
        years = (named(today.year + offset, month, day) for offset in (1, 0, -1))
        # "In April", said of the past in March, is eleven months back however near April is.
        ahead = 0 if day is None and tense == "past" else _AHEAD_IN_YEAR[tense]
        guess = next((p for p in years if p and (p[0] - today).days <= ahead), None)
    if told_of is None or (
        today and guess and (tense == "future" or abs(today - guess[1]).days <= RECENT_DAYS)
    ):
        return guess
    if month >= told_of.month:
        return named(told_of.year, month, day)
    return named(told_of.year + 1, month, day) if told_of.month - month > 8 else guess


def in_likely_month(today: date | None, day: int, tense: Tense) -> Period:
    """A day whose month was left out."""
    months = (shifted(today, "month", offset) for offset in (1, 0, -1, -2))
    days = (named(month[0].year, month[0].month, day) for month in months if month)
    ahead = _AHEAD_IN_MONTH[tense]
    return next((p for p in days if p and today and (p[0] - today).days <= ahead), None)
