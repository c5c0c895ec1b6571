"""Who published first, where the dates prove it."""

from collections.abc import Sequence
from datetime import UTC, datetime

from newsloom.models import Article

_HOUR = 3600
_EASTMOST, _WESTMOST = 14 * _HOUR, 12 * _HOUR


def first_to_publish(reports: Sequence[Article]) -> Article | None:
    """The report that is certainly earlier than every other, if there is one."""
    dates = [report.date for report in reports if report.date]
    if len(reports) < 2 or len(dates) < len(reports):
        return None
    for at, date in enumerate(dates):
        if all(other == at or _is_before(date, dates[other]) for other in range(len(dates))):
            return reports[at]
    return None


def _is_before(one: str, other: str) -> bool:
    """Dates without zones share a clock. Beside one with a zone, theirs could be any clock."""
    (_, latest, one_zoned), (earliest, _, other_zoned) = _interval(one), _interval(other)
    if one_zoned and not other_zoned:
        earliest -= _EASTMOST
    if other_zoned and not one_zoned:
        latest += _WESTMOST
    return latest < earliest


def _interval(date: str) -> tuple[float, float, bool]:
    """The first and last second that it may mean, and whether it names its zone."""
    moment = datetime.fromisoformat(date)
    start = (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
    return start, start if "T" in date else start + 24 * _HOUR - 1, moment.tzinfo is not None
