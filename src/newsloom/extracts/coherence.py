"""The chance that an editor would have to mend a sentence, given the picks that it would join.

Two logistic models, trained on model-labelled summaries by `training/coherence/train.py`.
"""

import json
from functools import cache
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from newsloom.arrays import Bools, Floats, Ints
from newsloom.extracts.pool import Pool
from newsloom.learning.matching import require_features
from newsloom.text.anaphora import find_anaphors

WEIGHTS_FILE = Path(__file__).with_name("coherence.json")
Features = dict[str, Floats | Bools]
_Value = TypeVar("_Value", bound=np.generic)

_NEVER = np.iinfo(np.intp).max
_LEAD_RANKS = 2
_CHINESE_TERM = 0.6
"""About how many words a Chinese character is worth."""
_NEAR = 3
"""A mention within so many sentences is likely to be what "the car" means."""


class Coherence:
    """Follows a summary as it grows. Every array has one entry for each sentence of the pool."""

    def __init__(self, pool: Pool) -> None:
        self._pool, size, meanings = pool, len(pool), pool.meanings
        self._anaphors = find_anaphors(pool.grams, 2 * pool.position + (pool.rank < 0))
        self.reorder(np.arange(size))
        self._picked = np.zeros(size, np.bool_)
        self._introduced = np.full(pool.terms.width, _NEVER)
        """The place of the first pick that holds each term."""
        self._said = np.zeros(meanings.width, np.bool_)
        self._rarity = np.log1p(size / np.maximum(np.bincount(meanings.term), 1))[meanings.term]
        in_leads = np.bincount(meanings.term, (pool.rank < _LEAD_RANKS)[meanings.sentence])
        centrality = np.log1p(np.maximum(in_leads - 1, 0))
        self._centrality = centrality[meanings.term]
        self._is_number = _number_terms(pool)[meanings.term]
        self._rare_mass = meanings.total(self._rarity) + 1e-9
        self._central_mass = meanings.total(self._centrality) + 1
        self._likeness = {name: np.zeros(size) for name in self._likeness_to(0)}
        self._own = _own_features(pool)
        gist = meanings.total(self._centrality**2) / (centrality @ centrality + 1e-9)
        self._own["gist"] = np.sqrt(gist)

    def open_at(self, index: int) -> None:
        """Read this sentence first, the rest of its article next, and the other articles after."""
        places, own = np.arange(len(self._pool)), self._pool.position == self._pool.position[index]
        self.reorder(places - len(places) * (own & (places >= index)))

    def reorder(self, places: Ints) -> None:
        """Set the order in which sentences would be read, before any is picked."""
        pool, self.places = self._pool, places
        self.has_previous: Bools = pool.rank > 0
        """Whether the sentence before it in its article would also be read just before it."""
        self.has_previous[0] = False
        self.has_previous[1:] &= (np.diff(pool.rank) == 1) & (np.diff(places) == 1)
        self.has_previous[1:] &= np.diff(pool.position) == 0

    def add(self, index: int) -> None:
        """Note a pick."""
        self._picked[index] = True
        terms = self._pool.terms.of(index)
        self._introduced[terms] = np.minimum(self._introduced[terms], self.places[index])
        self._said[self._pool.meanings.of(index)] = True
        for name, values in self._likeness_to(index).items():
            np.maximum(self._likeness[name], values, out=self._likeness[name])

    def follows(self) -> Bools:
        """Whether each sentence would come straight after the one before it in its article."""
        return self.has_previous & _shifted(self._picked)

    def repeats(self) -> Floats:
        """The chance that each sentence mostly tells again what the picks have told."""
        return _chance("repeat", self.repeat_features()) * self._picked.any()

    def unclear(self) -> tuple[Floats, Floats]:
        """The chance that each is unfit to quote, or cannot be followed where it would stand.

        The second array is that chance if the sentence before it in its article were picked too.
        """
        as_it_is, after_previous = _chance("unclear", self.unclear_features())
        return as_it_is, after_previous

    def repeat_features(self) -> Features:
        """What the model of repeats sees."""
        pool, terms = self._pool, self._pool.meanings
        said = self._said[terms.term]
        quoted = np.bincount(pool.position, self._picked)[pool.position] > 0
        return {
            **self._likeness,
            "share said": terms.total(said) / np.maximum(terms.sizes, 1),
            "rare share said": terms.total(said * self._rarity) / self._rare_mass,
            "numbers said": np.minimum(terms.total(said & self._is_number), 3),
            "new numbers": np.minimum(terms.total(~said & self._is_number), 3),
            "picks": np.full(len(pool), np.log1p(self._picked.sum())),
            "another lead": ~quoted & (pool.rank < _LEAD_RANKS),
            "follows": self.follows(),
            "alone": pool.alone,
            **{name: self._own[name] for name in ("rank", "length", "chinese")},
        }

    def unclear_features(self) -> Features:
        """What the other model sees. Those that depend on the previous sentence have two rows."""
        pool, anaphors, own = self._pool, self._anaphors, self._own
        follows = np.array([self.follows(), self.has_previous])
        apart = ~follows
        opens = apart & (self.places <= self.places[self._picked].min(initial=_NEVER))
        unmet = self._introduced[anaphors.term] >= self.places[anaphors.sentence]
        near, forms = anaphors.distance <= _NEAR, anaphors.forms
        cell = 2 * anaphors.sentence + (anaphors.distance == 1)

        def count(chosen: Bools) -> Floats:
            counts = np.bincount(cell[unmet & chosen], minlength=2 * len(pool))
            logs: Floats = np.log1p(counts[::2] + counts[1::2] * apart)
            return logs

        return {
            **own,
            "needs previous, apart": pool.needs_previous * apart,
            "opens": opens,
            "opinion, opens": pool.opinion * opens,
            "follows": follows,
            "unmet bare names": count(forms["bare name"]),
            "unmet definites": count(forms["definite"] & near),
            "unmet subjects": count(forms["subject"]),
            "unmet terms": count(near) * (_CHINESE_TERM if pool.chinese else 1),
            "likeness": self._likeness["central cosine"],
            "previous retold": _shifted(self._likeness["rare cosine"])
            * (self.has_previous & apart),
            "rank, apart": own["rank"] * apart,
        }

    def _likeness_to(self, index: int) -> dict[str, Floats]:
        pool, terms = self._pool, self._pool.meanings
        held = np.zeros(terms.width, np.bool_)
        held[terms.of(index)] = True
        shared = held[terms.term]
        sentence, sizes = terms.sentence[shared], np.maximum(terms.sizes, 1)

        def cosine(weights: Floats, mass: Floats) -> Floats:
            lengths: Floats = np.sqrt(mass * mass[index])
            return np.bincount(sentence, weights[shared], len(pool)) / lengths

        count = np.bincount(sentence, minlength=len(pool))
        elsewhere = pool.position != pool.position[index]
        return {
            "rare cosine": cosine(self._rarity, self._rare_mass),
            "central cosine": cosine(self._centrality, self._central_mass),
            "within a pick": count / sizes,
            "holds a pick": count / sizes[index],
            "cosine across articles": count / np.sqrt(sizes * sizes[index]) * elsewhere,
        }


def _own_features(pool: Pool) -> Features:
    """Those that no pick changes."""
    return {
        "unfit": _log_odds(pool.unfit),
        "not alone": _log_odds(1 - pool.alone),
        "needs previous": pool.needs_previous,
        "rank": np.log(np.maximum(pool.rank, 0) + 1),
        "length": np.log1p(pool.grams.lengths * (_CHINESE_TERM if pool.chinese else 1)),
        "opinion": pool.opinion,
        "chinese": np.full(len(pool), pool.chinese),
    }


def _shifted(values: NDArray[_Value]) -> NDArray[_Value]:
    """Each sentence's predecessor's value."""
    return np.concatenate((values[-1:], values[:-1]))


def _number_terms(pool: Pool) -> Bools:
    tokens, first = pool.grams.tokens, pool.grams.word_first
    codes = tokens.codes[tokens.start[first]]
    is_number = np.zeros(pool.meanings.width, np.bool_)
    is_number[: len(first)] = (codes >= ord("0")) & (codes <= ord("9"))
    return is_number


def _log_odds(chance: Floats) -> Floats:
    chance = np.clip(chance, 0.003, 0.997)
    odds: Floats = np.log(chance / (1 - chance))
    return odds


def _chance(model: str, features: Features) -> Floats:
    weights = _weights()[model]
    require_features(("bias", *features), weights)
    odds = sum(weights[name] * values for name, values in features.items())
    chance: Floats = 1 / (1 + np.exp(-weights["bias"] - odds))
    return chance


@cache
def _weights() -> dict[str, dict[str, float]]:
    weights: dict[str, dict[str, float]] = json.loads(WEIGHTS_FILE.read_text("utf-8"))
    return weights
