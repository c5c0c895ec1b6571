"""The passages that a claim is aligned with: those like it, its clauses and its details."""

import numpy as np

from newsloom.checking.evidence.sources import Passage, Sources
from newsloom.text.meaning.parsing import word_keys
from newsloom.text.meaning.terms import Parse, Term
from newsloom.text.meaning.thesaurus import rarity

_ALL_UP_TO = 12
_FOR_CLAIM, _FOR_CLAUSE, _FOR_TERM, _WITH_NEIGHBOURS = 6, 2, 2, 3
_MOST = 28
_RELATED = 0.55


def worth(term: Term) -> float:
    """How much a term says about what its sentence is about, up to 1."""
    if term.kind != "word":
        return 1.0
    if term.light:
        return 0.2
    whole = 0.35 + 0.65 * min(rarity(term.keys[0]), 6) / 6
    return whole if len(term.text) > 1 else 0.6 * whole


def retrieve(claim: Parse, sources: Sources) -> list[Passage]:
    """The best first."""
    held = np.zeros((len(claim.terms), len(sources.passages)), np.float32)
    for row, term in zip(held, claim.terms, strict=True):
        keys = term.keys or word_keys(term.text)
        for key in keys:
            own = np.zeros_like(row)
            alike = sources.vocabulary.alike(key, least=_RELATED) if term.kind == "word" else ()
            for other, near in sorted([*alike, (key, 1.0)], key=lambda pair: pair[1]):
                own[sources.postings.get(other, [])] = near**2
            # A name in every sentence of a storyline does not tell them apart.
            spread = len(sources.postings.get(key, ())) / (len(sources.passages) + 20)
            row += own * worth(term) * (1 - spread) / len(keys)
    overall = held.sum(0)
    ranked = _best(overall, len(overall) if len(overall) <= _ALL_UP_TO else _FOR_CLAIM)
    clauses = np.array([term.clause for term in claim.terms])
    for clause in np.unique(clauses):
        ranked += _best(held[clauses == clause].sum(0) + overall / 10, _FOR_CLAUSE)
    for row, term in zip(held, claim.terms, strict=True):
        if row.any() and not term.light:
            holders = (row > 0.7 * row.max()) * (overall + held[clauses == term.clause].sum(0))
            ranked += _best(holders, 1 if term.kind == "word" else _FOR_TERM)
    for number in ranked[:_WITH_NEIGHBOURS]:
        ranked += [n for n in (number - 1, number + 1) if 0 <= n < len(sources.passages)]
    chosen = [sources.passages[number] for number in dict.fromkeys(ranked)]
    return [passage for passage in chosen[:_MOST] if passage.terms]


def _best(scores: np.ndarray, count: int) -> list[int]:
    best: list[int] = np.argsort(-scores, kind="stable")[:count].tolist()
    return best
