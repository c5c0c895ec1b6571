"""The streams that the linker trains on, and the ways in which users might add them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from linking.lookalikes import Maker
from linking.replay import Run
from linking.streams import Stream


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
    "xinwenlianbo_dense": Say(1.2, 1),
    "xinwenlianbo.2023-04": Say(0.7, 0.7),
    "xinwenlianbo.2024-05": Say(0.7, 0.7),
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
LOOKALIKE_CASES = 45


def runs(stream: Stream, random: np.random.Generator) -> Iterator[tuple[float, Run]]:
    """Replays of one stream, each with its share of the stream's say."""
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

    yield 1.0, Run(stream, [rows])
    if stream.is_whole:
        yield 0.2, Run(stream, np.array_split(some(5000), 6))
        yield 0.2, Run(stream, [rows[::5]], sourced=False)
        yield 1.0, Run(stream, [some(8000)], "headline")
        return
    yield 0.4, Run(stream, [thinned()], sourced=False)
    yield 0.4, Run(stream, np.array_split(some(), 8))
    yield 0.2, Run(stream, np.array_split(some(), 5)[::-1])
    for size in (6, 20, 20, 50, 150):
        yield size / 1000, Run(stream, [some(size)], sourced=toss())
    if stream.name.startswith(("reuters", "xinwenlianbo")):
        maker = Maker(stream, random)
        yield from ((0.012, maker.run(case)) for case in range(LOOKALIKE_CASES))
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
