"""Score articles for a search by BM25, with all forms of a word counted as one word."""

import sqlite3
from collections.abc import Sequence
from dataclasses import replace
from math import log

import numpy as np

from newsloom.arrays import Floats, Ints
from newsloom.store import matches, search
from newsloom.store.picked import Picked, highest_first
from newsloom.store.selection import Selection
from newsloom.text.search.grammar import parse, plain_term
from newsloom.text.search.tree import Term, sought_terms

_TITLE_WEIGHT = 4
_MOST_SCORED = 5000
_SCORED_PER_BEST = 15
_PERIOD_WEIGHT = 0.6
# FTS5 would weigh a rare form such as "banked" far above "bank". Endless weights make its score
# the form's full weight, so the ratio is the saturated count alone: tf / (tf + K).
_SATURATION = f"""SELECT rowid, bm25(search, {_TITLE_WEIGHT}, 1) / bm25(search, 1e15, 1e15)
    FROM search WHERE search MATCH ? AND substr(?, rowid + 1, 1) = x'01'"""


def of_query(db: sqlite3.Connection, queries: Sequence[str], ids: Ints) -> Floats:
    """A score for each of these articles, whose numbers rise. What is excluded adds nothing."""
    return _scores(db, sought_terms(parse(queries)), ids)


def best(
    db: sqlite3.Connection, selection: Selection, words: Sequence[str], limit: int
) -> list[tuple[int, float]]:
    """The selected articles that have any of the words, best first, with their scores."""
    terms = (plain_term(word, quoted=False) for word in words)
    picked = Picked(db, selection)
    scores = _scores(db, [term for term in dict.fromkeys(terms) if term], picked.ids)
    top = highest_first([scores, picked.ids], min(limit, int(np.count_nonzero(scores))))
    return list(zip(picked.ids[top].tolist(), scores[top].tolist(), strict=True))


def for_question(
    db: sqlite3.Connection,
    selection: Selection,
    words: Sequence[str],
    days: tuple[int, int] | None,
    limit: int,
) -> tuple[list[tuple[int, float]], list[float]]:
    """As `best`, with each word's rarity. Being of those `days` counts as one more word."""
    terms = [plain_term(word, quoted=False) or Term(("",)) for word in words]
    picked = Picked(db, selection)
    bonus = np.zeros(len(picked))
    if days and (within := (days[0] <= picked["day"]) & (picked["day"] <= days[1])).any():
        bonus = within * _PERIOD_WEIGHT * _rarity(int(within.sum()), len(picked))
    scores, rarities = _weighed(db, terms, picked.ids, _SCORED_PER_BEST * limit, bonus)
    top = highest_first([scores, picked.ids], min(limit, int(np.count_nonzero(scores))))
    top = top[scores[top] > 0]
    return list(zip(picked.ids[top].tolist(), scores[top].tolist(), strict=True)), rarities


def _scores(db: sqlite3.Connection, terms: Sequence[Term], ids: Ints) -> Floats:
    return _weighed(db, terms, ids, _MOST_SCORED, np.zeros(len(ids)))[0]


def _weighed(
    db: sqlite3.Connection, terms: Sequence[Term], ids: Ints, most: int, bonus: Floats
) -> tuple[Floats, list[float]]:
    """Of very many, only the likeliest are scored in full, and the rest follow them.

    Those are the ones with the rarest terms, above all in the headline, and then the last added.
    """
    (total,) = db.execute("SELECT count(*) FROM articles").fetchone()
    weights, rough = [], np.zeros(len(ids))
    for term in terms:
        holders = matches.matching(db, search.of_term(term))
        weights.append(_rarity(len(holders), total))
        rough += weights[-1] * np.isin(ids, holders, kind="table")
    places = np.flatnonzero(rough)
    rough[places] += bonus[places]
    if len(places) > most:
        for term, weight in zip(terms, weights, strict=True):
            headlined = matches.matching(db, search.of_term(replace(term, in_title=True)))
            rough += weight * np.isin(ids, headlined, kind="table")
        places = np.sort(highest_first([rough, ids], most))
    scores = rough * 1e-6
    if len(places):
        scores[places] += bonus[places] + sum(
            weight * _saturation(db, term, ids[places])
            for term, weight in zip(terms, weights, strict=True)
        )
    return scores, weights


def _rarity(holders: int, total: int) -> float:
    return log(1 + (total - holders + 0.5) / (holders + 0.5))


def _saturation(db: sqlite3.Connection, term: Term, ids: Ints) -> Floats:
    wanted = np.zeros(ids[-1] + 1, np.bool_)
    wanted[ids] = True
    counts = np.zeros(len(ids))
    for form in search.of_each_form(term):
        if rows := db.execute(_SATURATION, (form, wanted.tobytes())).fetchall():
            numbers, shares = np.array(rows).T
            counts[ids.searchsorted(numbers)] += shares / (1 - shares)
    return counts / (1 + counts)
