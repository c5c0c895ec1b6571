"""The chance that a draft is supported: the product of its sentences' chances."""

import json
import math
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from newsloom.checking.features import Features

WEIGHTS = Path(__file__).parent / "data/score.json"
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
    weights = _weights()["with entailment" if ENTAILMENT in features else "default"]
    return 1 / (1 + math.exp(-sum(weights[name] * value for name, value in features.items())))


@cache
def _weights() -> dict[str, dict[str, float]]:
    weights: dict[str, dict[str, float]] = json.loads(WEIGHTS.read_text("utf-8"))
    return weights
