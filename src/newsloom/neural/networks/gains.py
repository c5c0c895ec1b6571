"""The extractors' training targets: what each sentence would add to ROUGE, pick after pick."""

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def climb(
    sentences: Sequence[Sequence[int]], reference: Sequence[int], most: int
) -> tuple[list[int], list[Floats]]:
    """The greedy picks by ROUGE-1 + ROUGE-2 F1, and every sentence's gain before each of them.

    There is always one pick. More follow, up to `most`, while any raises the score.
    """
    orders = [
        _Overlap(sentences, reference),
        _Overlap([list(pairwise(each)) for each in sentences], list(pairwise(reference))),
    ]
    picks: list[int] = []
    gains, reached = [], 0.0
    while len(picks) < min(most, len(sentences)):
        scores = orders[0].f1_with_each(picks) + orders[1].f1_with_each(picks)
        scores[picks] = -1
        if picks and scores.max() <= reached:
            break
        picks.append(int(scores.argmax()))
        gains.append(scores - reached)
        reached = scores.max()
    return picks, gains


class _Overlap:
    def __init__(
        self, sentences: Sequence[Sequence[Hashable]], reference: Sequence[Hashable]
    ) -> None:
        wanted = Counter(reference)
        columns = {gram: column for column, gram in enumerate(wanted)}
        self._wanted = np.array(list(wanted.values()))
        self._lengths = np.array([len(sentence) for sentence in sentences])
        self._counts = np.zeros((len(sentences), len(wanted)))
        for counts, sentence in zip(self._counts, sentences, strict=True):
            np.add.at(counts, [columns[gram] for gram in sentence if gram in columns], 1)

    def f1_with_each(self, picks: list[int]) -> Floats:
        hits = np.minimum(self._counts + self._counts[picks].sum(0), self._wanted).sum(1)
        sizes = self._lengths + self._lengths[picks].sum() + self._wanted.sum()
        f1: Floats = 2 * hits / np.maximum(sizes, 1)
        return f1
