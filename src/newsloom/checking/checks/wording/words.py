"""How close each word of a claim is to each term of its evidence."""

from collections.abc import Sequence

import numpy as np

from newsloom.checking.evidence.sources import Passage
from newsloom.text.meaning.terms import Term
from newsloom.text.meaning.thesaurus import Relations, relate


def relate_terms(claim: Sequence[Term], passages: Sequence[Passage]) -> Relations:
    """A name counts as the closest of its words. Figures and dates are related to nothing."""
    theirs = [term for passage in passages for term in passage.terms]
    keys, others = ([key for t in side for key in t.keys or ("",)] for side in (claim, theirs))
    rows, columns = (
        np.cumsum([0, *(len(term.keys) or 1 for term in side[:-1])]) for side in (claim, theirs)
    )
    distinct = {key: column for column, key in enumerate(dict.fromkeys(others))}
    spread = [distinct[key] for key in others]
    listed, likeness, opposed = (
        np.maximum.reduceat(np.maximum.reduceat(matrix[:, spread], columns, axis=1), rows)
        for matrix in relate(keys, list(distinct))
    )
    for row, term in enumerate(claim):
        if not term.keys:
            listed[row] = 0
        elif len(term.text) > 1 and not term.text.isascii():
            listed[row, _spelled(term.text, passages)] = 1
    return Relations(listed, likeness, opposed & (listed < 1))


def _spelled(characters: str, passages: Sequence[Passage]) -> list[int]:
    """The terms that hold these Chinese characters, however the source was cut into words."""
    columns, first = [], 0
    for passage in passages:
        if (start := passage.folded.find(characters)) >= 0:
            end = start + len(characters)
            held = enumerate(passage.terms, first)
            columns += [at for at, term in held if term.start < end and start < term.end]
        first += len(passage.terms)
    return columns
