"""The Coverage check: a slot that shares too little with its own past holds a new storyline."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh32_intdigest

from newsloom.neural.nsem.words import Weighted

Hashes = NDArray[np.uint32]
"""Elements by their hashes, padded with zeros."""


def key_elements(bodies: Sequence[Weighted], most: int) -> Hashes:
    """The heaviest elements of each group, over one slot's articles in one period."""
    hashes = np.zeros((len(bodies[0]), most), np.uint32)
    for row, groups in zip(hashes, zip(*bodies, strict=True), strict=True):
        weights: Counter[str] = Counter()
        for group in groups:
            weights.update(group)
        heaviest = [xxh32_intdigest(token.encode()) for token, _ in weights.most_common(most)]
        row[: len(heaviest)] = heaviest
    return hashes.ravel()


def coverage(elements: Hashes, past: Hashes) -> int:
    """| E_s(t) ∩ E_s(t − M … t − 1) |"""
    return int(np.count_nonzero(np.intersect1d(elements, past)))
