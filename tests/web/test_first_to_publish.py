from itertools import permutations

import pytest

from newsloom.archive.reading.precedence import first_to_publish
from newsloom.models import Article


def first(*dates):
    """The same in any order."""
    found = (first_to_publish([Article(date=d) for d in each]) for each in permutations(dates))
    (date,) = {report and report.date for report in found}
    return date


@pytest.mark.parametrize(
    "dates",
    [
        ("2025-03-05T23:00:00-08:00", "2025-03-06"),
        ("2025-03-05T09:00:00+08:00", "2025-03-05T14:00:00"),
        ("2025-03-05T09:00:00", "2025-03-05T18:00:00+00:00"),
        ("2025-03-05", "2025-03-06T08:00:00+08:00"),
        ("2025-03-05", "2025-03-05T09:00:00"),
        ("2025-03-05T09:00:00+01:00", "2025-03-05T08:00:00+00:00"),
        (
            "2025-03-05T01:00:00+00:00",
            "2025-03-05T02:00:00+00:00",
            "2025-03-05T23:00:00-08:00",
            "2025-03-05",
        ),
        ("2025-03-05", "2025-03-07", None),
        ("2025-03-05",),
    ],
)
def test_no_one_is_first_unless_the_dates_prove_it(dates):
    assert first(*dates) is None


@pytest.mark.parametrize(
    "dates",
    [
        ("2025-03-06T07:00:00+08:00", "2025-03-05T23:30:00+00:00"),
        ("2025-03-05T09:00:00", "2025-03-05T09:05:00", "2025-03-06"),
        ("2025-03-05", "2025-03-06", "2025-03-06"),
        ("2025-03-05T23:00:00-08:00", "2025-03-08"),
        ("2025-03-05", "2025-03-07T08:00:00+08:00"),
    ],
)
def test_a_report_that_is_earlier_on_any_clock_is_first(dates):
    assert first(*dates) == dates[0]
