"""What should stand in a wrong term's place, offered only if it is about the same thing."""

from itertools import combinations

import numpy as np

from newsloom.checking.checks.alignment import MATCHED, Alignment
from newsloom.checking.checks.figures.agreement import implied_figure, slip
from newsloom.checking.checks.figures.operands import count_alike
from newsloom.checking.checks.names.places import match_place, places_of
from newsloom.checking.score.features import rivals
from newsloom.text.meaning.contrast import CONTRASTING, contrast

_SURE, _SAME_WORD = 0.8, 0.95
_SAME_PLACE, _SAME_SENTENCE = 0.7, 0.8
_SAME_MATTER = 0.6
"""From a sentence that fits less well, one correction in three would be wrong."""


def correction(aligned: Alignment, row: int, chance: float) -> int | None:
    """The column of the source's term. `chance` is the network's, that the rival is right."""
    term, rival = aligned.claim.terms[row], int(rivals(aligned)[row])
    if rival < 0 or chance <= _SURE:
        return None
    if may_follow(aligned, row) or _is_part_of_toll(aligned, row, rival):
        return None
    if aligned.fit.sentence[row, rival] < _SAME_MATTER:
        return None
    if term.kind == "word":
        return rival if changes_sense(aligned, row) else None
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


def changes_sense(aligned: Alignment, row: int) -> bool:
    """Whether a word surely means something other than the source's word in its place."""
    term, rival = aligned.claim.terms[row], int(rivals(aligned)[row])
    if rival < 0 or aligned.relations.opposed[row, rival]:
        return rival >= 0
    other = aligned.terms[rival]
    is_one_language = term.text.isascii() == other.text.isascii()
    return is_one_language and contrast(term.keys[0], other.keys[0]) > CONTRASTING


def may_follow(aligned: Alignment, row: int) -> bool:
    """Whether what stands in a term's place implies it, or like figures in a sentence add up to it.

    That may be chance, so it proves nothing. But such a term must not be called wrong.
    """
    term = aligned.claim.terms[row]
    if _is_implied(aligned, row):
        return True
    if not (mine := term.quantity) or aligned.strengths[row] >= MATCHED:
        return False
    alike = [
        (at, theirs.value)
        for at in _figures(aligned)
        if (theirs := (other := aligned.terms[at]).quantity) and theirs.kind == mine.kind
        if count_alike(term, other) and (not term.outcomes or other.outcomes <= term.outcomes)
    ]
    return any(
        mine.equals(sum(value for _, value in parts))
        and len({aligned.owners[at] for at, _ in parts}) == 1
        and len({(_labels(aligned, at) > 0, _is_named(aligned, at)) for at, _ in parts}) == 1
        for size in (2, 3)
        for parts in combinations(alike, size)
    )


def _is_implied(aligned: Alignment, row: int) -> bool:
    """The alignment tries no conversion for a term that the sources also spell out elsewhere."""
    term, rival = aligned.claim.terms[row], int(rivals(aligned)[row])
    if rival < 0 or term.kind == "word" or aligned.strengths[row] < MATCHED:
        return False
    other, spelling = aligned.terms[rival], aligned.claim.spelling(term)
    if not (term.quantity and other.quantity):
        return bool(match_place(places_of(term, towns=False), spelling, other, other.text))
    day = aligned.passage_of(rival).day
    is_converted = term.quantity.kind != "count" and term.quantity.unit != other.quantity.unit
    return is_converted and bool(
        implied_figure(term.quantity, spelling, other.quantity, other.text, day)
    )


def _is_named(aligned: Alignment, column: int) -> bool:
    """Whether the claim has a word that stands right beside this figure."""
    figure = aligned.terms[column]
    return any(
        aligned.match[:, at].max() >= _SAME_WORD
        for at, term in enumerate(aligned.terms)
        if aligned.owners[at] == aligned.owners[column] and term.clause == figure.clause
        if abs(term.place - figure.place) == 1
    )


def _is_part_of_toll(aligned: Alignment, row: int, rival: int) -> bool:
    result, outcomes = aligned.miscalculated.get(row), aligned.claim.terms[row].outcomes
    parts = result.operands if result and outcomes else ()
    is_one_fate = all(part.term.outcomes == outcomes for part in parts)
    return is_one_fate and any(part.column == rival for part in parts)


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
