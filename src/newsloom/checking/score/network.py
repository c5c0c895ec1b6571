"""A few small networks and boosted trees, whose mean judges each term of a claim."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from newsloom.checking.score.features import Columns
from newsloom.learning.matching import require_features
from newsloom.learning.trees import TreeModel

NETWORK, TREES = Path(__file__).with_name("network.npz"), Path(__file__).with_name("trees.npz")

_Array = NDArray[np.float32]
_WORST, _TREES_SHARE = 0.4, 0.35


@dataclass(frozen=True, slots=True)
class Network:
    """The first axis of the weights runs over the members."""

    names: NDArray[np.str_]
    narrow: _Array
    """From a new word's vector to the few numbers that join its features."""
    hidden: _Array
    hidden_bias: _Array
    output: _Array
    output_bias: _Array

    @classmethod
    def load(cls, path: Path) -> "Network":
        with np.load(path) as arrays:
            return cls(**arrays)

    def log_odds(self, features: Columns, meanings: _Array) -> _Array:
        """Three for each term: it is wrong; if so, it is contradicted; its rival corrects it."""
        require_features(features, self.names.tolist())
        rows = np.column_stack([features[name] for name in self.names])
        plain, new = np.split(self.hidden, [len(self.names)], axis=1)
        hidden = (rows @ plain + meanings @ self.narrow @ new + self.hidden_bias).clip(0)
        odds: _Array = (hidden @ self.output + self.output_bias).mean(0).T
        return odds


@dataclass(frozen=True, slots=True)
class TermModel:
    network: Network
    trees: TreeModel
    """A second opinion on whether a term is wrong."""

    def log_odds(self, features: Columns, meanings: _Array) -> _Array:
        odds = self.network.log_odds(features, meanings)
        rows = np.column_stack([features[name] for name in self.trees.names])
        odds[0] += _TREES_SHARE * (self.trees.score(self.trees.names, rows) - odds[0])
        return odds


@cache
def shipped_model() -> TermModel:
    return TermModel(Network.load(NETWORK), TreeModel.load(TREES))


def support(risks: _Array) -> float:
    """The log-odds that no term is wrong, from the log-odds that each one is.

    Slight doubts about a long rewording go together, so the worst term counts beyond its share.
    """
    together = np.log(np.expm1(np.logaddexp(0, risks.astype(float)).sum().clip(1e-9, 30)))
    return -float((1 - _WORST) * together + _WORST * risks.max(initial=-20))
