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
        self._weights = np.array(kinds, np.float32).take(terms.term, axis=1)
        """A column for each entry: 1, its term's rarity, and if it is a number, name or plain."""
        self._cells = terms.sentence + len(pool) * np.arange(len(kinds))[:, None]
        self._totals = self._sum(np.arange(len(terms.term)))
        phrasings = [pool.phrasing["forecast"], pool.phrasing["decisive"]]
        self._own = np.array([*phrasings, pool.rank <= 0, pool.alone, pool.in_chinese], np.float32)
        self._is_forecast = 0.5 + 0.5 * np.tanh(self._own[0] / 2)

    def repeats(self, index: int, rows: Ints, *, days: Ints | None = None) -> Floats:
        """The chance that each of `rows` tells what this one does, and little else.

        `days` has a day number for each sentence of the pool; by default that of publication.
        """
        table = self._table(index, rows, days)
        chances: Floats = shipped_judges().repeats.predict_table(_FEATURES, table)[1]
        chances[rows == index] = 1
        return chances

    def overtakes(self, index: int, rows: Ints, *, days: Ints | None = None) -> Floats:
        """The chance that each of `rows` tells what came of this one's forecast or count."""
        pool, days = self._pool, self._pool.day if days is None else days
        judge, features = shipped_judges().overtakes, self.overtaking_features(index, rows, days)
        chances: Floats = judge.predict(features)[1]
        chances *= (days[rows] >= days[index]) & (pool.position[rows] != pool.position[index])
        return chances

    def features(self, index: int, rows: Ints, days: Ints | None = None) -> Features:
        """What both judges see of each pair."""
        return dict(zip(_FEATURES, self._table(index, rows, days), strict=True))

    def overtaking_features(self, index: int, rows: Ints, days: Ints | None = None) -> Features:
        """Also whether the other tells as done what this one tells as expected."""
        features = self.features(index, rows, days)
        done = self._is_forecast[index] * (1 - self._is_forecast[rows])
        return {**features, "done": done, "same thing done": done * features["words retold"]}

    def _table(self, index: int, rows: Ints, days: Ints | None) -> Floats:
        pool, terms = self._pool, self._pool.terms
        days = pool.day if days is None else days
        held = np.zeros(terms.width, np.bool_)
        held[terms.of(index)] = True
        shared = self._sum(held.take(terms.term).nonzero()[0]).take(rows, axis=1)
        table = np.zeros((len(_FEATURES), len(rows)), np.float32)
        sizes = table[10:20].reshape(2, 5, len(rows))
        sizes[0], sizes[1] = self._totals.take(rows, axis=1), self._totals[:, index, None]
        table[:10] = (shared / (sizes + 1)).reshape(10, len(rows))
        np.log1p(sizes - shared + 1e-3, out=sizes)
        table[20:25], table[25:27] = self._own.take(rows, axis=1), self._own[:2, index, None]
        table[27] = pool.position.take(rows) == pool.position[index]
        if days[index]:
            lag = (days[rows] - days[index]) * (days[rows] > 0)
            table[28], table[29] = np.log1p(np.minimum(np.abs(lag), _LONGEST_GAP)), lag > 0
        return table

    def _sum(self, entries: Ints) -> Floats:
        """A column for each sentence: the weights of those of the entries that are its own."""
        cells, weights = (each.take(entries, axis=1) for each in (self._cells, self._weights))
        sums = np.bincount(cells.ravel(), weights.ravel(), len(weights) * len(self._pool))
        return sums.astype(np.float32).reshape(len(weights), -1)


_FEATURES = (
    *(
        f"{kind} {measure}"
        for measure in ("told", "retold", "new", "left out")
        for kind in ("terms", "rare terms", "numbers", "names", "words")
    ),
    *("forecast", "decisive", "lead", "alone", "chinese"),
    *("first forecast", "first decisive", "same article", "gap", "later"),
)
"""The rows of the table of pairs, in order."""
