"""How well the company of each term of a claim agrees with that of each term of the sources."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from newsloom.checking.evidence.retrieval import worth
from newsloom.checking.evidence.sources import Passage
from newsloom.text.meaning.terms import Term
from newsloom.text.meaning.thesaurus import Matrix

_FADING, _FAINTEST, _OTHER_CLAUSE = 3.0, 0.1, 0.6
# What a term is worth to the sentences 0, 1, 2 and more away from it, and to other articles.
_CARRIED, _ELSEWHERE = np.array([1, 0.8, 0.6, 0.4], np.float32), 0.3


class Fit(NamedTuple):
    """A row for each term of the claim and a column for each of the sources', from 0 to 1.

    None of them looks at the two terms themselves, so they also rank what a term has replaced.
    """

    slot: Matrix
    """The terms just before and after."""
    near: Matrix
    """The terms around, the nearest counting most."""
    ordered: Matrix
    """The same, if they stand on the same side."""
    crossed: Matrix
    """The same, if they stand on the other side."""
    sentence: Matrix
    stretch: Matrix
    """The sentence and those around it."""
    overall: Matrix


def coverage(firm: Matrix, passages: Sequence[Passage]) -> tuple[Matrix, Matrix]:
    """How firmly each passage holds each term of the claim: alone, and with those around it."""
    starts = np.cumsum([0, *(len(passage.terms) for passage in passages[:-1])])
    alone = np.maximum.reduceat(firm, starts, axis=1)
    numbers, articles = np.array([(p.number, p.source) for p in passages]).T
    carried = _CARRIED[np.abs(numbers[:, None] - numbers).clip(max=len(_CARRIED) - 1)]
    carried[articles[:, None] != articles] = _ELSEWHERE
    return alone, (alone[:, :, None] * carried).max(1)


def fit(claim: Sequence[Term], passages: Sequence[Passage], firm: Matrix) -> Fit:
    """`firm` says how surely each term of the claim is each term of the passages."""
    weights = np.array([worth(term) for term in claim], np.float32)
    before, after = (side * weights for side in _nearness(claim))
    close = before + after
    wide = (0.4 + 0.6 * sum(_nearness(claim))) * weights * (1 - np.eye(len(claim), dtype="f"))
    lefts, rights, slots, at = [], [], [], 0
    for passage in passages:
        block = firm[:, at : (at := at + len(passage.terms))]
        left, right = _nearness(passage.terms)
        lefts.append((block[:, None] * left).max(2))
        rights.append((block[:, None] * right).max(2))
        slots.append(_slot(block))
    left, right = np.hstack(lefts), np.hstack(rights)
    total = close.sum(1, keepdims=True) + 0.1
    near = close @ np.maximum(left, right) / total
    sizes = [len(passage.terms) for passage in passages]
    sentence, stretch = (
        np.repeat(wide @ held / (wide.sum(1, keepdims=True) + 0.1), sizes, axis=1)
        for held in coverage(firm, passages)
    )
    ordered = (before @ left + after @ right) / total
    crossed = (before @ right + after @ left) / total
    overall = 0.4 * near + 0.2 * ordered + 0.25 * sentence + 0.15 * stretch
    return Fit(np.hstack(slots), near, ordered, crossed, sentence, stretch, overall)


def _nearness(terms: Sequence[Term]) -> tuple[Matrix, Matrix]:
    """For each term, how near each other one stands before it, and after it."""
    places, clauses = np.array([(term.place, term.clause) for term in terms], np.float32).T
    gaps = places - places[:, None]
    near = np.exp((1 - np.abs(gaps)) / _FADING).clip(_FAINTEST, 1)
    near[clauses != clauses[:, None]] *= _OTHER_CLAUSE
    return near * (gaps < 0), near * (gaps > 0)


def _slot(block: Matrix) -> Matrix:
    """The edge of one sentence half matches the edge of the other."""
    padded = np.zeros((block.shape[0] + 4, block.shape[1] + 4), np.float32)
    padded[2:-2, 2:-2] = block
    padded[1, 1] = padded[-2, -2] = 0.5
    close, far = padded[1:-3, 1:-3] + padded[3:-1, 3:-1], padded[:-4, :-4] + padded[4:, 4:]
    slot: Matrix = (close + far / 2) / 3
    return slot
