"""The page model: linear scores of each sentence's n-grams, read in context by small networks."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from newsloom.arrays import Bools, Floats, Ints
from newsloom.learning.matching import require_features
from newsloom.text.page.wording import EDGE_WEIGHT, Words, edge_grams, gram_weights, token_grams

SHIPPED = Path(__file__).with_name("model.npz")
CLASSES = (
    *("alone", "needs_subject", "needs_previous", "unfit"),
    *("caption", "dateline", "byline", "heading", "furniture"),
)
"""What a sentence may be. The first four are body."""
BODY_CLASSES = 4

Features = dict[str, Floats | Bools]


@dataclass(frozen=True, slots=True)
class Network:
    """One hidden layer, with its inputs matched by name."""

    inputs: tuple[str, ...]
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    def predict(self, features: Mapping[str, Floats | Bools]) -> Floats:
        """Each row's chance of each class."""
        require_features(features, self.inputs)
        rows = np.array([features[name] for name in self.inputs], np.float32).T
        hidden = np.maximum(rows @ self.hidden + self.hidden_bias, 0)
        scores = (hidden @ self.output + self.output_bias).T.copy()
        powers = np.exp(scores - scores.max(axis=0))
        chances: Floats = (powers / powers.sum(axis=0)).T
        return chances


@dataclass(frozen=True, slots=True)
class Model:
    """The weights of the n-grams, one column a score, and the networks that read the scores."""

    scores: tuple[str, ...]
    table: NDArray[np.int8]
    """One row a bucket. Bytes keep the table small enough for the processor's cache."""
    scales: Floats
    in_page: Network
    lone: Network
    kind: Network

    def score(self, words: Words, headline: Bools) -> Features:
        """Each sentence's scores: the weighted sums of its n-grams' rows."""
        by_token = self._add_rows(token_grams(words))
        sums = np.add.reduceat(by_token, words.first[:-1], dtype=np.float32)
        sums *= gram_weights(words)[:, None]
        sums += self._add_rows(edge_grams(words, headline)) * np.float32(EDGE_WEIGHT)
        columns = zip(self.scores, (sums * self.scales).T, strict=True)
        return {f"score {name}": column for name, column in columns}

    def _add_rows(self, buckets: list[Ints]) -> NDArray[np.int16]:
        total = np.zeros((len(buckets[0]), len(self.scores)), np.int16)
        for rows in buckets:
            total += self.table.take(rows, axis=0)
        return total


NETWORKS = ("in_page", "lone", "kind")


@cache
def load_model(path: Path = SHIPPED) -> Model:
    """The model in a file of arrays."""
    with np.load(path) as arrays:
        networks = {
            name: Network(
                tuple(arrays[f"{name}.inputs"].tolist()),
                *(arrays[f"{name}.{part.name}"] for part in fields(Network)[1:]),
            )
            for name in NETWORKS
        }
        return Model(
            tuple(arrays["scores"].tolist()), arrays["table"], arrays["scales"], **networks
        )
