"""The chance that a draft is supported: the product of its sentences' chances."""

import math
from collections.abc import Iterable

from newsloom.checking.features import Features
from newsloom.checking.weights import weights

ENTAILMENT = "entailment"


def score(sentences: Iterable[Features]) -> float:
    return round(math.prod(map(_chance, sentences)), 6)


def with_entailment(features: Features, chance: float) -> Features:
    """The features with a model's opinion among them, if it has one."""
    if math.isnan(chance):
        return features
    clipped = min(max(chance, 1e-3), 1 - 1e-3)
    return features | {ENTAILMENT: math.log(clipped / (1 - clipped)) / 4}


def _chance(features: Features) -> float:
    named = weights("score_with_entailment" if ENTAILMENT in features else "score")
    return 1 / (1 + math.exp(-sum(named.get(name, 0) * value for name, value in features.items())))
