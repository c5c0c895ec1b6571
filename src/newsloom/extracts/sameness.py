"""Whether one sentence tells the same development as another, or makes it out of date."""

import numpy as np

from newsloom.arrays import Floats, Ints
from newsloom.extracts.judges import Features, shipped_judges
from newsloom.extracts.pool import Pool

_LONGEST_GAP = 60


class Sameness:
    """Both judges read the terms that two sentences share, their phrasing and their days."""

    def __init__(self, pool: Pool) -> None:
        self._pool, terms, grams = pool, pool.terms, pool.grams
        first = grams.word_first
        is_number, is_name = np.zeros((2, terms.width), np.bool_)
        is_number[: len(first)] = (grams.tokens.key[first] & 0xFF) - np.uint64(ord("0")) < 10
        is_name[: len(first)] = np.bincount(grams.word, ~grams.tokens.capital) == 0
        is_name &= ~is_number
        single = np.arange(terms.width) < len(first)
        plain = single & ~is_name & ~is_number
        kinds = [np.ones(terms.width), pool.rarity**2, is_number, is_name, plain * pool.rarity]
        self._weights = np.array(kinds, np.float32).T.copy()
        """A row for each term: 1, its rarity, and whether it is a number, a name or plain."""
        self._totals = self._sum(terms.sentence, terms.term)

    def repeats(self, index: int, rows: Ints, *, days: Ints | None = None) -> Floats:
        """The chance that each of `rows` tells what this one does, and little else.

        `days` has a day number for each sentence of the pool; by default that of publication.
        """
        chances: Floats = shipped_judges().repeats.predict(self.features(index, rows, days))[1]
        return np.where(rows == index, 1, chances)

    def overtakes(self, index: int, rows: Ints, *, days: Ints | None = None) -> Floats:
        """The chance that each of `rows` tells what came of this one's forecast or count."""
        pool, days = self._pool, self._pool.day if days is None else days
        chances: Floats = shipped_judges().overtakes.predict(self.features(index, rows, days))[1]
        return chances * (
            (days[rows] >= days[index]) & (pool.position[rows] != pool.position[index])
        )

    def features(self, index: int, rows: Ints, days: Ints | None = None) -> Features:
        """What the judges see of each pair."""
        pool, terms = self._pool, self._pool.terms
        days = pool.day if days is None else days
        held = np.zeros(terms.width, np.bool_)
        held[terms.of(index)] = True
        entries = held[terms.term].nonzero()[0]
        shared = self._sum(terms.sentence[entries], terms.term[entries])[rows].T
        own, other = self._totals[index][:, None], self._totals[rows].T
        measures = np.concatenate(
            (
                shared / (other + 1),
                shared / (own + 1),
                np.log1p(other - shared + 1e-3),
                np.log1p(own - shared + 1e-3),
            )
        )
        gap = np.abs(days[rows] - days[index]) * ((days[rows] > 0) & (days[index] > 0))
        ones = np.ones(len(rows), np.float32)
        return {
            **dict(zip(_MEASURES, measures, strict=True)),
            "gap": np.log1p(np.minimum(gap, _LONGEST_GAP)),
            "later": days[rows] > days[index],
            "same article": pool.position[rows] == pool.position[index],
            "lead": pool.rank[rows] <= 0,
            "alone": pool.alone[rows],
            "chinese": pool.in_chinese[rows],
            **{name: pool.phrasing[name][rows] for name in _PHRASINGS},
            **{f"first {name}": pool.phrasing[name][index] * ones for name in _PHRASINGS},
        }

    def _sum(self, sentence: Ints, term: Ints) -> Floats:
        """For each sentence, the weights of its terms among these, which are in sentence order."""
        running = np.zeros((len(term) + 1, self._weights.shape[1]))
        self._weights.take(term, axis=0).cumsum(axis=0, dtype=float, out=running[1:])
        bounds = running.take(sentence.searchsorted(np.arange(len(self._pool) + 1)), axis=0)
        sums: Floats = bounds[1:] - bounds[:-1]
        return sums


_PHRASINGS = ("forecast", "decisive")
_MEASURES = tuple(
    f"{kind} {measure}"
    for measure in ("told", "retold", "new", "left out")
    for kind in ("terms", "rare terms", "numbers", "names", "words")
)
