"""The oracle as a method, for evaluation, and as labels for a corpus."""

from collections.abc import Sequence

import numpy as np

from newsloom.arrays import Bools, Ints
from newsloom.extracts.oracle import Step, oracle_steps
from newsloom.summaries.request import Pick, Request
from newsloom.text.ngrams import index_grams


def oracle_labels(sentences: Sequence[str], reference: str, *, most: int = 3) -> list[int]:
    """The indices, in order, of at most `most` sentences that most raise ROUGE-1 + ROUGE-2 F1."""
    everything, costs = np.ones(len(sentences), np.bool_), np.ones(len(sentences), np.intp)
    return sorted(step.pick for step in _steps(sentences, [reference], everything, costs, most))


def oracle(request: Request) -> list[Pick]:
    texts = request.pool.texts
    steps = _steps(texts, request.references, request.eligible, request.costs, request.room)
    return sorted(
        Pick(step.pick, f"raises the mean of ROUGE-1 and ROUGE-2 to {step.score:.3f}")
        for step in steps
    )


def _steps(
    sentences: Sequence[str], references: Sequence[str], eligible: Bools, costs: Ints, room: int
) -> list[Step]:
    grams = index_grams([*sentences, *references])
    steps = oracle_steps(grams.word, grams.tokens.sentence, len(references), eligible, costs, room)
    return [step for step in steps if step.score > 0]
