"""A small network that predicts which words and word pairs an editor's summary would hold.

Words inform their sentences, the sentences inform their words again, and the words their pairs.
"""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from newsloom.arrays import Floats, Ints, starts_run
from newsloom.summaries.model.features import SLOT_BITS, Features

MODEL_FILE = Path(__file__).parent / "selector.npz"
SPREAD = 2
"""How many of a sentence's units are summed over a gram's occurrences."""


class Backend(NamedTuple):
    """The operations that NumPy and PyTorch spell differently."""

    relu: Callable[[Any], Any]
    log1p: Callable[[Any], Any]
    rows: Callable[[Any, Any], Any]
    sum_rows: Callable[[Any, Any, int], Any]


class Prediction(NamedTuple):
    """Column `k` is the chance that a summary holds a gram more than `k` times."""

    words: Floats
    pairs: Floats
    opening_words: Floats
    """The chance that a summary's opening holds a word."""
    opening_pairs: Floats


def forward(weights: Mapping[str, Any], given: Features, backend: Backend) -> tuple[Any, Any]:
    """Log-odds for words and for pairs. The slots in `given` have been turned into rows."""
    relu, log1p, rows, sum_rows = backend

    def layer(name: str, inputs: Any) -> Any:
        return inputs @ weights[name] + weights[f"{name}_bias"]

    def salience(gram: Any, sentence: Any, size: int) -> Any:
        return log1p(sum_rows(rows(sentences[:, :SPREAD] * given.weight, sentence), gram, size))

    words = layer("word", given.words)
    words = relu(words + rows(weights["word_vectors"], given.word_slot) @ weights["word_vector"])
    tokens = rows(words @ weights["word_pooled"], given.token_word)
    means = sum_rows(tokens, given.token_sentence, len(given.sentences)) * given.token_share
    sentences = relu(layer("sentence", given.sentences) + means @ weights["sentence_words"])
    sentences = relu(layer("sentence_again", sentences))
    words = relu(
        layer("word_again", words)
        + rows(sentences @ weights["word_home"], given.word_home)
        + salience(given.token_word, given.token_sentence, len(words)) @ weights["word_salience"]
    )
    pairs = layer("pair", given.pairs)
    pairs += rows(weights["pair_vectors"], given.pair_slot) @ weights["pair_vector"]
    pairs += rows(words @ weights["pair_left"], given.left)
    pairs += rows(words @ weights["pair_right"], given.right)
    pairs += rows(sentences @ weights["pair_home"], given.pair_home)
    spread = salience(given.occurrence_pair, given.occurrence_sentence, len(pairs))
    pairs = relu(pairs + spread @ weights["pair_salience"])
    return layer("word_out", words), layer("pair_out", pairs)


class Network:
    def __init__(self, path: Path = MODEL_FILE) -> None:
        with np.load(path) as arrays:
            self._word_rows = row_table(arrays["word_slots"])
            self._pair_rows = row_table(arrays["pair_slots"])
            self._weights = {name: arrays[name].astype(np.float32) for name in arrays}

    def predict(self, features: Features) -> Prediction:
        given = features._replace(
            word_slot=self._word_rows[features.word_slot],
            pair_slot=self._pair_rows[features.pair_slot],
        )
        words, pairs = (
            0.5 + 0.5 * np.tanh(odds / 2) for odds in forward(self._weights, given, _NUMPY)
        )
        return Prediction(words[:, 1:], pairs[:, 1:], words[:, 0], pairs[:, 0])


@cache
def shipped_network() -> Network:
    return Network()


def row_table(slots: Ints) -> np.ndarray[Any, np.dtype[np.uint16]]:
    """Each slot's row among the learned vectors. Row 0 stands for every unknown gram."""
    table = np.zeros(1 << SLOT_BITS, np.uint16)
    table[slots] = np.arange(1, len(slots) + 1)
    return table


def _sum_rows(values: Floats, group: Ints, size: int) -> Floats:
    if (group[1:] < group[:-1]).any():
        return np.array([np.bincount(group, column, size) for column in values.T], np.float32).T
    sums, firsts = np.zeros((size, values.shape[1]), np.float32), starts_run(group).nonzero()[0]
    sums[group[firsts]] = np.add.reduceat(values, firsts)
    return sums


_NUMPY = Backend(
    lambda values: np.maximum(values, 0, out=values),
    np.log1p,
    lambda values, index: values.take(index, axis=0),
    _sum_rows,
)
