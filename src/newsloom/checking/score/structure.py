"""Features of who does what, and of what is denied or doubted."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from newsloom.checking.checks.alignment import MATCHED, Alignment
from newsloom.checking.score.ties import sort_of
from newsloom.text.meaning.parsing import word_keys
from newsloom.text.meaning.terms import Term
from newsloom.text.meaning.thesaurus import Matrix
from newsloom.text.tokens import fold

_STANCES = {
    "negated": {"negated"},
    "denied": {"negated", "privative"},
    "doubted": {"doubted"},
    "planned": {"planned"},
    "unreal": {"doubted", "planned"},
    "done": {"done"},
}
_PARTIES, _DIRECTED = ("name", "noun"), ("to", "against", "from")
_ORDERED_PASSAGES = 4
_SWAPPED_DETAILS = 8


def clause_shares(aligned: Alignment) -> Matrix:
    """For each term, the share of its clause's worth that each term has."""
    clauses = np.array([term.clause for term in aligned.claim.terms])
    own = (clauses == clauses[:, None]) * aligned.weights
    shares: Matrix = own / own.sum(1, keepdims=True)
    return shares


def stances(aligned: Alignment) -> dict[str, Matrix]:
    """A denial or a doubt that one side has and the other lacks: on a term, and on its clause."""
    sure = aligned.firm * aligned.fit.overall
    trust, shares = sure.max(1), clause_shares(aligned)
    close = sure >= 0.8 * trust[:, None]  # Of places that fit as well, any may bear it out.
    clauses = np.array([term.clause for term in aligned.terms]) + 1000 * aligned.owners
    starts = np.flatnonzero(np.diff(clauses, prepend=-1))
    homes = shares @ np.maximum.reduceat(sure, starts, axis=1)
    home = homes.argmax(1)
    found = {"clause home": homes.max(1)}
    for name, marks in _STANCES.items():
        own, given = (
            np.array([bool(marks & term.stance) for term in side], np.float32)
            for side in (aligned.claim.terms, aligned.terms)
        )
        added, dropped = own * (1 - (close * given).max(1)), (1 - own) * (close <= given).all(1)
        for way, change in (("added", added * trust), ("dropped", dropped * trust)):
            found[f"{name} {way}"] = change
            found[f"{name} {way} in clause"] = shares @ change
        in_clause = (shares @ own > 0).astype(np.float32)
        in_passages = np.bincount(aligned.owners, given) > 0
        found |= {
            name: own,
            f"{name} in its place": given[aligned.fit.overall.argmax(1)] - own,
            f"{name} in home clause": np.maximum.reduceat(given, starts)[home] - in_clause,
            f"{name} in home passage": in_passages[aligned.owners[starts[home]]] - in_clause,
        }
    return found


def order(aligned: Alignment) -> dict[str, Matrix]:
    """Whether two terms of a kind stand the other way round about a third, as in "B sued A"."""
    terms, size = aligned.claim.terms, len(aligned.claim.terms)
    mine = np.array([term.place for term in terms])
    theirs = np.array([term.place for term in aligned.terms])
    sorts = np.array([_sort(term) for term in terms])
    signs = np.sign(mine - mine[:, None])
    peers = (sorts == sorts[:, None]) * np.exp(-np.abs(mine - mine[:, None]) / 8) * (signs != 0)
    peers *= [[not _is_mutual(one, other) for other in terms] for one in terms]
    pivots = np.array([1.0 if term.tag == "verb" else 0.6 for term in terms])
    shares = aligned.weights @ aligned.held / aligned.weights.sum()
    votes, kept, turned = (np.zeros((size, size)) for _ in range(3))
    for passage in np.argsort(-shares)[:_ORDERED_PASSAGES]:
        inside = np.flatnonzero(aligned.owners == passage)
        columns = inside[(aligned.firm * (0.1 + aligned.fit.near))[:, inside].argmax(1)]
        firm = aligned.firm[np.arange(size), columns]
        agree = signs * np.sign(theirs[columns] - theirs[columns, None]) * np.outer(firm, firm)
        votes += agree * shares[passage] ** 2
        for best, side in ((kept, agree), (turned, -agree)):
            before = (side * (signs > 0)).clip(0)
            around = (before[:, :, None] * pivots[:, None] * before).max(1) * shares[passage]
            np.maximum(best, around + around.T, out=best)
    return {
        "order votes": (votes * peers).min(1),
        "order votes for": (votes * peers).max(1),
        "turned about": (turned * peers).max(1),
        "turned and not kept": ((turned - kept) * peers).max(1),
        "kept about": (kept * peers).max(1),
        "runs gained": swap_gains(aligned),
    }


def swap_gains(aligned: Alignment) -> Matrix:
    """How many more runs of its evidence's words the claim would have with two terms exchanged."""
    text, terms = aligned.claim.text, aligned.claim.terms
    given = {run for passage in aligned.evidence for run in _runs(passage.text)}
    own, gains = len(_runs(text) & given), np.zeros(len(terms), np.float32)
    details = [at for at, term in enumerate(terms) if term.kind != "word"][:_SWAPPED_DETAILS]
    for pair in combinations(details, 2):
        a, b = (terms[at] for at in pair)
        is_listed = b.place - a.place <= 1 and a.role == b.role  # A list has no order.
        if a.kind == b.kind and not is_listed and not _is_mutual(a, b):
            other = text[b.start : b.end] + text[a.end : b.start] + text[a.start : a.end]
            gain = len(_runs(text[: a.start] + other + text[b.end :]) & given) - own
            gains[list(pair)] = gains[list(pair)].clip(gain)
    return gains


def exchanged(aligned: Alignment) -> NDArray[np.bool_]:
    """The parties, named or not, that have each other's place about a verb or a preposition."""
    terms, found = aligned.claim.terms, np.zeros(len(aligned.claim.terms), np.bool_)
    matched = np.flatnonzero(aligned.strengths >= MATCHED).tolist()
    rows = sorted(matched, key=lambda at: terms[at].place)
    theirs = [aligned.terms[at] for at in aligned.partners]
    for trio in zip(rows, rows[1:], rows[2:], strict=False):
        (a, verb, b), (x, same, y) = ([side[at] for at in trio] for side in (terms, theirs))
        is_plain = not any(t.role or t.speaks or sort_of(t) not in _PARTIES for t in (a, b, x, y))
        is_verb = sort_of(verb) == sort_of(same) == "verb"
        if (
            is_plain
            and is_verb
            and y.place < same.place < x.place
            and _in_one_clause(aligned, trio)
        ):
            found[[trio[0], trio[2]]] = True
    for pair in combinations(rows, 2):
        (a, b), (x, y) = ([side[at] for at in pair] for side in (terms, theirs))
        is_taken = b.role == x.role in _DIRECTED and not a.role and not y.role
        if is_taken and y.place < x.place and _in_one_clause(aligned, pair):
            found[list(pair)] = True
    return found


def _in_one_clause(aligned: Alignment, rows: Sequence[int]) -> bool:
    """On both sides."""
    columns = aligned.partners[list(rows)]
    theirs = {(aligned.owners[at], aligned.terms[at].clause) for at in columns}
    return len(theirs) == len({aligned.claim.terms[at].clause for at in rows}) == 1


def _is_mutual(one: Term, other: Term) -> bool:
    """If A is in talks with B, B is in talks with A."""
    later = max(one, other, key=lambda term: term.start)
    return later.kind == "name" and later.role == "with" and one.clause == other.clause


def _runs(text: str) -> set[tuple[str, str, str]]:
    keys = word_keys(fold(text))
    return set(zip(keys, keys[1:], keys[2:], strict=False))


def _sort(term: Term) -> str:
    return term.kind if term.kind != "word" else "noun" if term.tag == "" else f"{term.start}"
