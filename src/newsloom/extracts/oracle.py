"""The greedy oracle: the sentences that best match a reference, by ROUGE-1 + ROUGE-2 F1."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from newsloom.arrays import Bools, Floats, Ints, number_distinct
from newsloom.extracts.overlap import Overlap

_MOST_USES = 64


class Step(NamedTuple):
    pick: int
    score: float
    """The mean of the two F1s, with this pick."""
    gains: Floats
    """What each sentence would have added in its place."""


def oracle_steps(
    word: Ints, sentence: Ints, references: int, eligible: Bools, costs: Ints, room: int
) -> Iterator[Step]:
    """Take the best sentence, then the next best for as long as one raises the score.

    `word` and `sentence` have an entry for each token. The references follow the last sentence.
    """
    left = np.flatnonzero(sentence[:-1] == sentence[1:])
    pair, _ = number_distinct(word[left] * (word.max(initial=0) + 1) + word[left + 1])
    orders = [
        _against_references(gram, home, len(eligible), references)
        for gram, home in ((word, sentence), (pair, sentence[left]))
    ]
    still_open, reached = eligible.copy(), None
    while (still_open := still_open & (costs <= room)).any():
        scores = np.mean([overlap.f1_with_each(length) for overlap, length in orders], axis=0)
        best = int(np.where(still_open, scores, -1).argmax())
        if reached is not None and scores[best] <= reached:
            return
        yield Step(best, float(scores[best]), scores - (reached or 0))
        reached, room, still_open[best] = scores[best], room - costs[best], False
        for overlap, _ in orders:
            overlap.add(best)


def oracle_steps_for_ids(
    sentences: Sequence[Sequence[int]], reference: Sequence[int], most: int
) -> list[Step]:
    """At most `most` steps, for sentences in a neural model's own vocabulary."""
    texts, size = [*sentences, reference], len(sentences)
    word, _ = number_distinct(np.fromiter(chain.from_iterable(texts), np.intp))
    sentence = np.arange(size + 1).repeat([len(text) for text in texts])
    everything = np.ones(size, np.bool_)
    return list(oracle_steps(word, sentence, 1, everything, everything.astype(np.intp), most))


def _against_references(
    gram: Ints, sentence: Ints, size: int, references: int
) -> tuple[Overlap, float]:
    """The overlap with the references, and their mean length."""
    source, width = sentence < size, gram.max(initial=0) + 1
    counts = np.array(
        [np.bincount(gram[sentence == size + at], minlength=width) for at in range(references)]
    )
    chances = (counts[:, :, None] > np.arange(min(counts.max(), _MOST_USES) + 1)).mean(axis=0)
    return Overlap(gram[source], sentence[source], chances, size), counts.sum() / references
