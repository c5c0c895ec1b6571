"""The Bi-LSTM tagger in NumPy. Its weights have the names and layout of PyTorch's."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from newsloom.text.punctuation.words import Word

Floats = NDArray[np.float32]

WINDOW = 128
"""How many words it reads at a time, in training and in use."""
SHIPPED = Path(__file__).with_name("zh.npz")

_MARGIN = 16
_WINDOWS_AT_ONCE = 64
_DIRECTIONS = ("", "_reverse")


class Tagger:
    def __init__(self, features: Sequence[str], weights: Mapping[str, Floats]) -> None:
        self.features, self.weights = features, weights
        self._ids = {feature: index for index, feature in enumerate(features, 1)}
        depth = sum(name.startswith("lstm.bias_ih") for name in weights) // len(_DIRECTIONS)
        self._layers = [_Layer(weights, layer) for layer in range(depth)]

    def feature_ids(self, words: Sequence[Word]) -> NDArray[np.intp]:
        return np.array([[self._ids.get(each, 0) for each in word.features()] for word in words])

    def chances(self, words: Sequence[Word]) -> Floats:
        """Each label's probability after each word."""
        ids = self.feature_ids(words)
        size, stride = min(WINDOW, len(ids)), WINDOW - 2 * _MARGIN
        starts = np.array([*range(0, len(ids) - size, stride), len(ids) - size])
        scores = np.empty((len(ids), len(self.weights["output.bias"])), np.float32)
        for first in range(0, len(starts), _WINDOWS_AT_ONCE):
            some = starts[first : first + _WINDOWS_AT_ONCE]
            windows = self._scores(ids[np.arange(size)[:, None] + some]).swapaxes(0, 1)
            for start, window in zip(some, windows, strict=True):
                margin = _MARGIN if start else 0
                scores[start + margin : start + size] = window[margin:]
        odds = np.exp(scores - scores.max(1, keepdims=True))
        chances: Floats = odds / odds.sum(1, keepdims=True)
        return chances

    def _scores(self, ids: NDArray[np.intp]) -> Floats:
        states = self.weights["embedding.weight"][ids].sum(2)
        for layer in self._layers:
            states = layer.read(states)
        scores: Floats = states @ self.weights["output.weight"].T + self.weights["output.bias"]
        return scores


class _Layer:
    """Both directions of one LSTM layer, stacked so that they take their steps together."""

    def __init__(self, weights: Mapping[str, Floats], layer: int) -> None:
        def both(name: str) -> Floats:
            return np.stack([weights[f"lstm.{name}_l{layer}{way}"].T for way in _DIRECTIONS])

        self._input, self._recurrent = both("weight_ih").copy(), both("weight_hh").copy()
        self._bias = (both("bias_ih") + both("bias_hh"))[:, None]

    def read(self, inputs: Floats) -> Floats:
        """From (steps, windows, inputs) to (steps, windows, both directions' states)."""
        steps, windows, _ = inputs.shape
        size = self._recurrent.shape[1]
        both_ways = np.stack([inputs, inputs[::-1]]).reshape(2, steps * windows, -1)
        driven = (both_ways @ self._input + self._bias).reshape(2, steps, windows, -1)
        states = np.empty((2, steps, windows, size), np.float32)
        state = cell = np.zeros((2, windows, size), np.float32)
        for step in range(steps):
            sums = driven[:, step] + state @ self._recurrent
            gates = np.tanh(sums * 0.5) * 0.5 + 0.5  # A sigmoid that cannot overflow.
            news = np.tanh(sums[..., 2 * size : 3 * size])
            cell = gates[..., size : 2 * size] * cell + gates[..., :size] * news
            state = states[:, step] = gates[..., 3 * size :] * np.tanh(cell)
        return np.concatenate([states[0], states[1, ::-1]], axis=2)


def write_tagger(tagger: Tagger, path: Path) -> None:
    """A byte for each weight, with a scale for each row."""
    arrays = {"features": np.frombuffer("\0".join(tagger.features).encode(), np.uint8)}
    for name, weight in tagger.weights.items():
        scale = np.maximum(np.abs(weight).max(-1, keepdims=True) / 127, 1e-4).astype(np.float16)
        arrays[name] = np.clip(np.round(weight / scale), -127, 127).astype(np.int8)
        arrays[f"{name}/scale"] = scale
    np.savez_compressed(path, allow_pickle=False, **arrays)


@cache
def read_tagger(path: Path = SHIPPED) -> Tagger:
    with np.load(path) as arrays:
        names = [name.removesuffix("/scale") for name in arrays if name.endswith("/scale")]
        weights = {
            name: arrays[name] * arrays[f"{name}/scale"].astype(np.float32) for name in names
        }
        return Tagger(arrays["features"].tobytes().decode().split("\0"), weights)
