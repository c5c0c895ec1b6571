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
    opinion = math.log(clipped / (1 - clipped)) / 2
    rewritten = opinion * features.get("long, rewritten", 0)
    return features | {"judged": 1.0, ENTAILMENT: opinion, f"{ENTAILMENT}, rewritten": rewritten}


def _chance(features: Features) -> float:
    named = weights("score_with_entailment" if ENTAILMENT in features else "score")
    return 1 / (1 + math.exp(-sum(named.get(name, 0) * value for name, value in features.items())))
