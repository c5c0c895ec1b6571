"""The streams that the linker trains on, and the ways in which users might add them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from linking.exports import EXPORTS, UNKNOWN
from linking.lookalikes import Maker
from linking.replay import Run
from linking.streams import WHOLE, Stream
from newsloom.grouping.profiles import USAGE_BITS, Profiles
from newsloom.grouping.vectors.search_names import ONE_AFFAIR
from newsloom.grouping.vectors.views import NAME_KINDS


class Say(NamedTuple):
    """How much a stream counts at each level."""

    events: float
    storylines: float


STREAMS = {
    "allsides": Say(2, 0),
    "allsides_snippets": Say(1, 0),
    "gva": Say(0.5, 3),
    "dtels": Say(0.4, 2),
    "eventmonitor": Say(0, 0.3),
    "eventmonitor.later": Say(0.3, 0),
    "breaking": Say(1.2, 0.1),
    "reuters_dense": Say(1.2, 1.2),
    "reuters.2011-08": Say(0.7, 0.7),
    "reuters.2013-02": Say(0.7, 0.7),
    "reuters.2012-10": Say(0.7, 0.7),
    "xinwenlianbo_dense": Say(1.2, 1),
    "xinwenlianbo.2023-04": Say(0.7, 0.7),
    "xinwenlianbo.2024-05": Say(0.7, 0.7),
    "xinwenlianbo.2024-09": Say(0.7, 0.7),
    "reuters.exports": Say(0.6, 2.5),
    "outlets.exports": Say(0.3, 1),
    "xinwenlianbo.exports": Say(0.2, 1.2),
    "reuters.long": Say(15, 8),
    "xinwenlianbo.long": Say(15, 6),
}
# What a missed merge costs against a wrong one, where that is not 1. F1 gains most from whichever
# of precision and recall lags: recall among large groups, precision among lone items.
MISS_COSTS = {
    ("breaking", "events"): 1.4,
    ("dtels", "storylines"): 2.2,
    **{(name, "events"): 0.55 for name in STREAMS if name.startswith("xinwenlianbo")},
}
LONGEST_SLICE = 1400
LOOKALIKE_CASES = 24
TWIN_CASES = 12
FEED_CASES = 10
SEARCH_CASES = 8
AFFAIR_CASES = 6
HANDFUL_CASES = 30
ONE_AFFAIR_FROM = (0, 0.07, ONE_AFFAIR, ONE_AFFAIR, ONE_AFFAIR, 0.16)


def is_slice(name: str) -> bool:
    """Whether this is part of a stream, with every article in it labelled."""
    return "." in name and not name.endswith((WHOLE, EXPORTS))


def runs(stream: Stream, random: np.random.Generator) -> Iterator[tuple[float, Run]]:
    """Replays of one stream, each with its share of the stream's say."""
    for share, run in _runs(stream, random):
        # An export can pass for one affair, and the reverse: the judges must not count on either.
        yield share, replace(run, one_affair=random.choice(ONE_AFFAIR_FROM))


def _runs(stream: Stream, random: np.random.Generator) -> Iterator[tuple[float, Run]]:
    rows = np.arange(len(stream.ids))

    def some(size: int = LONGEST_SLICE) -> np.ndarray:
        start = random.integers(max(1, len(rows) - size))
        return rows[start : start + size]

    def toss() -> bool:
        return bool(random.integers(2))

    def thinned() -> np.ndarray:
        kept = (
            random.random(len(rows)) < 0.6
            if len(rows) < 2000
            else stream.fold == random.integers(4)
        )
        return rows[kept]

    if stream.name.endswith(EXPORTS):
        yield from _exports(stream, random)
        return
    yield 1.0, Run(stream, [rows])
    if stream.is_whole:
        yield 0.2, Run(stream, np.array_split(some(5000), 6))
        yield 0.2, Run(stream, [rows[::5]], sourced=False)
        yield 1.0, Run(stream, [some(8000)], "headline")
        return
    yield 0.4, Run(stream, [thinned()], sourced=False)
    yield 0.6, Run(stream, np.array_split(some(), random.integers(6, 16)))
    yield 0.2, Run(stream, np.array_split(some(), 5)[::-1])
    for size in (6, 20, 20, 50, 150):
        yield size / 1000, Run(stream, [some(size)], sourced=toss())
    yield from _invented(stream, random)
    for _ in range(HANDFUL_CASES):
        labels = stream.labels(random.choice(("events", "storylines")))
        labels = np.maximum(stream.event, stream.storyline) if labels.max() == UNKNOWN else labels
        near = some(int(random.choice((40, 400))))
        yield 0.012, _handful(stream, near, labels[near], random)
    for chosen in _searches(stream, random):
        yield min(len(chosen), 50) / 1000, Run(stream, [chosen], _form(random), sourced=toss())
    for chosen in _affairs(stream, random):
        # Headlines that share only a name pass for an export, and would teach joining on nothing.
        form = str(random.choice(("full", "snippet")))
        yield min(len(chosen), 50) / 1000, Run(stream, [chosen], form, sourced=toss())
    for size in (12, 40, 150):
        yield size / 1000, Run(stream, [some(size)], _form(random), sourced=toss(), tagged=False)
    yield 0.2, Run(stream, [some()], "snippet", sourced=toss())
    yield 0.1, Run(stream, [some(400)], "untitled", sourced=False)
    yield 0.1, Run(stream, [some(int(random.choice((30, 100, 300))))], dated=False, sourced=toss())
    yield 1.0, Run(stream, [some(3000)], "headline")
    yield 0.3, Run(stream, np.array_split(some(400), 3), "headline", sourced=False)
    yield 0.3, Run(stream, [some(500)], "mixed")
    yield 0.05, Run(stream, [some(30)], "headline", sourced=False)
    yield (
        0.1,
        Run(
            stream,
            [some(int(random.choice((30, 100, 300))))],
            "headline",
            dated=False,
            sourced=toss(),
        ),
    )


def _form(random: np.random.Generator) -> str:
    return str(random.choice(("full", "full", "snippet", "headline", "headline")))


def _handful(
    stream: Stream, rows: np.ndarray, labels: np.ndarray, random: np.random.Generator
) -> Run:
    """Two or three reports on each of a few things, as in a first try.

    A short slice seldom holds a true pair, and alone would teach that small archives have none.
    """
    known = np.unique(random.choice(labels, random.integers(1, 6)))
    sizes = np.where(known == UNKNOWN, 0, random.integers(2, 4, len(known)))
    told = [random.permutation(rows[labels == k])[:n] for k, n in zip(known, sizes, strict=True)]
    chosen = np.unique(np.concatenate([*told, random.choice(rows, random.integers(1, 4))]))
    form = random.choice(("full", "snippet", "snippet", "snippet", "headline"))
    return Run(stream, [chosen], str(form), sourced=random.random() < 0.5)


def _invented(stream: Stream, random: np.random.Generator) -> Iterator[tuple[float, Run]]:
    maker, is_wire = Maker(stream, random), stream.name.startswith(("reuters", "xinwenlianbo"))
    if is_wire:
        yield from ((0.012, maker.run(case)) for case in range(LOOKALIKE_CASES))
    if is_wire or stream.name.startswith("allsides"):
        yield from ((0.015, maker.feed()) for _ in range(FEED_CASES))
        yield from ((0.02, maker.namesakes()) for _ in range(FEED_CASES // 2))
    if is_wire or stream.name == "dtels":
        yield from ((0.008, maker.twins()) for _ in range(TWIN_CASES * (1 if is_wire else 4)))


def _exports(stream: Stream, random: np.random.Generator) -> Iterator[tuple[float, Run]]:
    """Each export alone, whole and thinned, and a few in one archive."""
    exports = [export.rows for export in stream.exports.values()]
    share = 1 / len(exports)
    for rows, storylines in stream.exports.values():
        for _ in range(HANDFUL_CASES // 6):
            yield 0.15 * share, _handful(stream, rows, storylines, random)
        yield share, Run(stream, [rows], sourced=random.random() < 0.7)
        yield share, Run(stream, [rows], "headline", sourced=random.random() < 0.5)
        yield 0.4 * share, Run(stream, [rows], "snippet", sourced=random.random() < 0.5)
        yield 0.6 * share, Run(stream, np.array_split(rows, 4), _form(random))
        yield share, Run(stream, np.array_split(rows, 9)[:: random.choice((1, -1))])
        for size in (6, 12, 12, 20, 30):
            near = rows[random.integers(len(rows) // 2) :][: size * random.choice((2, 5, 20))]
            few = np.sort(random.permutation(near)[:size])
            sourced, tagged = random.random(2) < 0.5
            yield 0.3 * share, Run(stream, [few], _form(random), sourced=sourced, tagged=tagged)
    for three in np.array_split(random.permutation(len(exports)), len(exports) // 3):
        rows = np.unique(np.concatenate([exports[each] for each in three]))
        yield share, Run(stream, [rows], _form(random))


def _searches(stream: Stream, random: np.random.Generator) -> Iterator[np.ndarray]:
    """The articles that have some common name in their title or lead."""
    entries, bounds = Profiles.of(stream.profiles["snippet"])
    terms, rows = entries >> USAGE_BITS, np.arange(len(stream.ids)).repeat(np.diff(bounds))
    is_name = np.isin(entries >> 7 & 7, NAME_KINDS)
    names, counts = np.unique(terms[is_name], return_counts=True)
    names, weights = names[counts >= 6], np.sqrt(counts[counts >= 6])
    for name in random.choice(names, SEARCH_CASES, p=weights / weights.sum()):
        found = rows[terms == name]
        yield found[random.integers(max(1, len(found) - 200)) :][:200]


def _affairs(stream: Stream, random: np.random.Generator) -> Iterator[np.ndarray]:
    """Clippings on one affair. They too share their names, and yet belong together."""
    labels = stream.storyline if (stream.storyline != UNKNOWN).any() else stream.event
    sizes = np.bincount(labels)
    weights = np.sqrt(sizes) * (sizes > 2)
    for label in random.choice(len(sizes), AFFAIR_CASES, p=weights / weights.sum()):
        rows = random.permutation(np.flatnonzero(labels == label))
        yield np.sort(rows[: random.choice((4, 10, 30, 150))])
