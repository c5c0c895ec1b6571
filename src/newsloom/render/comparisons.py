"""A comparison as rows, as words, and as the lines of a chart."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING, Any

from newsloom.render.charts import Axis
from newsloom.render.escaping import markdown_text
from newsloom.render.interface import Interface

if TYPE_CHECKING:
    from newsloom.archive.reading.comparisons import Comparison, Peak, Point, Subject

COLUMNS = (
    *("name", "since", "until", "articles", "events", "outlets", "share", "peak_event"),
    *("peak_title", "total_articles", "total_events", "total_outlets", "total_share"),
    *("latest_articles", "previous_articles", "change"),
)
MEASURES = ("articles", "events", "outlets", "share")

_BLOCKS = " ▁▂▃▄▅▆▇█"
_BASES = {
    "about": "Articles mainly about each name",
    "mentions": "Articles that mention each name",
    "query": "Articles that match each search",
}
_STEPS = {"day": "by day", "week": "by week", "month": "by month", "year": "by year"}


@dataclass(frozen=True, slots=True)
class Dot:
    """Its place is in percent of the chart, from the top left."""

    x: float
    y: float
    point: "Point"
    peak: int | None
    """Its number among all the subjects' peaks."""


@dataclass(frozen=True, slots=True)
class Slab:
    """One subject's share of a column, in the same percentages."""

    x: float
    y: float
    width: float
    height: float
    point: "Point"


@dataclass(frozen=True, slots=True)
class Chart:
    axis: Axis
    levels: list[tuple[float, str]]
    lines: list[list[Dot]]
    slabs: list[list[Slab]]
    """Shares are stacked: a line would bridge the days that have no articles, and so no shares."""


def rows(comparison: "Comparison") -> Iterator[dict[str, Any]]:
    """One for each subject and step. Each repeats the subject's totals, as a pivot table wants."""
    for subject in comparison.subjects:
        period, peaks = subject.period, {peak.since: peak.event for peak in subject.peaks}
        whole = {f"total_{name}": _rounded(getattr(subject, name)) for name in MEASURES} | {
            "name": subject.name,
            "latest_articles": period.now.articles,
            "previous_articles": period.before and period.before.articles,
            "change": _rounded(period.change),
        }
        if not subject.series:
            yield whole
        for point in subject.series:
            own = {name: _rounded(getattr(point, name)) for name in ("since", "until", *MEASURES)}
            event = peaks.get(point.since)
            yield (
                whole
                | own
                | {"peak_event": event and event.id, "peak_title": event and event.title}
            )


def caption(comparison: "Comparison", ui: Interface) -> str:
    days = [ui.days(comparison.since, comparison.until)] if comparison.since else []
    return " · ".join([ui.say(_BASES[comparison.by]), *days, ui.say(_STEPS[comparison.step])])


def change_note(comparison: "Comparison", ui: Interface) -> str:
    """Which days the change is of."""
    period = comparison.subjects[0].period
    if period.before is None:
        return ui.say("No change is given, since the archive does not cover the period before.")
    now, before = (ui.days(each.since, each.until) for each in (period.now, period.before))
    note = ui.say("Change in articles: {now}, against {before}.", now=now, before=before)
    return f"{note} {ui.say('The archive begins within the latter.')}" if period.partial else note


def table(comparison: "Comparison", ui: Interface) -> tuple[list[str], list[list[str]]]:
    """The headings, and a row of cells for each subject."""
    headings = ["", *map(ui.say, ("Articles", "Events", "Outlets", "Share of voice", "Change"))]
    return headings, [
        [
            each.name,
            *(f"{n:,}" for n in (each.articles, each.events, each.outlets)),
            percent(each.share),
            _change(each),
        ]
        for each in comparison.subjects
    ]


def numbered_peaks(comparison: "Comparison") -> list[tuple[int, "Subject", "Peak"]]:
    """All the subjects' peaks in date order, each with its subject's place."""
    peaks = (
        (place, subject, peak)
        for place, subject in enumerate(comparison.subjects)
        for peak in subject.peaks
    )
    return sorted(peaks, key=lambda each: (each[2].since, each[0]))


def markdown(comparison: "Comparison", ui: Interface) -> str:
    headings, cells = table(comparison, ui)
    first, *others = (
        "| " + " | ".join(map(markdown_text, row)) + " |" for row in (headings, *cells)
    )
    peaks = (
        f"{subject.name}, {ui.days(peak.since, peak.until)}, {ui.count(peak.articles, 'article')}:"
        f" {peak.event.title} ({peak.event.id})"
        for _, subject, peak in numbered_peaks(comparison)
    )
    listed = "\n".join(f"- {markdown_text(line)}" for line in peaks)
    parts = [
        f"# {markdown_text(' · '.join(each.name for each in comparison.subjects))}",
        caption(comparison, ui),
        "\n".join([first, "|---|" + "--:|" * (len(headings) - 1), *others]),
        change_note(comparison, ui),
        *([f"## {ui.say('Peaks')}", listed] if listed else []),
    ]
    return "\n\n".join(parts) + "\n"


def sparklines(comparison: "Comparison", width: int) -> list[str]:
    """Each subject's articles in block characters, all on one scale."""
    run = max(1, -(-len(comparison.subjects[0].series) // width))
    heights = [
        [
            sum(p.articles for p in each.series[at : at + run])
            for at in range(0, len(each.series), run)
        ]
        for each in comparison.subjects
    ]
    most = max((height for line in heights for height in line), default=0) or 1
    return ["".join(_BLOCKS[-(-8 * height // most)] for height in line) for line in heights]


def chart(comparison: "Comparison", measure: str) -> Chart | None:
    """None if there is nothing dated to draw."""
    axis = Axis.over([comparison.since, comparison.until])
    every = [getattr(point, measure) or 0 for each in comparison.subjects for point in each.series]
    if axis is None or not any(every):
        return None
    if measure == "share":
        quarters = [(100.0 - share, f"{share}%") for share in range(0, 101, 25)]
        return Chart(axis, quarters, [], _stacked(comparison, axis))
    levels = _levels(max(every))
    peaks = {
        (place, peak.since): n for n, (place, _, peak) in enumerate(numbered_peaks(comparison), 1)
    }
    lines = [
        [
            Dot(
                round((axis.place(point.since) + axis.place(point.until)) / 2, 2),
                round(100 - 100 * getattr(point, measure) / levels[-1], 2),
                point,
                peaks.get((place, point.since)),
            )
            for point in subject.series
        ]
        for place, subject in enumerate(comparison.subjects)
    ]
    return Chart(axis, [(100 - 100 * each / levels[-1], f"{each:,}") for each in levels], lines, [])


def _stacked(comparison: "Comparison", axis: Axis) -> list[list[Slab]]:
    stacks: list[list[Slab]] = [[] for _ in comparison.subjects]
    for points in zip(*(each.series for each in comparison.subjects), strict=True):
        first, last, top = axis.place(points[0].since), axis.place(points[0].until), 100.0
        width = 0.85 * (last - first + 100 / axis.length)
        for stack, point in zip(stacks, points, strict=True):
            if height := 100 * (point.share or 0):
                top -= height
                box = (first + last - width) / 2, top, width, height
                x, y, wide, high = (round(each, 2) for each in box)
                stack.append(Slab(x, y, wide, high, point))
    return stacks


def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.0%}"


def _change(subject: "Subject") -> str:
    period = subject.period
    if period.before is None:
        return "–"
    counts = f"{period.before.articles:,} → {period.now.articles:,}"
    return counts if period.change is None else f"{period.change:+.0%} ({counts})"


def _levels(most: int) -> list[int]:
    """Round numbers from 0, of which the last is the first to reach `most`."""
    steps = (unit * 10**power for power in count() for unit in (1, 2, 5))
    step = next(step for step in steps if 5 * step >= most)
    return list(range(0, most + step, step))


def _rounded(value: object) -> object:
    return round(value, 4) if isinstance(value, float) else value
