"""Whether a word that the sources lack rewords them or adds to them."""

from collections.abc import Sequence

import numpy as np

from newsloom.checking.checks.alignment import Alignment
from newsloom.text.meaning.habits import Habit, habit
from newsloom.text.meaning.terms import Term
from newsloom.text.meaning.thesaurus import Matrix, code_signs


def novelty(aligned: Alignment) -> dict[str, Matrix]:
    """How writers use each word, and how like it is to what the claim leaves of its evidence."""
    terms, fit, (_, likeness, opposed) = aligned.claim.terms, aligned.fit.overall, aligned.relations
    habits = np.array([habit(t.keys[0]) if t.kind == "word" else Habit(0, 0, 0) for t in terms])
    new = (1 - aligned.firm.max(1)) * aligned.weights
    rows, clauses = np.array([(at, term.clause) for at, term in enumerate(terms)]).T
    together, around = clauses == clauses[:, None], np.abs(rows - rows[:, None]) <= 1
    surprise = -new * np.log(habits[:, 0].clip(0.1))
    found = {f"habit {name}": shares for name, shares in zip(Habit._fields, habits.T, strict=True)}
    found |= {
        "surprise": surprise,
        "clause surprise": together @ surprise,
        "new and telling": new * habits[:, 1],
        "like a few": np.sort(likeness * ~opposed, axis=1)[:, -4:].mean(1),
        "like in place": (likeness * fit).max(1),
    }
    shown = np.flatnonzero([aligned.passage_of(at) in aligned.evidence for at in range(len(fit.T))])
    mine, theirs = _signs(terms), _signs([aligned.terms[at] for at in shown])
    rest = (1 - aligned.firm.max(0)[shown]) * (0.05 + fit[:, shown]) ** 2 @ theirs
    spans = {"word": mine, "phrase": around * new @ mine, "clause": together * new @ mine}
    for name, vectors in spans.items():
        found[f"{name} like rest"] = _cosines(vectors, rest)
        found[f"{name} like evidence"] = _cosines(vectors, theirs.sum(0, keepdims=True))
    return found


def new_meanings(aligned: Alignment) -> Matrix:
    """Each word's vector, as far as it is new: writers invent arrests, but not concerns."""
    terms = aligned.claim.terms
    new = (1 - aligned.firm.max(1)) * [term.kind == "word" for term in terms]
    vectors: Matrix = (_signs(terms) * new[:, None] / 20).astype(np.float32)
    return vectors


def _signs(terms: Sequence[Term]) -> Matrix:
    return np.array([code_signs(term.keys[-1] if term.keys else "") for term in terms])


def _cosines(ones: Matrix, others: Matrix) -> Matrix:
    lengths = np.linalg.norm(ones, axis=1) * np.linalg.norm(others, axis=1)
    cosines: Matrix = (ones * others).sum(1) / (lengths + 1)
    return cosines
