"""Whether a storyline is new, developing, dormant or revived."""

from collections.abc import Iterable
from datetime import date

from newsloom.models import State

# A storyline is dormant after this many silent days, and new or revived for a week.
_DORMANT_AFTER_DAYS = 14
_FRESH_DAYS = 7


def state_on(now: str | None, *, start: str | None, end: str | None, resumed: str | None) -> State:
    """`resumed` is the last day on which it came back from being dormant."""
    if not (now and start and end):
        return "new"
    if _days_from(end, now) > _DORMANT_AFTER_DAYS:
        return "dormant"
    if resumed and _days_from(resumed, now) < _FRESH_DAYS:
        return "revived"
    return "developing" if _days_from(start, now) >= _FRESH_DAYS else "new"


def resumed_day(spans: Iterable[tuple[str, str]]) -> str | None:
    """The last day that ended a dormancy, given each event's first and last day in date order."""
    resumed = covered_to = None
    for first, last in spans:
        if covered_to and _days_from(covered_to, first) > _DORMANT_AFTER_DAYS:
            resumed = first
        covered_to = max(covered_to or last, last)
    return resumed


def _days_from(first: str, last: str) -> int:
    return (date.fromisoformat(last) - date.fromisoformat(first)).days
