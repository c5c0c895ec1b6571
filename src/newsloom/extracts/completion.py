"""The sentence that finishes a lead's news: the verdict after "The court ruled", or the toll."""

from functools import cache
from pathlib import Path

import numpy as np

from newsloom.arrays import Bools, Floats, Ints
from newsloom.extracts.fitness import CLASSES, Fitness
from newsloom.extracts.judges import Features, Judge, read_judge
from newsloom.extracts.pool import Pool
from newsloom.extracts.sameness import Sameness
from newsloom.text.quantities import tolls

MODEL_FILE = Path(__file__).with_name("completion.npz")
COMPLETION_CLASSES = ("needed", "spare", "flawed")
_REACH = 2
_LEAST_GAIN, _TOLL_GAIN, _SKIP_COST = 0.1, 0.25, 0.1
_NEEDED, _MOST_FLAWED = 0.4, 0.22


class Completion:
    """A headline says what the news is, so the sentence to try is the one with most of the rest."""

    def __init__(self, fitness: Fitness, sameness: Sameness, pool: Pool) -> None:
        self._fitness, self._sameness, self._pool = fitness, sameness, pool

    def of(self, lead: int) -> int | None:
        """The later sentence of its article that a reader of this one needs, if there is one."""
        if (index := self.candidate(lead)) is None or self._pool.is_misprinted(index):
            return None
        chances = _shipped_judge().predict(self.features(lead, index))
        return index if is_wanted(chances)[0] else None

    def candidate(self, lead: int) -> int | None:
        pool = self._pool
        rows = np.arange(lead + 1, min(lead + 1 + _REACH, len(pool)))
        rows = rows[np.cumprod(self._fitness.has_previous[rows]) > 0]
        if pool.rank[lead] < 0 or not len(rows):
            return None
        gains = self._headline_shares(lead, rows)[1] - _SKIP_COST * (rows - lead - 1)
        gains += _TOLL_GAIN * np.array([self._adds_a_toll(lead, row) for row in rows.tolist()])
        return int(rows[gains.argmax()]) if gains.max() >= _LEAST_GAIN else None

    def features(self, lead: int, index: int) -> Features:
        pool, fitness, row = self._pool, self._fitness, np.array([index])
        told, gain = self._headline_shares(lead, row)
        alone = fitness.verdicts(fitness.context(()), np.array([lead]))
        after = fitness.verdicts(fitness.context([lead]), row)
        pair = {"lead": (lead, alone), "next": (index, after)}
        features = {
            "headline told": np.array([told]),
            "headline gained": gain,
            "toll gained": np.array([self._adds_a_toll(lead, index)]),
            "skips": row > lead + 1,
            "deep": pool.rank[[lead]] > 0,
            "repeats": self._sameness.repeats(lead, row),
            "chinese": pool.in_chinese[row],
        }
        for name, (at, verdicts) in pair.items():
            odds = np.log(verdicts + 0.01)
            features |= {f"{name} {kind}": each for kind, each in zip(CLASSES, odds, strict=True)}
            features |= {
                f"{name} terms": np.log1p(pool.terms.sizes[[at]]),
                f"{name} digits": np.log1p([sum(map(str.isdigit, pool.texts[at]))]),
                f"{name} decisive": pool.phrasing["decisive"][[at]],
                f"{name} forecast": pool.phrasing["forecast"][[at]],
            }
        return features

    def _headline_shares(self, lead: int, rows: Ints) -> tuple[float, Floats]:
        """The share of its headline that the lead tells, and what each of the rows adds to that."""
        pool, terms = self._pool, self._pool.terms
        first = int(np.flatnonzero(pool.position == pool.position[lead])[0])
        if pool.rank[first] >= 0:
            return 1, np.zeros(len(rows))
        wanted = terms.of(first)
        weights = pool.rarity[wanted] + 1
        weights = weights / (weights.sum() + 1)
        left = weights * ~np.isin(wanted, terms.of(lead))
        gains = np.array([left @ np.isin(wanted, terms.of(row)) for row in rows.tolist()])
        return float(weights.sum() - left.sum()), gains

    def _adds_a_toll(self, lead: int, index: int) -> bool:
        return bool(tolls(self._pool.texts[index])) and not tolls(self._pool.texts[lead])


def is_wanted(chances: Floats) -> Bools:
    """From a row of chances for each of `COMPLETION_CLASSES`."""
    needed, _, flawed = chances
    wanted: Bools = (needed > _NEEDED) & (flawed < _MOST_FLAWED)
    return wanted


@cache
def _shipped_judge() -> Judge:
    return read_judge(MODEL_FILE)
