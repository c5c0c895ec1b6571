"""Whether two sentences say the same: strictly for a citation, loosely for a repeat."""

import re

import numpy as np

from newsloom.models import Sentence
from newsloom.summaries.grams import Bools
from newsloom.summaries.pool import Pool
from newsloom.text.tokens import fold

_SUPPORT_SHARE = 0.7
_REPEAT_SHARE = 0.6
_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
_NEGATION = re.compile(r"\b(?:not|no|never)\b|n't|不|未|没")


def cited_sentence(pool: Pool, index: int, *, why: str | None = None) -> Sentence:
    """The sentence, cited in its own article and then in each other one that says the same."""
    places = {}
    for same in (index, *supporters(pool, index)):
        for candidate in (pool.candidates[same], *pool.echoes.get(same, ())):
            places.setdefault(candidate.position, candidate)
    citations = tuple(candidate.cite(pool.articles) for candidate in places.values())
    return Sentence(pool.texts[index], citations, why)


def supporters(pool: Pool, index: int) -> list[int]:
    """The sentences of other articles that state what this one does, closest first."""
    shared = pool.terms.shared(index)
    close = np.flatnonzero(
        (shared >= max(1, _SUPPORT_SHARE * shared[index])) & (pool.position != pool.position[index])
    )
    ranked: list[int] = close[np.argsort(-shared[close], kind="stable")].tolist()
    return [other for other in ranked if agrees(pool.texts[index], pool.texts[other])]


def repeats(pool: Pool, index: int) -> Bools:
    """The sentences that a reader of this one would find to be a repeat, itself included."""
    sizes = pool.terms.sizes
    found: Bools = pool.terms.shared(index) >= np.maximum(
        1, _REPEAT_SHARE * np.minimum(sizes, sizes[index])
    )
    found[index] = True
    return found


def agrees(claim: str, other: str) -> bool:
    """Whether a sentence in much the same words has the claim's figures and its sense."""
    claim, other = fold(claim), fold(other)
    return set(_FIGURE.findall(claim)) <= set(_FIGURE.findall(other)) and bool(
        _NEGATION.search(claim)
    ) == bool(_NEGATION.search(other))
