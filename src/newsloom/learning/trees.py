"""Boosted trees stored as plain arrays, so that no training library is needed to use them."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray


class Trees(NamedTuple):
    """All trees' inner nodes in one table. A negative child `c` is the leaf `values[~c]`."""

    roots: NDArray[np.int32]
    features: NDArray[np.int32]
    thresholds: NDArray[np.float32]
    children: NDArray[np.int32]
    """One row a node: where to go when the feature is at most the threshold, and when above."""
    values: NDArray[np.float32]


def load_trees(path: Path) -> Trees:
    with np.load(path) as arrays:
        return Trees(*(arrays[name] for name in Trees._fields))


@njit(cache=True, nogil=True)
def score_row(trees: Trees, row: NDArray[np.float32]) -> float:
    """The sum of one row's leaves: a regression value, or a classifier's log-odds."""
    total = 0.0
    for root in trees.roots:
        node = root
        while node >= 0:
            node = trees.children[node, int(row[trees.features[node]] > trees.thresholds[node])]
        total += trees.values[~node]
    return total


@njit(cache=True, nogil=True)
def score_rows(trees: Trees, rows: NDArray[np.float32]) -> NDArray[np.float32]:
    scores = np.empty(len(rows), np.float32)
    for i in range(len(rows)):
        scores[i] = score_row(trees, rows[i])
    return scores
