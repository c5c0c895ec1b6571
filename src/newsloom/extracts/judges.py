"""The learned judges of sentences and of pairs, trained by `training/soundness/train.py`."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from newsloom.arrays import Bools, Floats, Ints
from newsloom.extracts.phrasing import Phrasing
from newsloom.learning.matching import require_features

MODEL_FILE = Path(__file__).with_name("judges.npz")
Features = Mapping[str, Floats | Bools | Ints]
_WEIGHT_STEP = 0.04
_MOST_ODDS, _LEAST_TOTAL = 30, 1e-30


@dataclass(frozen=True)
class Judge:
    """One hidden layer and a softmax. Its inputs may come in parts, so that fixed ones are kept."""

    inputs: tuple[str, ...]
    classes: tuple[str, ...]
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    def weigh(self, features: Features) -> Floats:
        """These features' share of the hidden layer, with a column for each example."""
        return self._part(tuple(features)) @ np.array([*features.values()], np.float32)

    def chances(self, weighed: Floats) -> Floats:
        """From the sum of all parts: a row for each class."""
        odds = self.output.T @ np.maximum(weighed + self.hidden_bias[:, None], 0)
        powers = np.exp(np.minimum(odds + self.output_bias[:, None], _MOST_ODDS))
        shares: Floats = powers / np.add.reduce(powers, initial=_LEAST_TOTAL)
        return shares

    def predict(self, features: Features) -> Floats:
        """`chances` for features that come all at once."""
        return self.predict_table(tuple(features), np.array([*features.values()], np.float32))

    def predict_table(self, names: tuple[str, ...], table: Floats) -> Floats:
        """`predict` for features that are already the rows of one table."""
        if names not in self._parts:
            require_features(dict.fromkeys(names), self.inputs)
        return self.chances(self._part(names) @ table)

    def save(self, path: Path) -> None:
        """Write it alone, as `read_judge` reads it."""
        arrays = {part.name: np.asarray(getattr(self, part.name)) for part in fields(self)}
        np.savez_compressed(path, allow_pickle=False, **arrays)

    def _part(self, names: tuple[str, ...]) -> Floats:
        if names not in self._parts:
            self._parts[names] = self.hidden[[*map(self.inputs.index, names)]].T.copy()
        return self._parts[names]

    @cached_property
    def _parts(self) -> dict[tuple[str, ...], Floats]:
        return {}


def read_judge(path: Path) -> Judge:
    with np.load(path) as stored:
        inputs, classes, *weights = (stored[part.name] for part in fields(Judge))
    return Judge(tuple(inputs.tolist()), tuple(classes.tolist()), *weights)


class Judges(NamedTuple):
    phrasing: Phrasing
    fitness: Judge
    repeats: Judge
    overtakes: Judge
    lead: Judge

    def save(self, path: Path) -> None:
        """Write them as plain arrays, with the n-grams' weights as bytes."""
        arrays = {
            f"{name}.{part.name}": np.asarray(getattr(model, part.name))
            for name, model in self._asdict().items()
            for part in fields(model)
        }
        steps = np.round(self.phrasing.weights / _WEIGHT_STEP).clip(-127, 127)
        arrays["phrasing.weights"] = steps.astype(np.int8)
        np.savez_compressed(path, allow_pickle=False, **arrays)


@cache
def shipped_judges() -> Judges:
    with np.load(MODEL_FILE) as stored:
        arrays = {name: stored[name] for name in stored}
    arrays["phrasing.weights"] = arrays["phrasing.weights"] * np.float32(_WEIGHT_STEP)
    parts: dict[str, Any] = {
        name: tuple(each.tolist()) if each.dtype.kind == "U" else each
        for name, each in arrays.items()
    }
    return Judges(
        Phrasing(*(parts[f"phrasing.{part.name}"] for part in fields(Phrasing))),
        *(
            Judge(*(parts[f"{name}.{part.name}"] for part in fields(Judge)))
            for name in Judges._fields[1:]
        ),
    )
