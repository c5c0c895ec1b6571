"""Boosted trees stored as plain arrays, so that no training library is needed to use them."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from newsloom.kernels import kernel
from newsloom.learning.matching import require_features

_BLOCK = 256


class Trees(NamedTuple):
    """All trees' inner nodes in one table. A negative child `c` is the leaf `values[~c]`."""

    roots: NDArray[np.int32]
    features: NDArray[np.int32]
    thresholds: NDArray[np.float32]
    children: NDArray[np.int32]
    """One row a node: where to go when the feature is at most the threshold, and when above."""
    values: NDArray[np.float32]


class TreeModel(NamedTuple):
    """Trees, with the name of each feature that they were fitted on."""

    names: tuple[str, ...]
    trees: Trees

    @classmethod
    def load(cls, path: Path) -> "TreeModel":
        """The model that `save` wrote."""
        with np.load(path) as arrays:
            trees = Trees(*(arrays[name] for name in Trees._fields))
            return cls(tuple(arrays["names"].tolist()), trees)

    def save(self, path: Path) -> None:
        """Write the model as plain arrays."""
        np.savez_compressed(path, names=np.array(self.names), **self.trees._asdict())

    def score(self, names: Sequence[str], rows: NDArray[np.float32]) -> NDArray[np.float32]:
        """`score_rows` for columns of these names. Raises `ValueError` unless they are its own."""
        if tuple(names) != self.names:
            require_features(names, self.names)
            rows = np.ascontiguousarray(rows[:, [names.index(name) for name in self.names]])
        return score_rows(self.trees, rows)


def score_rows(trees: Trees, rows: NDArray[np.float32]) -> NDArray[np.float32]:
    """The sum of each row's leaves: a regression value, or a classifier's log-odds."""
    totals = np.zeros(len(rows))
    _add_leaves(trees, rows, totals, np.empty(_BLOCK, np.uint32), np.empty(_BLOCK, np.int32))
    return totals.astype(np.float32)


@kernel
def _add_leaves(
    trees: Trees,
    rows: NDArray[np.float32],
    totals: NDArray[np.float64],
    walking: NDArray[np.uint32],
    nodes: NDArray[np.int32],
) -> None:
    """A block of rows descends each tree in step, so that the CPU has no branch to guess."""
    for first in range(0, len(rows), _BLOCK):
        block = rows[first : first + _BLOCK]
        for root in trees.roots:
            for i in range(len(block)):
                walking[i], nodes[i] = i, root
            count = len(block) if root >= 0 else 0
            while count:
                kept = 0
                for i in range(count):
                    row = walking[i]
                    node = np.uint32(nodes[row])  # Unsigned indices are not checked for wrapping.
                    above = block[row, np.uint32(trees.features[node])] > trees.thresholds[node]
                    nodes[row] = child = trees.children[node, np.uint32(above)]
                    walking[np.uint32(kept)] = row
                    kept += child >= 0
                count = kept
            for i in range(len(block)):
                totals[first + i] += trees.values[~nodes[i]]
