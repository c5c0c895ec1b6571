"""A small convolutional tagger in NumPy: the features of each token in, names out.

A token's vector is the sum of its features' vectors. Each residual layer then mixes in one
neighbour from either side. `training/names/train_tagger.py` fits the weights.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from newsloom.models import EntityType
from newsloom.text.names.lexicon import FOLDER

Floats = NDArray[np.float32]

# Outside a name; then, for each type, a name's beginning, inside and end, and a one-token name.
LABELS = ".abcdefghijkl"
_TYPES: dict[str, EntityType] = {
    **dict.fromkeys("ad", "person"),
    **dict.fromkeys("eh", "location"),
    **dict.fromkeys("il", "organization"),
}
_NAME = re.compile("ab*c|d|ef*g|h|ij*k|l")
_VALID = re.compile(rf"(?:{_NAME.pattern}|\.)+")
_LABELLED = re.compile(r"[^.]+(?:\.{1,2}[^.]+)*")
_LETTERS = np.frombuffer(LABELS.encode(), np.uint8)
_FOLLOWERS = {"a": "bc", "b": "bc", "e": "fg", "f": "fg", "i": "jk", "j": "jk"}
_MOVES = np.array(
    [[0 if b in _FOLLOWERS.get(a, ".adehil") else -1e9 for b in LABELS] for a in LABELS], np.float32
)
# BLAS starts threads for larger products, and they would spin against the import's workers.
_BLOCK = 32
_WINDOW, _OVERLAP = 4096, 16


class Network:
    def __init__(self, lang: str) -> None:
        with np.load(FOLDER / f"{lang}.npz") as arrays:
            features = arrays["features"].tobytes().decode().split("\0")
            self._vectors, self._scale = arrays["vectors"], arrays["scale"]
            self._layers = list(
                zip(arrays["reaches"].tolist(), arrays["weights"], arrays["biases"], strict=True)
            )
            self._output, self._output_bias = arrays["output"], arrays["output_bias"]
        self.rows = dict(zip(features, range(len(features)), strict=True))

    def embed(self, features: Iterable[str]) -> bytes:
        """A token's vector, in a form that is quick to keep and to join to others."""
        rows = [self.rows[feature] for feature in features if feature in self.rows]
        return bytes(np.add.reduce(self._vectors.take([0, *rows], 0), dtype=np.int16))

    def names(self, embedded: bytes) -> Iterator[tuple[int, int, EntityType]]:
        """The first token, the token after the last, and the type of each name."""
        tokens = np.frombuffer(embedded, np.int16).reshape(-1, self._vectors.shape[1])
        scores = self._all_scores(tokens)
        labels = _LETTERS[scores.argmax(1)].tobytes().decode()
        for run in _LABELLED.finditer(labels):
            first, part = run.start(), run.group()
            if not _VALID.fullmatch(part):
                first = max(first - 1, 0)
                part = _best_valid_labels(scores[first : run.end() + 1])
            for name in _NAME.finditer(part):
                yield first + name.start(), first + name.end(), _TYPES[name[0][0]]

    def _all_scores(self, tokens: NDArray[np.int16]) -> Floats:
        if len(tokens) <= _WINDOW:
            return self._scores(tokens)
        parts = []
        for start in range(0, len(tokens), _WINDOW):
            margin = min(start, _OVERLAP)
            scores = self._scores(tokens[start - margin : start + _WINDOW + _OVERLAP])
            parts.append(scores[margin : margin + _WINDOW])
        return np.concatenate(parts)

    def _scores(self, tokens: NDArray[np.int16]) -> Floats:
        count, width = tokens.shape
        blocks = np.zeros((-(-count // _BLOCK), _BLOCK, width), np.float32)
        states = blocks.reshape(-1, width)[:count]
        np.multiply(tokens, self._scale, out=states)
        for reach, weights, bias in self._layers:
            before, own, after = (blocks @ weights).reshape(3, -1, width)[:, :count]
            own[reach:] += before[:-reach]
            own[:-reach] += after[reach:]
            own += bias
            states += np.maximum(own, 0, out=own)
        scores: Floats = (blocks @ self._output).reshape(-1, len(LABELS))[:count]
        scores += self._output_bias
        return scores


@cache
def network(lang: str) -> Network:
    return Network(lang)


def _best_valid_labels(scores: Floats) -> str:
    """Viterbi's search for the best labels in which every name that begins also ends."""
    best = [_MOVES[0] + scores[0]]
    for row in scores[1:]:
        best.append((best[-1][:, None] + _MOVES).max(0) + row)
    path = [0]
    for row in reversed(best):
        path.append(int((row + _MOVES[:, path[-1]]).argmax()))
    return "".join(LABELS[label] for label in path[:0:-1])
