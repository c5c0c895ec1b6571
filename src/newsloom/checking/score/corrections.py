"""What should stand in a wrong term's place, offered only if it is about the same thing."""

import numpy as np

from newsloom.checking.checks.alignment import MATCHED, Alignment
from newsloom.checking.checks.figures.agreement import slip
from newsloom.checking.checks.figures.operands import count_alike
from newsloom.checking.score.features import rivals

_SURE = 0.8
_SAME_PLACE, _SAME_SENTENCE = 0.7, 0.8


def correction(aligned: Alignment, row: int, chance: float) -> int | None:
    """The column of the source's term. `chance` is the network's, that the rival is right."""
    term, rival = aligned.claim.terms[row], int(rivals(aligned)[row])
    if rival < 0 or chance <= _SURE:
        return None
    if term.kind == "word":
        return rival if aligned.relations.opposed[row, rival] else None
    if aligned.strengths[row] >= MATCHED:
        # The sources have the term too, so the fault may lie in another part of the sentence.
        is_beside = aligned.match[row, aligned.owners == aligned.owners[rival]].max() >= MATCHED
        if aligned.fit.sentence[row, rival] < _SAME_SENTENCE or (is_beside and term.kind == "name"):
            return None
    if not term.quantity or _labels(aligned, rival) >= 0:
        return rival
    # "52 at Reagan National and 17 at LaGuardia": the one beside the claim's name, or none.
    labelled = [
        column
        for column in np.flatnonzero(aligned.owners == aligned.owners[rival]).tolist()
        if (other := aligned.terms[column]).quantity and other.quantity.kind == term.quantity.kind
        if count_alike(term, other) and _labels(aligned, column) > 0
    ]
    is_alone = not labelled and not any(_labels(aligned, at) > 0 for at in _figures(aligned))
    return rival if is_alone else labelled[0] if len(labelled) == 1 else None


def slipped(aligned: Alignment, row: int) -> int | None:
    """The source's figure with a figure's digits and place, but another size, unit or currency."""
    mine, fits = aligned.claim.terms[row].quantity, aligned.fit.overall[row]
    if not mine or mine.kind == "count" or aligned.strengths[row] >= MATCHED:
        return None
    for column in _figures(aligned):
        theirs = aligned.terms[column].quantity
        is_there = fits[column] >= _SAME_PLACE * fits.max()
        if theirs and theirs.kind == mine.kind and is_there and slip(mine, theirs):
            return column
    return None


def _figures(aligned: Alignment) -> list[int]:
    evidence = aligned.evidence
    figures = (at for at, term in enumerate(aligned.terms) if term.quantity)
    return [at for at in figures if aligned.passage_of(at) in evidence]


def _labels(aligned: Alignment, column: int) -> int:
    """1 if the name or date nearest to a figure in its clause is the claim's, -1 if not, else 0."""
    figure = aligned.terms[column]
    near = [
        (abs(term.place - figure.place), aligned.match[:, at].max() >= MATCHED)
        for at, term in enumerate(aligned.terms)
        if term.kind in ("name", "date") and term.end and term.clause == figure.clause
        if aligned.owners[at] == aligned.owners[column]
    ]
    return (1 if min(near)[1] else -1) if near else 0
