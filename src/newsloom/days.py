"""The days that bound a list or a timeline, as users write them."""

import calendar
import re
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Literal

from newsloom.errors import InputError

Day = str | date | None
Step = Literal["day", "week", "month", "year"]

_BACK = re.compile(r"(\d{1,4}) ?(h|hours?|d|days?|w|weeks?|m|months?|y|years?)(?: ago)?")
_DAYS_IN = {"h": 1 / 24, "d": 1, "w": 7, "m": 30, "y": 365}
_NAMED = {"today": "0d", "yesterday": "1d", "今天": "0d", "昨天": "1d"}
_CALENDAR = re.compile(r"(\d{4})(?:[-/.年]?(\d\d?)(?:[-/.月]?(\d\d?))?)?[年月日]?(?:[t ]\d.*)?")


def latest_plausible_day() -> str:
    """Later dates are mistakes or embargoes. Somewhere it is already tomorrow."""
    return (date.today() + timedelta(1)).isoformat()


def newest_day(days: Iterable[str | None]) -> str | None:
    """What "now" is among these days: the last, future ones aside."""
    latest = latest_plausible_day()
    return max((day for day in days if day and day <= latest), default=None)


def day_number(day: str | None) -> int:
    """An ISO day's ordinal, or 0 if there is none."""
    try:
        return date.fromisoformat(day or "").toordinal()
    except ValueError:
        return 0


def day_range(since: Day, until: Day, *, now: str | None) -> tuple[str | None, str | None]:
    """Both bounds as ISO days. `2d` counts back from `now`; a month or a year is taken whole."""
    first, last = _day(since, now, at_end=False), _day(until, now, at_end=True)
    if first and last and first > last:
        raise InputError(f"the range is empty: {first} is after {last}")
    return first, last


def steps_between(since: str, until: str, step: Step) -> list[tuple[str, str]]:
    """The first and last day of each calendar step, cut to these days. Weeks begin on Monday."""
    runs, first, end = [], day_number(since), day_number(until)
    while first <= end:
        day = date.fromordinal(first)
        left = {
            "day": 0,
            "week": 6 - day.weekday(),
            "month": calendar.monthrange(day.year, day.month)[1] - day.day,
            "year": date(day.year, 12, 31).toordinal() - first,
        }
        last = min(first + left[step], end)
        runs.append((day.isoformat(), date.fromordinal(last).isoformat()))
        first = last + 1
    return runs


def _day(written: Day, now: str | None, *, at_end: bool) -> str | None:
    if not written:
        return None
    text = str(written).strip().lower()
    try:
        if back := _BACK.fullmatch(_NAMED.get(text, text)):
            days = round(int(back[1]) * _DAYS_IN[back[2][0]])
            return (
                (date.fromisoformat(now) if now else date.today()) - timedelta(days)
            ).isoformat()
        if parts := _CALENDAR.fullmatch(text):
            year, month = int(parts[1]), int(parts[2] or (12 if at_end else 1))
            day = int(parts[3] or (calendar.monthrange(year, month)[1] if at_end else 1))
            return date(year, month, day).isoformat()
    except (ValueError, OverflowError) as error:
        raise InputError(f"{written!r} is not a date: {error}") from error
    raise InputError(f"cannot read the date {written!r}: write 2025-03-04, or 2d, 3w or 6m back")
