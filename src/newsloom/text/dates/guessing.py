"""Place a date that leaves out its week, month or year.

Each day that it could mean is weighed by how often news looks that far back or ahead, and by the
tense of the words around it. `training/train_tense.py` counts the distances.
"""

from bisect import bisect_right
from datetime import date
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Literal, NamedTuple

import orjson

from newsloom.text.dates import periods
from newsloom.text.dates.periods import Period, Tense

DISTANCES_FILE = Path(__file__).with_name("distances.json")

Form = Literal["weekday", "day", "day and month", "month"]
_STEPS: dict[Form, tuple[int, ...]] = {
    "weekday": (0, 1, 2, 3, 4, 5, 6, 7),
    "day": (0, 1, 2, 3, 5, 8, 15, 23, 32),
    "day and month": (0, 1, 3, 8, 22, 61, 121, 183, 245, 305, 345, 366),
    "month": (0, 1, 32, 62, 123, 184, 245, 306, 366),
}
"""The bounds, in days, of the distances that are counted together."""
# The model is sometimes sure and wrong, and must not carry tomorrow's date back a whole year.
_SUREST = 6.0
PLANNED_ODDS = 1.5
"""News looks back four or five times as often as ahead, which the words must outweigh."""


class Reading(NamedTuple):
    period: Period
    tense: Tense


def candidates(form: Form, today: date, day: int, month: int = 0) -> list[tuple[Reading, str]]:
    """What a date could mean, each with the name of its distance. `day` may be a weekday."""
    if form == "weekday":
        options = [periods.weekday_in_week(today, day, weeks) for weeks in (-1, 0, 1)]
        options = [each for each in options if each and abs((each[0] - today).days) < 7]
    elif form == "day":
        months = (periods.shifted(today, "month", step) for step in (-1, 0, 1))
        options = [periods.named(each[0].year, each[0].month, day) for each in months if each]
    else:
        options = [periods.named(today.year + step, month, day or None) for step in (-1, 0, 1)]
    found: list[tuple[Reading, str]] = []
    placed = [period for period in options if period]
    past = [period for period in placed if period[0] <= today][-1:]
    future = [period for period in placed if period[1] >= today][:1]
    sides: tuple[tuple[Tense, list[tuple[date, date]]], ...] = (("past", past), ("future", future))
    for tense, side in sides:
        for first, last in side:
            days = max((today - last).days, (first - today).days, 0)
            step = _STEPS[form][bisect_right(_STEPS[form][:-1], days) - 1]
            found.append((Reading((first, last), tense), f"{tense} {step}"))
    return found


def widths(form: Form) -> dict[str, int]:
    """How many days each named distance covers. The present month counts for all its days."""
    return {
        f"{tense} {low}": 30 if form == "month" and not low else high - low
        for tense in ("past", "future")
        for low, high in pairwise(_STEPS[form])
    }


def likeliest(form: Form, today: date | None, odds: float, day: int, month: int = 0) -> Reading:
    """The best of the `candidates`, given the `future_odds` of the words around the date."""
    options = candidates(form, today, day, month) if today else []
    if not options:
        return Reading(None, "future" if odds > PLANNED_ODDS else "past")
    odds = max(-_SUREST, min(_SUREST, odds))
    logs = _distances()[form]
    best, distance = max(options, key=lambda o: logs[o[1]] + odds * (o[0].tense == "future"))
    # A page is updated after its date, or filed from where it is already tomorrow. So "said on
    # Friday", dated Thursday, is seldom of last week, which would be "last Friday".
    if form == "weekday" and distance == "past 6":
        return Reading(periods.shifted(today, "day", 1), "past" if odds < 0 else "future")
    overtaken = form != "month" and distance == "future 1" and odds < -PLANNED_ODDS
    return Reading(best.period, "past") if overtaken else best


def in_likely_year(
    today: date | None, odds: float, month: int, day: int | None, told_of: date | None
) -> Reading:
    """A month, or a day of it, whose year was left out.

    `told_of` is a date just before it in the text. An account that starts there goes on in that
    year, unless the words also fit a day that is recent or still to come.
    """
    guess = likeliest("day and month" if day else "month", today, odds, day or 0, month)
    if told_of is None or (
        today
        and guess.period
        and (odds > PLANNED_ODDS or abs(today - guess.period[1]).days <= periods.RECENT_DAYS)
    ):
        return guess
    if month < told_of.month <= month + 8:
        return guess
    return Reading(periods.named(told_of.year + (month < told_of.month), month, day), "unknown")


@cache
def _distances() -> dict[str, dict[str, float]]:
    logs: dict[str, dict[str, float]] = orjson.loads(DISTANCES_FILE.read_bytes())
    return logs
