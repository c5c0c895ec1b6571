"""The page model: linear scores of each sentence's n-grams, read in context by small networks."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from newsloom.arrays import Bools, Floats
from newsloom.text.page.layout import Pieces
from newsloom.text.page.wording import BUCKET_BITS, Words, edge_grams, token_grams

SHIPPED = Path(__file__).with_name("model.npz")
CLASSES = (
    *("alone", "needs_subject", "needs_previous", "unfit"),
    *("caption", "dateline", "byline", "heading", "furniture"),
)
"""What a sentence may be. The first four are body."""
BODY_CLASSES = 4
OPENING = 10
"""An article is judged by this many pieces, so that its kind does not change with the depth."""

Features = dict[str, Floats | Bools]
_EDGE_WEIGHT = 0.4
_OF_NEIGHBOURS = ("alone", "unfit", "caption", "dateline", "byline", "heading", "furniture")
_COUNTS_OF_NEIGHBOURS = ("length", "ends in stop", "ends in colon", "open quote", "has slash")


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
        if features.keys() != set(self.inputs):
            odd = ", ".join(sorted(features.keys() ^ set(self.inputs)))
            raise ValueError(f"the page model and its features differ in: {odd}")
        rows = np.array([features[name] for name in self.inputs], np.float32).T
        return softmax(
            np.maximum(rows @ self.hidden + self.hidden_bias, 0) @ self.output + self.output_bias
        )


@dataclass(frozen=True, slots=True)
class Model:
    """The weights of the n-grams, one column a score, and the networks that read the scores."""

    scores: tuple[str, ...]
    table: Floats
    in_page: Network
    lone: Network
    kind: Network


@cache
def load_model(path: Path = SHIPPED) -> Model:
    """The model in a file of arrays."""
    with np.load(path) as arrays:
        networks = [
            Network(
                tuple(arrays[f"{name}.inputs"].tolist()),
                *(arrays[f"{name}.{part}"] for part in Network.__slots__[1:]),
            )
            for name in Model.__slots__[2:]
        ]
        table = np.multiply(arrays["table"].T, arrays["scales"], dtype=np.float32, order="C")
        return Model(tuple(arrays["scores"].tolist()), table, *networks)


def gram_matrices(words: Words, headline: Bools) -> tuple[csr_array, csr_array]:
    """Each sentence's n-grams and edges, as rows that add up to its features."""
    grams, edges = token_grams(words), edge_grams(words, headline)
    lengths = np.diff(words.first) * grams.shape[1]
    weights = np.repeat(2 / np.sqrt(lengths + 25, dtype=np.float32), lengths)
    edge_starts = np.arange(len(edges) + 1) * edges.shape[1]
    return (
        _matrix(weights, grams, words.first * grams.shape[1]),
        _matrix(np.full(edges.size, _EDGE_WEIGHT, np.float32), edges, edge_starts),
    )


def lone_features(pieces: Pieces, scores: Features, wording: Features) -> Features:
    """What can be known of a sentence with no page around it."""
    return {**scores, **wording, "headline": pieces.headline, "uncased": pieces.uncased}


def page_features(pieces: Pieces, lone: Features, chances: Floats, layout: Features) -> Features:
    """The sentence's own features, with what its neighbours seem to be by themselves."""
    chance: Features = dict(zip(CLASSES, chances.T, strict=True))
    body = chances[:, :BODY_CLASSES].sum(axis=1)
    shared = {name: chance[name] for name in _OF_NEIGHBOURS}
    shared |= {name: lone[name] for name in _COUNTS_OF_NEIGHBOURS}
    has_previous = np.roll(~pieces.headline, 1) & (np.arange(len(body)) > pieces.top)
    has_next = np.roll(has_previous, -1)
    rows = np.array(list(shared.values()), np.float32)
    previous, following = np.roll(rows, 1, 1) * has_previous, np.roll(rows, -1, 1) * has_next
    filed = np.add(chance["dateline"], chance["byline"]) * (pieces.before(body) < 4)
    filed_above = pieces.before(filed)
    bottom = pieces.limits[pieces.page + 1] - 1
    opinion = opening_mean(pieces, lone["score opinion"], body)[pieces.page]
    return {
        **lone,
        **layout,
        **{f"previous {name}": row for name, row in zip(shared, previous, strict=True)},
        **{f"next {name}": row for name, row in zip(shared, following, strict=True)},
        "body above": np.log1p(np.minimum(pieces.before(body), 20)),
        "opening above": np.minimum(pieces.before(chance["alone"]), 1),
        "dateline above": np.minimum(filed_above, 1),
        "dateline below": np.clip((filed_above + filed)[bottom] - filed_above - filed, 0, 1),
        "opinion page": opinion,
    }


def kind_features(pieces: Pieces, features: Features, chances: Floats, kinds: Features) -> Features:
    """One row a page: its headline's scores, and the means over its opening."""
    body = chances[:, :BODY_CLASSES].sum(axis=1)
    names = [name for name in features if name.startswith("score ")]
    names += ["digits", "quoted", "seen", "from title", "chinese", "has question"]
    top = np.minimum(pieces.limits[:-1], len(body) - 1)
    titled = pieces.headline[top] & (np.diff(pieces.limits) > 0)
    return {
        **{name: opening_mean(pieces, features[name], body) for name in names},
        **{
            name: opening_mean(pieces, chance, np.ones(len(body)))
            for name, chance in zip(CLASSES, chances.T, strict=True)
        },
        **{f"title {name}": features[name][top] * titled for name in names if "score " in name},
        "titled": titled,
        "pieces": np.log1p(np.minimum(np.diff(pieces.limits), OPENING)),
        **kinds,
    }


def opening_mean(pieces: Pieces, values: Floats | Bools, weights: Floats) -> Floats:
    """Each page's weighted mean over its first pieces."""
    weights = weights * (np.arange(len(weights)) - pieces.top < OPENING)
    pages = len(pieces.limits) - 1
    totals = np.bincount(pieces.page, weights * values, pages)
    means: Floats = totals / (np.bincount(pieces.page, weights, pages) + 0.5)
    return means


def softmax(scores: Floats) -> Floats:
    """Each row's scores as chances."""
    powers = np.exp(scores - scores.max(axis=1, keepdims=True))
    chances: Floats = powers / powers.sum(axis=1, keepdims=True)
    return chances


def _matrix(weights: Floats, buckets: NDArray[np.int32], starts: NDArray[np.intp]) -> csr_array:
    parts = weights, buckets.ravel(), starts.astype(np.int32)
    return csr_array(parts, shape=(len(starts) - 1, 1 << BUCKET_BITS))
