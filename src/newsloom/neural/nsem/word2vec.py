"""Skip-gram with negative sampling (Mikolov et al. 2013), on vectors that are kept between runs.

gensim has this too, but no build for Python 3.14.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from newsloom.kernels import kernel

_NEGATIVES = 5
_NOISE_POWER = 0.75
_NOISE_DRAWS = 1 << 18
# Beyond this a pair is settled, or so wrong that a step would throw its vectors far.
_SATURATED = 6.0


def train_epoch(
    vectors: NDArray[np.float32],
    bags: Sequence[NDArray[np.int64]],
    window: int,
    rate: float,
    chance: np.random.Generator,
) -> None:
    """`vectors` is (words, input and output, dimensions), and a bag's order means nothing."""
    shuffled = [chance.permutation(bags[at]) for at in chance.permutation(len(bags))]
    words, ends = np.concatenate(shuffled), np.cumsum([len(bag) for bag in shuffled])
    weights = np.bincount(words) ** _NOISE_POWER
    noise = chance.choice(len(weights), _NOISE_DRAWS, p=weights / weights.sum())
    reaches = chance.integers(1, window + 1, len(words))
    _descend(vectors, words, ends, reaches, noise, np.float32(rate))


@kernel(fastmath=True)
def _descend(
    vectors: NDArray[np.float32],
    words: NDArray[np.int64],
    ends: NDArray[np.int64],
    reaches: NDArray[np.int64],
    noise: NDArray[np.int64],
    rate: np.float32,
) -> None:
    change = np.empty(vectors.shape[2], np.float32)
    start = drawn = 0
    for end in ends:
        for at in range(start, end):
            for near in range(max(start, at - reaches[at]), min(end, at + reaches[at] + 1)):
                if near == at:
                    continue
                given = vectors[words[near], 0]
                change[:] = 0
                _contrast(given, vectors[words[at], 1], 1, rate, change)
                for _ in range(_NEGATIVES):
                    drawn = (drawn + 1) % len(noise)
                    if noise[drawn] != words[at]:
                        _contrast(given, vectors[noise[drawn], 1], 0, rate, change)
                given += change
        start = end


@kernel(fastmath=True)
def _contrast(
    given: NDArray[np.float32],
    output: NDArray[np.float32],
    label: int,
    rate: np.float32,
    change: NDArray[np.float32],
) -> None:
    score = np.float32(0)
    for at in range(len(given)):
        score += given[at] * output[at]
    if abs(score) < _SATURATED:
        step = np.float32(rate * (label - 1 / (1 + np.exp(-score))))
        for at in range(len(given)):
            change[at] += step * output[at]
            output[at] += step * given[at]
