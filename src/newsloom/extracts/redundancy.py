"""Whether two sentences say the same: strictly for a citation, loosely for a repeat."""

import re
from functools import lru_cache

import numpy as np

from newsloom.arrays import Bools
from newsloom.extracts.candidates import Candidate
from newsloom.extracts.denials import denials_of
from newsloom.extracts.polarity import denies, senses_clash
from newsloom.extracts.pool import Pool
from newsloom.models import Sentence
from newsloom.text.language import has_han
from newsloom.text.quantities import figures, tolls
from newsloom.text.stopwords import STOPWORDS
from newsloom.text.tagging import tagged
from newsloom.text.tokens import fold

_SPARE_SHARE = 0.44
"""How much of a sentence, beyond its first few terms, a supporting one may word otherwise."""
_LEAST_OF_OTHER = 0.27
_FEW_TERMS = 5
_CONTAINED_SHARE = 0.55
REPEAT_COSINE = 0.4
_NAME = re.compile(r"[A-Z][a-z]+(?: [A-Z][a-z]+)*")


def cited_sentence(
    pool: Pool, index: int, *, why: str | None = None, among: Bools | None = None
) -> Sentence:
    """The sentence, cited in its own article and then in each other one that says the same."""
    places: dict[int, Candidate] = {}
    for same in (index, *supporters(pool, index, among)):
        for candidate in (pool.candidates[same], *pool.echoes.get(same, ())):
            places.setdefault(candidate.position, candidate)
    citations = tuple(candidate.cite(pool.articles) for candidate in places.values())
    return Sentence(pool.texts[index], citations, why)


def supporters(pool: Pool, index: int, among: Bools | None = None) -> list[int]:
    """The sentences of other articles that state what this one does, closest first."""
    shared = pool.shared(index)
    size = shared[index]
    spare = _SPARE_SHARE * max(0, size - (6 if pool.chinese else 3))
    # A few terms turn up by chance in any long sentence.
    alike = (shared >= max(1, size - spare)) & (shared >= _LEAST_OF_OTHER * pool.meanings.sizes)
    if among is not None:
        alike &= among
    close = np.flatnonzero(alike & (pool.position != pool.position[index]))
    if not len(close):
        return []
    # A report that denies the claim repeats it too, and is no witness to it.
    close = close[~np.isin(pool.position[close], pool.position[denials_of(pool, index)])]
    ranked: list[int] = close[np.argsort(-shared[close], kind="stable")].tolist()
    return [other for other in ranked if agrees(pool.texts[index], pool.texts[other])]


def repeats(pool: Pool, index: int, *, cosine: float = REPEAT_COSINE) -> Bools:
    """The sentences that a reader of this one would find to be a repeat, itself included."""
    sizes, shared = pool.meanings.sizes, pool.shared(index)
    few = _FEW_TERMS * (3 if pool.chinese else 1)  # A Chinese word is two characters and a pair.
    contained = np.maximum(1, np.minimum(_CONTAINED_SHARE * sizes + 1, sizes))
    reworded = np.maximum(few, cosine * np.sqrt(sizes * sizes[index]))
    found: Bools = shared >= np.minimum(contained, reworded)
    found[index] = True
    return found


def agrees(claim: str, other: str) -> bool:
    """Whether a sentence in much the same words has the claim's figures, sense and names."""
    if claim == other:
        return True
    return not (
        senses_clash(claim, other)
        or denies(claim) != denies(other)
        or _lacks_figures(claim, other)
        or (_lacks_names(claim, other) and _lacks_names(other, claim))
    )


def _lacks_figures(claim: str, other: str) -> bool:
    given = tolls(other)
    if any(given.get(kind, value) != value for kind, value in tolls(claim).items()):
        return True
    claimed = figures(claim)
    return bool(claimed) and not {value for _, value in claimed} <= {
        value for _, value in figures(other)
    }


def _lacks_names(claim: str, other: str) -> bool:
    folded = fold(other)
    return any(not any(part in folded for part in name) for name in _names(claim))


@lru_cache(maxsize=4096)
def _names(text: str) -> list[list[str]]:
    """Each name as the parts by which it may be known."""
    if has_han(text):
        words = tagged(fold(text))
        return [[word[:2]] for word, tag in words if tag in ("nr", "ns", "nrt") and len(word) > 1]
    runs = (run.lower().split()[-2:] for run in _NAME.findall(text))
    return [run for run in runs if run[-1] not in STOPWORDS]
