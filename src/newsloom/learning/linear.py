"""A linear model over words and other categories, stored as text."""

import gzip
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import repeat
from pathlib import Path

import orjson

from newsloom.learning.matching import require_features

Features = Mapping[str, Iterable[str]]
"""Each feature's values in one example, such as the words on its left."""


@dataclass(frozen=True, slots=True)
class LinearModel:
    """A weight for each value of each named feature. A value never seen weighs nothing."""

    weights: Mapping[str, Mapping[str, float]]
    bias: float = 0.0

    @classmethod
    def load(cls, path: Path) -> "LinearModel":
        """The model that `save` wrote."""
        return cls(**orjson.loads(gzip.decompress(path.read_bytes())))

    def save(self, path: Path) -> None:
        """Write the model as compressed JSON, the same bytes each time."""
        stored = {"weights": self.weights, "bias": self.bias}
        path.write_bytes(gzip.compress(orjson.dumps(stored, option=orjson.OPT_SORT_KEYS), mtime=0))

    def score(self, features: Features) -> float:
        """The log-odds. Raises `ValueError` unless the features are those that it was fitted on."""
        if features.keys() != self.weights.keys():
            require_features(features, self.weights)
        total = self.bias
        for name, values in features.items():
            total += sum(map(self.weights[name].get, values, repeat(0.0)))
        return total
