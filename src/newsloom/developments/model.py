"""The learned weights: models of wording, and small networks over named features."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from newsloom.arrays import Floats
from newsloom.developments.wording import Wording

MODEL_FILE = Path(__file__).parent / "model.npz"
EDITOR_FILE = Path(__file__).parent / "editor.npz"


class Network(NamedTuple):
    """A linear model, beside one hidden layer that may be empty. Features are not scaled."""

    features: list[str]
    outputs: list[str]
    linear: Floats
    bias: Floats
    hidden: Floats
    hidden_bias: Floats
    last: Floats

    def odds(self, features: Mapping[str, Floats]) -> dict[str, Floats]:
        """Each output's log-odds. A feature that the network needs and lacks is an error."""
        table = np.stack([features[name] for name in self.features], axis=1, dtype=np.float32)
        units = np.tanh(table @ self.hidden + self.hidden_bias)
        odds = table @ self.linear + self.bias + units @ self.last
        return dict(zip(self.outputs, odds.T.astype(float), strict=True))


@dataclass(frozen=True, slots=True)
class Model:
    wording: Wording
    networks: dict[str, Network] = field(default_factory=dict)

    def save(self, path: Path = MODEL_FILE) -> None:
        arrays: dict[str, Any] = {
            f"{name}.{part}": np.array(value)
            for name, network in self.networks.items()
            for part, value in network._asdict().items()
        }
        np.savez_compressed(
            path,
            names=np.array(self.wording.names),
            phrases=np.frombuffer(" ".join(self.wording.phrases).encode(), np.uint8),
            weights=self.wording.weights.astype(np.float16),
            bias=self.wording.bias,
            **arrays,
        )


@cache
def shipped_model(path: Path = MODEL_FILE) -> Model:
    with np.load(path) as arrays:
        wording = Wording(
            tuple(arrays["names"].tolist()),
            arrays["phrases"].tobytes().decode().split(" "),
            arrays["weights"].astype(np.float32),
            arrays["bias"],
        )
        networks = {}
        for name in {key.partition(".")[0] for key in arrays if "." in key}:
            features, outputs, *weights = (arrays[f"{name}.{part}"] for part in Network._fields)
            networks[name] = Network(features.tolist(), outputs.tolist(), *weights)
    return Model(wording, networks)


def logistic(odds: Floats) -> Floats:
    chances: Floats = 0.5 + 0.5 * np.tanh(odds / 2)
    return np.maximum(chances, 1e-9)
