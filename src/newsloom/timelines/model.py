"""The learned weights: three linear models over named features, and a prior for common words."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from newsloom.extracts.ngrams import Floats

MODEL_FILE = Path(__file__).parent / "weights.json"

Features = Mapping[str, NDArray[Any]]
Weights = Mapping[str, float]


@dataclass(frozen=True, slots=True)
class Model:
    days: Weights
    terms: Weights
    sentences: Weights
    words: Weights
    """Log-odds to add for words that timelines use more, or less, than their features suggest."""


@cache
def shipped_model() -> Model:
    return Model(**orjson.loads(MODEL_FILE.read_bytes()))


def weighted_sum(features: Features, weights: Weights) -> Floats:
    total: Floats = np.add.reduce([weights[name] * column for name, column in features.items()])
    return total
