"""The labels that are kept for scoring alone, and the scores on them."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from linking.exports import EXPORTS, UNKNOWN
from linking.replay import Run, replay
from linking.streams import Stream, load_stream, read_labels
from newsloom.grouping.linking.linker import Linker
from newsloom.metrics.clustering import b_cubed

SLICES = ("reuters.2013-06", "xinwenlianbo.2025-03")
SEARCHES = {
    "reuters": ("JPMorgan", "India", "Airbus", "Goldman"),
    "outlets": ("Sessions", "Texas", "China"),
    "xinwenlianbo": ("台风", "习近平", "韩国", "美国"),
}
DOZEN = 12


def without_held_out(stream: Stream) -> Stream:
    """The stream with no label on any article that is scored."""
    searches = SEARCHES.get(stream.source, ())
    if not stream.exports:
        return stream
    hidden = np.isin(stream.ids, [article for name in SLICES for article in read_labels(name)])
    for name in searches:
        hidden[stream.exports[name].rows] = True
    exports = {
        name: export._replace(storyline=np.where(hidden[export.rows], UNKNOWN, export.storyline))
        for name, export in stream.exports.items()
        if name not in searches
    }
    columns = {
        column: np.where(hidden, UNKNOWN, getattr(stream, column))
        for column in ("event", "storyline", "burst")
    }
    return replace(stream, exports=exports, **columns)


def ways(stream: Stream, rows: np.ndarray) -> dict[str, Run]:
    parts = np.array_split(rows, 12)
    return {
        "At once": Run(stream, [rows]),
        "Twelve parts": Run(stream, parts),
        "Newest first": Run(stream, parts[::-1]),
        "Headlines": Run(stream, [rows], "headline"),
    }


def report_slices(data: Path, cache: Path | None, linker: Linker) -> None:
    for name in SLICES:
        stream = load_stream(data, name, cache)
        runs = ways(stream, np.arange(len(stream.ids)))
        found = {way: replay(run, linker) for way, run in runs.items()}
        for place, level in enumerate(("events", "storylines")):
            gold = stream.labels(level)
            scores = (
                f"{way} {_scores(found[way][place], gold[run.rows])[2]:.3f}"
                for way, run in runs.items()
            )
            print(name, level, *scores, sep=" | ", flush=True)


def report_exports(data: Path, cache: Path | None, linker: Linker, trained: set[str]) -> None:
    """Mean precision, recall and F1 of storylines. Articles in `trained` are not scored."""
    for source, names in SEARCHES.items():
        stream = load_stream(data, source + EXPORTS, cache)
        scores: dict[str, list[tuple[float, float, float]]] = {}
        for rows, storylines in map(stream.exports.get, names):
            gold = np.full(len(stream.ids), UNKNOWN)
            gold[rows] = np.where(np.isin(stream.ids[rows], list(trained)), UNKNOWN, storylines)
            runs = [*ways(stream, rows).items(), ("Snippets", Run(stream, [rows], "snippet"))]
            step = len(rows) // DOZEN
            runs += [
                ("A dozen headlines", Run(stream, [rows[i::step]], "headline")) for i in range(4)
            ]
            for way, run in runs:
                scores.setdefault(way, []).append(_scores(replay(run, linker)[1], gold[run.rows]))
        means = (
            "{} {:.3f} / {:.3f} / {:.3f}".format(way, *np.mean(each, axis=0))
            for way, each in scores.items()
        )
        print(stream.name, *means, sep=" | ", flush=True)


def _scores(found: np.ndarray, gold: np.ndarray) -> tuple[float, float, float]:
    score = b_cubed(found[gold != UNKNOWN].tolist(), gold[gold != UNKNOWN].tolist())
    return score.precision, score.recall, score.f1
