"""The greedy oracle: the sentences that best match a reference. For evaluation and labels."""

from collections.abc import Iterator, Sequence

import numpy as np

from newsloom.extracts.ngrams import Bools, Ints, index_grams
from newsloom.extracts.overlap import Overlap
from newsloom.summaries.request import Pick, Request


def oracle_labels(sentences: Sequence[str], reference: str, *, most: int = 3) -> list[int]:
    """The indices, in order, of at most `most` sentences that most raise ROUGE-1 + ROUGE-2 F1."""
    everything, costs = np.ones(len(sentences), np.bool_), np.ones(len(sentences), np.intp)
    return sorted(index for index, _ in _climb(sentences, [reference], everything, costs, most))


def oracle(request: Request) -> list[Pick]:
    steps = _climb(
        request.pool.texts, request.references, request.eligible, request.costs, request.room
    )
    return sorted(
        Pick(index, f"raises the mean of ROUGE-1 and ROUGE-2 to {score:.3f}")
        for index, score in steps
    )


def _climb(
    sentences: Sequence[str], references: Sequence[str], eligible: Bools, costs: Ints, room: int
) -> Iterator[tuple[int, float]]:
    """Add the sentence that raises the score most, for as long as one does."""
    grams, size = index_grams([*sentences, *references]), len(sentences)
    sentence = grams.tokens.sentence
    orders = [
        _against_references(grams.word, sentence, size, len(references)),
        _against_references(grams.pair, sentence[grams.pair_token], size, len(references)),
    ]
    still_open, reached = eligible.copy(), 0.0
    while (still_open := still_open & (costs <= room)).any():
        scores = np.mean([overlap.f1_with_each(length) for overlap, length in orders], axis=0)
        best = int(np.where(still_open, scores, -1).argmax())
        if scores[best] <= reached:
            return
        reached, room, still_open[best] = scores[best], room - costs[best], False
        for overlap, _ in orders:
            overlap.add(best)
        yield best, float(reached)


def _against_references(
    gram: Ints, sentence: Ints, size: int, references: int
) -> tuple[Overlap, float]:
    """The overlap with the references, which follow `size` sentences, and their mean length."""
    source, width = sentence < size, gram.max(initial=0) + 1
    counts = np.array(
        [np.bincount(gram[sentence == size + at], minlength=width) for at in range(references)]
    )
    chances = (counts[:, :, None] > np.arange(min(counts.max(), 64) + 1)).mean(axis=0)
    return Overlap(gram[source], sentence[source], chances, size), counts.sum() / references
