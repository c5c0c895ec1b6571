"""What the models know about each term of an aligned claim, and about the claim as a whole."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from newsloom.checking.checks.alignment import MATCHED, Alignment
from newsloom.checking.checks.figures.dates import falls_on
from newsloom.checking.checks.figures.operands import count_alike
from newsloom.checking.evidence.sources import Sources
from newsloom.checking.score.novelty import novelty
from newsloom.checking.score.structure import clause_shares, order, stances
from newsloom.checking.score.ties import frames, parts, ties
from newsloom.text.lexicon import word_table
from newsloom.text.meaning.parsing import word_keys
from newsloom.text.meaning.terms import Term
from newsloom.text.meaning.thesaurus import rarity
from newsloom.text.tokens import fold

Columns = dict[str, NDArray[np.float32]]
"""Each feature's value for each term."""

_RATIOS = (
    *((part, "best place") for part in ("overall", "near", "rival overall", "taken overall")),
    *(
        (part, "home fit")
        for part in ("sentence", "rival sentence", "said by it", "said by another")
    ),
    *((part, "held") for part in ("held by best", "held by best stretch", "home fit", "overall")),
    ("clause held", "clause placed"),
    ("mean ordered", "mean near"),
)
_Values = dict[str, Any]
"""Arrays or lists, a value for each term."""

_KINDS = ("word", "name", "figure", "date")


def rivals(aligned: Alignment, *, taken: bool = False) -> NDArray[np.intp]:
    """For each term, the source's other term of its kind that best fits its place; or -1.

    With `taken`, one that stands for another term of the claim, as when two have changed places.
    """
    mine, theirs = (
        np.array([_sort(term) for term in side]) for side in (aligned.claim.terms, aligned.terms)
    )
    is_taken = aligned.match.max(0) >= 0.8
    allowed = (mine[:, None] == theirs) & (aligned.match < 0.8) & (is_taken == taken)
    allowed &= np.array([not term.light for term in aligned.terms])
    for row, term in enumerate(aligned.claim.terms):
        for column in np.flatnonzero(allowed[row]) if term.quantity else ():
            other = aligned.terms[column]
            fates = term.outcomes and other.outcomes
            is_same_fate = taken or not fates or not term.outcomes.isdisjoint(other.outcomes)
            allowed[row, column] = is_same_fate and count_alike(term, other)
    tags = [np.array([t.tag for t in side]) for side in (aligned.claim.terms, aligned.terms)]
    scores = aligned.fit.overall + 0.2 * aligned.fit.slot + 0.1 * aligned.relations.likeness
    scores = scores * np.where(tags[0][:, None] == tags[1], 1, 0.8)
    return np.where(allowed.any(1), np.where(allowed, scores, -1).argmax(1), -1)


def term_features(aligned: Alignment, sources: Sources) -> Columns:
    """One value of each feature for each term of the claim."""
    found = _own(aligned, sources) | _partner(aligned) | _company(aligned)
    found |= stances(aligned) | order(aligned) | novelty(aligned)
    found |= ties(aligned) | frames(aligned) | parts(aligned)
    for name, chosen in (("rival", rivals(aligned)), ("taken", rivals(aligned, taken=True))):
        found |= _rival(aligned, name, chosen)
    size = len(aligned.claim.terms)
    whole = {name: [value] * size for name, value in _whole(aligned, sources).items()}
    columns = {name: np.asarray(values, np.float32) for name, values in (found | whole).items()}
    # A free rewording fits nowhere well, so some fits count only against the best that there is.
    return columns | {f"{a} of {b}": columns[a] / (columns[b] + 0.1) for a, b in _RATIOS}


def _whole(aligned: Alignment, sources: Sources) -> dict[str, float]:
    """How the claim's wording as a whole overlaps its evidence."""
    keys = word_keys(fold(aligned.claim.text))
    rows = [passage.keys for passage in aligned.passages]
    given = {key for passage in aligned.evidence for key in passage.keys}
    pronouns = [set(words) for words in word_table("pronouns.third").values()]
    owners = aligned.owners[aligned.partners][aligned.strengths >= MATCHED]
    counts = Counter(term.text for term in aligned.claim.terms if not term.light)
    return _setting(aligned, sources) | {
        "missing words": _missing(keys, rows, 1),
        "missing pairs": _missing(keys, rows, 2),
        "missing triples": _missing(keys, rows, 3),
        "missing fours": _missing(keys, rows, 4),
        "missing pairs in best": _missing(keys, [aligned.evidence[0].keys], 2),
        "fragments": _fragments(keys, rows),
        "changes of passage": sum(one != other for one, other in pairwise(owners)),
        "evidence": len(aligned.evidence),
        "repeats": counts.total() - len(counts),
        "other pronoun": sum(bool(each & set(keys)) > bool(each & given) for each in pronouns),
    }


def _is_vague(term: Term) -> bool:
    """Writers count "the two judges" for themselves, and put "dozens" for any number."""
    if not (quantity := term.quantity) or quantity.kind != "count":
        return False
    is_pair = quantity.value == 2 and not term.outcomes and not term.text[0].isdigit()
    return is_pair or quantity.bound == "several"


def _sort(term: Term) -> str:
    return f"{term.quantity.kind} figure" if term.quantity else term.kind


def _setting(aligned: Alignment, sources: Sources) -> dict[str, float]:
    shares = aligned.weights / aligned.weights.sum()
    return {
        "chinese": aligned.claim.chinese,
        "translated": aligned.claim.chinese != aligned.evidence[0].parse.chinese,
        "source size": round(math.log(min(sources.words, 400) + 1)),
        "terms": len(shares),
        "held by best": (shares @ aligned.held).max(),
        "held by best stretch": (shares @ aligned.held_nearby).max(),
        "held": shares @ aligned.held.max(1),
        "mean near": shares @ (aligned.fit.near * aligned.firm).max(1),
        "mean ordered": shares @ (aligned.fit.ordered * aligned.firm).max(1),
    }


def _own(aligned: Alignment, sources: Sources) -> _Values:
    terms, days = aligned.claim.terms, {p.day for p in aligned.evidence if p.day}
    found: _Values = {k: [term.kind == k for term in terms] for k in _KINDS}
    for tag in ("person", "location", "verb", "modifier"):
        found[tag] = [term.tag == tag for term in terms]
    return found | {
        "light": [term.light for term in terms],
        "rarity": [max(map(rarity, term.keys), default=0) for term in terms],
        "letters": [len(term.text) / (3 if term.text.isascii() else 1) for term in terms],
        "mentions": [math.log1p(sources.mentions(term)) for term in terms],
        "speaks": [term.speaks for term in terms],
        "opens": [at == 0 for at in range(len(terms))],
        "in sources": [
            sum(map(sources.has, t.keys)) / len(t.keys) if t.keys else -1 for t in terms
        ],
        "size": [min(abs(t.quantity.value), 12) if t.quantity else -1 for t in terms],
        "hedged": [bool(t.quantity and t.quantity.bound != "exact") for t in terms],
        "vague": [_is_vague(term) for term in terms],
        "digits": [any(map(str.isdigit, term.text)) for term in terms],
        "day of report": [any(falls_on(term, day) for day in days) for term in terms],
        "calculated": [row in aligned.calculated for row in range(len(terms))],
        "miscalculated": [row in aligned.miscalculated for row in range(len(terms))],
    }


def _partner(aligned: Alignment) -> _Values:
    rows, columns = np.arange(len(aligned.partners)), aligned.partners
    fit, firm, (listed, likeness, opposed) = aligned.fit, aligned.firm, aligned.relations
    there = aligned.strengths >= 0.5
    found = {name: matrix[rows, columns] * there for name, matrix in fit._asdict().items()}
    home = aligned.owners[fit.sentence.argmax(1)]
    others = clause_shares(aligned) * (1 - np.eye(len(rows))) + aligned.weights / 50
    clause_home = (others @ aligned.held).argmax(1)
    speakers = np.array([term.speaks for term in aligned.terms])
    opposite = (fit.overall * opposed).max(1)
    found |= {
        "strength": aligned.strengths,
        "strongest": aligned.match.max(1),
        "listed": listed[rows, columns],
        "likeness": likeness[rows, columns],
        "best near": (fit.near * firm).max(1),
        "order": found["ordered"] - found["crossed"],
        "best order": ((fit.ordered - fit.crossed) * firm).max(1),
        "held at home": aligned.held[rows, home],
        "listed at home": (listed * ~opposed * (aligned.owners == home[:, None])).max(1),
        "held near home": aligned.held_nearby[rows, home],
        "held at clause home": aligned.held[rows, clause_home],
        "held near clause home": aligned.held_nearby[rows, clause_home],
        "said by it": (fit.sentence * firm * speakers).max(1),
        "said by another": (fit.sentence * (firm < 0.5) * speakers).max(1),
        "home fit": fit.sentence.max(1),
        "away from home": fit.sentence.max(1) - found["sentence"],
        "away from stretch": fit.stretch.max(1) - found["stretch"],
        "best place": fit.overall.max(1),
        "out of place": fit.overall.max(1) - found["overall"],
        "holders": (aligned.held > 0.8).mean(1),
        "opposite": opposite,
        "opposite lead": (opposite - found["overall"] * firm[rows, columns]) * (opposite > 0),
    }
    found["other speaker"] = found["said by another"] - found["said by it"]
    return found | _agreement(aligned, "partner", np.where(there, columns, -1))


def _rival(aligned: Alignment, name: str, columns: NDArray[np.intp]) -> _Values:
    rows, there = np.arange(len(columns)), columns >= 0
    own = aligned.firm[rows, aligned.partners]
    found = {}
    for part in ("overall", "near", "ordered", "slot", "sentence"):
        matrix = getattr(aligned.fit, part)
        found[f"{name} {part}"] = value = matrix[rows, columns] * there
        found[f"{name} {part} lead"] = value - matrix[rows, aligned.partners] * own
    found[f"{name} likeness"] = aligned.relations.likeness[rows, columns] * there
    found[f"{name} listed"] = aligned.relations.listed[rows, columns] * there
    if name == "taken":
        others = aligned.match[:, columns].argmax(0)
        ordered = aligned.fit.ordered + aligned.fit.near / 2
        kept = ordered[rows, aligned.partners] + ordered[others, aligned.partners[others]]
        swapped = ordered[rows, columns] + ordered[others, aligned.partners]
        found["swap gain"] = np.where(there & (own > 0.5), swapped - kept, -2)
    return found | _agreement(aligned, name, columns)


def _agreement(aligned: Alignment, name: str, columns: NDArray[np.intp]) -> _Values:
    """1 where the two terms agree in a respect, -1 where they differ, 0 where one is silent."""
    pairs = [
        (term, aligned.terms[at] if at >= 0 else Term(0, 0, "", "mark"))
        for term, at in zip(aligned.claim.terms, columns, strict=True)
    ]

    def compare(one: object, other: object) -> int:
        return 0 if not (one and other) else 1 if one == other else -1

    return {
        f"{name} role": [compare(a.role, b.role) for a, b in pairs],
        f"{name} tag": [compare(a.tag, b.tag) for a, b in pairs],
        f"{name} outcome": [compare(a.outcomes, b.outcomes) for a, b in pairs],
        f"{name} counted": [compare(a.counted[-1:], b.counted[-1:]) for a, b in pairs],
        f"{name} speaks": [b.speaks for _, b in pairs],
        f"{name} turned": [{a.role, b.role} == {"from", "to"} for a, b in pairs],
    }


def _company(aligned: Alignment) -> _Values:
    """An invented clause is new throughout; a rewording has new words among the source's."""
    weights, size = aligned.weights, len(aligned.weights)
    clauses = np.array([term.clause for term in aligned.claim.terms])
    gaps = np.arange(size) - np.arange(size)[:, None]
    placed = (aligned.firm * (aligned.fit.stretch / (aligned.fit.stretch.max() + 0.01))).max(1)
    found = {"terms after": np.minimum(np.arange(size)[::-1], 4)}
    for name, mask in {
        "clause": clauses == clauses[:, None],
        "before": (gaps < 0) & (gaps >= -2),
        "after": (gaps > 0) & (gaps <= 2),
        "around": np.abs(gaps) <= 2,
        "rest": gaps >= 0,
    }.items():
        shares = mask * weights / ((mask * weights).sum(1, keepdims=True) + 1e-6)
        found[f"{name} placed"] = np.where(mask.any(1), shares @ placed, -1)
        if name in ("clause", "around", "rest"):
            found[f"{name} held"] = (shares @ aligned.held).max(1)
            found[f"{name} new"] = (mask * weights) @ (1 - placed)
    found["clause terms"] = (clauses == clauses[:, None]).sum(1)
    return found


def _missing(keys: list[str], rows: Sequence[list[str]], size: int) -> float:
    def grams(row: list[str]) -> list[tuple[str, ...]]:
        return list(zip(*(row[at:] for at in range(size)), strict=False))

    given = {gram for row in rows for gram in grams(row)}
    return sum(gram not in given for gram in grams(keys)) / max(len(keys) - size + 1, 1)


def _fragments(keys: list[str], rows: Sequence[list[str]]) -> int:
    """How many copied stretches make up the claim, taking the longest at each point."""
    text = "|".join(f" {' '.join(row)} " for row in rows)
    count = start = 0
    while start < len(keys):
        end = start + 1
        while end < len(keys) and f" {' '.join(keys[start : end + 1])} " in text:
            end += 1
        count, start = count + 1, end
    return count
