"""A small convolutional tagger in NumPy: the features of each token in, names out.

A token's vector is the sum of its features' vectors. Each residual layer then mixes in one
neighbour from either side. `training/names/train_tagger.py` fits the weights.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from newsloom.arrays import Ints
from newsloom.text.names.labels import LABELS, TokenSpan, decode
from newsloom.text.names.lexicon import FOLDER

Floats = NDArray[np.float32]

# BLAS starts threads for larger products, and they would spin against the import's workers.
_BLOCK = 32
# This many tokens' states stay in the processor's cache. The overlap exceeds the network's reach.
_WINDOW, _OVERLAP = 608, 16


class Network:
    def __init__(self, lang: str) -> None:
        with np.load(FOLDER / f"{lang}.npz") as arrays:
            features = arrays["features"].tobytes().decode().split("\0")
            self._vectors, self._scale = arrays["vectors"], arrays["scale"]
            # NumPy adds and compares whole arrays several times faster than a row or a number.
            biases = arrays["biases"][:, None].repeat(_WINDOW + 2 * _OVERLAP, axis=1)
            self._layers = list(
                zip(arrays["reaches"].tolist(), arrays["weights"], biases, strict=True)
            )
            self._zeros = np.zeros_like(biases[0])
            self._output, self._output_bias = arrays["output"], arrays["output_bias"]
        self.rows = dict(zip(features, range(len(features)), strict=True))
        self.vector_bytes = 2 * self._vectors.shape[1]
        self._spacing = max(reach for reach, _, _ in self._layers)

    def embed(self, tokens: Iterable[Sequence[str]]) -> bytes:
        """The vectors of tokens, given by their features, in a form that is quick to join."""
        rows: list[int] = []
        starts = []
        for features in tokens:
            starts.append(len(rows))
            rows += (0, *filter(None, map(self.rows.get, features)))
        if not rows:
            return b""
        return np.add.reduceat(self._vectors.take(rows, 0), starts, dtype=np.int16).tobytes()

    def names(self, texts: Sequence[bytes]) -> list[list[TokenSpan]]:
        """The names of each embedded text. Texts are read end to end, with blanks between."""
        spacer = bytes(self._spacing * self.vector_bytes)
        tokens = np.frombuffer(spacer.join([*texts, b""]), np.int16)
        tokens = tokens.reshape(-1, self._vectors.shape[1])
        sizes = [len(text) // self.vector_bytes + self._spacing for text in texts]
        ends = list(accumulate(sizes, initial=0))
        blanks = (np.array(ends[1:], np.intp)[:, None] + np.arange(-self._spacing, 0)).ravel()
        scores = np.empty((len(tokens), len(LABELS)), np.float32)
        for start in range(0, len(tokens), _WINDOW):
            first, last = max(start - _OVERLAP, 0), start + _WINDOW + _OVERLAP
            inside = blanks[blanks.searchsorted(first) : blanks.searchsorted(last)] - first
            window = self._scores(tokens[first:last], inside)
            scores[start : start + _WINDOW] = window[start - first :][:_WINDOW]
        return decode(scores, [(ends[i], ends[i + 1] - self._spacing) for i in range(len(texts))])

    def _scores(self, tokens: NDArray[np.int16], blanks: Ints) -> Floats:
        count, width = tokens.shape
        blocks = np.zeros((-(-count // _BLOCK), _BLOCK, width), np.float32)
        states = blocks.reshape(-1, width)[:count]
        np.multiply(tokens, self._scale, out=states)
        for reach, weights, bias in self._layers:
            before, own, after = (blocks @ weights).reshape(3, -1, width)[:, :count]
            own[reach:] += before[:-reach]
            own[:-reach] += after[reach:]
            own += bias[:count]
            states += np.maximum(own, self._zeros[:count], out=own)
            states[blanks] = 0
        scores: Floats = (blocks @ self._output).reshape(-1, len(LABELS))[:count]
        scores += self._output_bias
        return scores


@cache
def network(lang: str) -> Network:
    return Network(lang)
