from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsloom.models import Elements, Event
from newsloom.render.charts import Axis, coverage_axis, lay_bars, lay_lanes, off_axis, shared_axis
from newsloom.render.entrances import leading_names
from newsloom.render.interface import interface
from newsloom.render.quoting import marked_lines

seeded = settings(derandomize=True, deadline=None)
days = (st.dates() | st.dates(date(2024, 11, 1), date(2025, 6, 1))).map(date.isoformat)


def event(day, articles=1, persons=()):
    return Event(f"e{day}", "", "s1", day, day, articles, 0, 1, "en", Elements(persons=persons))


@seeded
@given(st.dictionaries(days, st.integers(1, 500), min_size=1))
def test_bars_hold_every_article_and_stay_inside_the_chart(coverage):
    bars = lay_bars(coverage, Axis.over(coverage), 40)
    assert len(bars) <= 40
    assert sum(bar.articles for bar in bars) == sum(coverage.values())
    assert all(0 < bar.left < bar.left + bar.width < 100 and bar.height <= 100 for bar in bars)


@seeded
@given(days, days)
def test_any_period_has_a_few_ticks_inside_it(one, other):
    places = [place for place, _ in Axis.over([one, other]).ticks(interface("en"))]
    assert 1 <= len(places) <= 8
    assert places == sorted(places)
    assert all(0 <= place <= 100 for place in places)


def test_a_marks_area_follows_its_articles():
    events = [event("2025-01-01", 40), event("2025-02-01", 10)]
    (lane,) = lay_lanes([events], Axis.over(each.start for each in events))
    large, small = lane.marks
    assert large.radius == 2 * small.radius


def test_one_stray_date_does_not_squash_the_lanes():
    lane = [event("1970-01-01"), *(event(f"2025-03-{day}") for day in range(10, 30))]
    assert shared_axis([[*lane, event("2999-01-01")]], now="2025-03-29").length <= 20


@pytest.mark.parametrize("strays", [["2099-01-01"], ["1970-01-01"], ["1999-01-01", "2099-01-01"]])
def test_stray_dates_fall_off_the_coverage_chart_and_are_counted(strays):
    coverage = {f"2025-03-{day}": 3 for day in range(10, 30)} | dict.fromkeys(strays, 1)
    axis = coverage_axis(coverage)
    assert (axis.length, list(off_axis(coverage, axis))) == (20, strays)


def test_an_affair_that_wakes_years_later_keeps_both_ends():
    coverage = {"2019-03-04": 9, "2019-03-05": 4, "2025-03-04": 6}
    assert off_axis(coverage, coverage_axis(coverage)) == {}


@seeded
@given(st.dictionaries(days, st.integers(1, 500), min_size=1))
def test_any_coverage_has_a_bar_and_every_article_is_drawn_or_counted(coverage):
    axis = coverage_axis(coverage)
    drawn = sum(bar.articles for bar in lay_bars(coverage, axis, 40))
    assert 0 < drawn == sum(coverage.values()) - sum(off_axis(coverage, axis).values())


def test_names_are_listed_as_they_enter_and_their_spellings_are_one_name():
    events = [
        event("2025-01-01", 1, ("陈东",)),
        event("2025-01-02", 1, ("Pellow",)),
        event("2025-01-03", 9, ("Ada Rooke", "Gwen Pellow")),
        event("2025-01-04", 1, ("Rooke", "陳東")),
    ]
    entrances = [
        (each.name, each.events[0].start, len(each.events)) for each in leading_names(events)
    ]
    assert entrances == [
        ("陈东", "2025-01-01", 2),
        ("Gwen Pellow", "2025-01-02", 2),
        ("Ada Rooke", "2025-01-03", 2),
    ]


@seeded
@given(st.text("ab台 \n"), st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30)), max_size=4))
def test_marking_loses_no_words_and_marks_just_the_spans(text, spans):
    pieces = [piece for line in marked_lines(text, spans) for piece in line]
    shown = [(c, piece.span is not None) for piece in pieces for c in piece.text if c.strip()]
    inside = [any(start <= at < end for start, end in spans) for at in range(len(text))]
    assert shown == [pair for pair in zip(text, inside, strict=True) if pair[0].strip()]
