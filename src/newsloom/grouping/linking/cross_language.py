"""Pair events across languages by the vectors of a multilingual encoder."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations
from math import isqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.int64]
Floats = NDArray[np.float32]

WINDOW_DAYS = 2
# Unrelated reports seldom reach this with a paraphrase encoder, and translations all do.
_LEAST_COSINE = 0.6
# Of two days' look-alike reports, such as a market's close, the nearer in time should win.
_COST_OF_A_DAY = 0.02
_MOST_PAIRS = 4_000_000
_CELLS_SEARCHED = 12
_CELL_ROUNDS = 2
_BLOCK = 512


@dataclass(frozen=True, slots=True)
class Reports:
    """The articles that stand for their events, one row each, by id."""

    articles: Rows
    events: Rows
    langs: NDArray[np.str_]
    days: NDArray[np.float64]
    """NaN where there is no date."""
    vectors: Floats


class Pair(NamedTuple):
    cosine: float
    articles: tuple[int, int]
    """The lower id first."""


def find_counterparts(reports: Reports, new: NDArray[np.bool_]) -> list[Pair]:
    """Pairs with a new report, whose events are each other's nearest. The closest come first."""
    by_lang = {lang: np.flatnonzero(reports.langs == lang) for lang in np.unique(reports.langs)}
    pairs = set()
    for own, other in permutations(by_lang.values(), 2):
        asking, found = _nearest(reports, own[new[own]], other)
        answering, back = _nearest(reports, np.unique(found), own)
        answer = dict(zip(answering.tolist(), reports.events[back].tolist(), strict=True))
        for row, match in zip(asking.tolist(), found.tolist(), strict=True):
            if answer.get(match) == reports.events[row] != reports.events[match]:
                first, second = sorted((row, match))
                cosine = min(float(reports.vectors[first] @ reports.vectors[second]), 1.0)
                ids = int(reports.articles[first]), int(reports.articles[second])
                pairs.add(Pair(cosine, ids))
    return sorted(pairs, reverse=True)


def _nearest(reports: Reports, queries: Rows, pool: Rows) -> tuple[Rows, Rows]:
    """The queries that have a close enough row in the pool, and that row."""
    best = np.full(len(reports.days), _LEAST_COSINE)
    nearest = np.full(len(reports.days), -1)
    for window in _windows(reports.days, queries, pool):
        for rows, columns in _blocks(reports.vectors, *window):
            gaps = np.nan_to_num(np.abs(reports.days[rows, None] - reports.days[columns]))
            scores = reports.vectors[rows] @ reports.vectors[columns].T - _COST_OF_A_DAY * gaps
            scores[gaps > WINDOW_DAYS] = -1
            better = scores.max(1) > best[rows]
            best[rows[better]] = scores.max(1)[better]
            nearest[rows[better]] = columns[scores.argmax(1)[better]]
    return np.flatnonzero(nearest >= 0), nearest[nearest >= 0]


def _windows(days: NDArray[np.float64], queries: Rows, pool: Rows) -> Iterator[tuple[Rows, Rows]]:
    """Queries, with the rows that their dates allow. No date rules nothing out."""
    undated = np.isnan(days)
    yield queries[undated[queries]], pool
    queries = queries[~undated[queries]]
    yield queries, pool[undated[pool]]
    queries, pool = (rows[np.argsort(days[rows], kind="stable")] for rows in (queries, pool))
    pool_days = days[pool]
    whole_days, starts = np.unique(np.floor(days[queries]), return_index=True)
    for day, rows in zip(whole_days, np.split(queries, starts[1:]), strict=False):
        first, last = np.searchsorted(pool_days, (day - WINDOW_DAYS, day + 1 + WINDOW_DAYS))
        yield rows, pool[first:last]


def _blocks(vectors: Floats, queries: Rows, pool: Rows) -> Iterator[tuple[Rows, Rows]]:
    """What to compare: everything if that is little, or else each query with its nearest cells."""
    if len(queries) * len(pool) <= _MOST_PAIRS or min(len(queries), len(pool)) <= _BLOCK:
        cells = [(queries, pool)]
    else:
        centres = _centres(vectors[pool])
        home = _top_cells(vectors[pool], centres, 1)[:, 0]
        searched = _top_cells(vectors[queries], centres, _CELLS_SEARCHED)
        cells = [
            (queries[(searched == cell).any(1)], pool[home == cell]) for cell in range(len(centres))
        ]
    for rows, columns in cells:
        step = max(1, _MOST_PAIRS // max(1, len(columns)))
        for start in range(0, len(rows) if len(columns) else 0, step):
            yield rows[start : start + step], columns


def _centres(vectors: Floats) -> Floats:
    """About √n centres, by a few rounds of spherical k-means."""
    centres = vectors[:: isqrt(len(vectors))].copy()
    for _ in range(_CELL_ROUNDS):
        np.add.at(centres, _top_cells(vectors, centres, 1)[:, 0], vectors)
        centres /= np.linalg.norm(centres, axis=1, keepdims=True)
    return centres


def _top_cells(vectors: Floats, centres: Floats, count: int) -> Rows:
    parts = np.array_split(vectors, -(-len(vectors) // _BLOCK))
    return np.concatenate([np.argpartition(part @ centres.T, -count)[:, -count:] for part in parts])
