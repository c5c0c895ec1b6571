"""Whether a sentence's words are rare before its day, shared on it, and common after it."""

import numpy as np

from newsloom.arrays import Bools, Floats, Ints, number_distinct, starts_run
from newsloom.developments.coverage import Coverage
from newsloom.developments.dating import Basis
from newsloom.developments.similarity import Vectors

_FAR = 1 << 22
"""More days than the calendar has."""
_LEAD_RANKS = 2
_FAINT = 0.03
"""A share of the reports below which a term's presence is mostly chance."""


class _Usage:
    """How many reports use a term in a stretch of days, within some of their sentences."""

    def __init__(self, coverage: Coverage, vectors: Vectors, within: Bools) -> None:
        pool, terms = coverage.pool, vectors.terms
        entries = np.flatnonzero((within & (pool.weight == 1))[terms.sentence])
        sentence, term = terms.sentence[entries], terms.term[entries]
        once = number_distinct(term * len(pool.articles) + pool.position[sentence])[1]
        self._uses = np.sort(term[once] * 2 * _FAR + coverage.published[sentence[once]])
        self._reports = np.sort(coverage.published[starts_run(pool.position) & (pool.weight == 1)])

    def counts(self, term: Ints, first: Ints, last: Ints) -> tuple[Ints, Ints]:
        """The reports that use each term from its first day to its last, and all of those days."""
        uses, reports, base = self._uses, self._reports, term * 2 * _FAR
        return (
            uses.searchsorted(base + last, "right") - uses.searchsorted(base + first),
            reports.searchsorted(last, "right") - reports.searchsorted(first),
        )


def persistence_features(
    coverage: Coverage, vectors: Vectors, sentences: Ints
) -> dict[str, Floats]:
    pool = coverage.pool
    row, entry = vectors.entries(sentences)
    # A term has the same history for every sentence of one day.
    terms, days = vectors.terms.term[entry], coverage.day[sentences][row]
    cell, firsts = number_distinct(terms * _FAR + days)
    term, day = terms[firsts], days[firsts]
    start, end = np.zeros_like(day), np.full_like(day, _FAR)
    weight = vectors.weight[entry] ** 2
    sizes = np.maximum(vectors.terms.sizes[sentences], 1)
    features: dict[str, Floats] = {}

    def add(name: str, values: Floats) -> None:
        each = values[cell]
        features[f"{name}_mean"] = np.bincount(row, each, len(sizes)) / sizes
        features[f"{name}_weighted"] = np.bincount(row, each * weight, len(sizes)).astype(float)
        features[f"{name}_peak"] = np.bincount(row, np.maximum(each, 0) ** 4, len(sizes)) ** 0.25

    parts = {"text": pool.rank >= -1, "lead": pool.rank < _LEAD_RANKS, "title": pool.rank < 0}
    for part, within in parts.items():
        usage = _Usage(coverage, vectors, within)
        uses, reports = usage.counts(term, start, day - 1)
        before = uses / (reports + 2)
        uses, reports = usage.counts(term, day, day + 1)
        during = np.maximum(uses - (part != "title"), 0) / (reports + 1)
        uses, reports = usage.counts(term, day + 2, end)
        after = uses / (reports + 2)
        add(f"{part}_before", before)
        add(f"{part}_burst", during * (during + _FAINT) / (during + _FAINT + 2 * before))
        add(f"{part}_lasting", after * (after + _FAINT) / (after + _FAINT + 2 * before))
        add(f"{part}_rise", np.log((after + during + _FAINT) / (2 * before + _FAINT)))
    for name, shares in _told_of_the_day(coverage, vectors, term, day).items():
        add(name, shares)
    return features


def _told_of_the_day(
    coverage: Coverage, vectors: Vectors, term: Ints, day: Ints
) -> dict[str, Floats]:
    """How far each term is shared by the sentences that tell of its day, whenever written."""
    pool, terms = coverage.pool, vectors.terms
    telling = ((coverage.basis <= Basis.LEAD) | (pool.rank < _LEAD_RANKS)) & (pool.weight == 1)
    entries = np.flatnonzero(telling[terms.sentence])
    uses = np.sort(terms.term[entries] * _FAR + coverage.day[terms.sentence[entries]])
    days, cells = np.sort(coverage.day[telling]), term * _FAR + day
    others = np.maximum(uses.searchsorted(cells, "right") - uses.searchsorted(cells) - 1, 0)
    share = others / (days.searchsorted(day, "right") - days.searchsorted(day) + 1)
    everywhere = np.bincount(terms.term[entries], minlength=terms.width)[term]
    return {
        "told_typical": np.sqrt(share),
        "told_particular": np.sqrt(share * others / (everywhere + 1)),
    }
