"""A network with one hidden layer that gives log-odds, stored as plain arrays."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from newsloom.arrays import Floats
from newsloom.learning.matching import require_features


class NetworkModel(NamedTuple):
    """`hidden` has a row for each of `names`, whose values it takes once they are `compressed`."""

    names: tuple[str, ...]
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    @classmethod
    def load(cls, path: Path) -> "NetworkModel":
        """The model that `save` wrote."""
        with np.load(path) as arrays:
            return cls(tuple(arrays["names"].tolist()), *(arrays[name] for name in cls._fields[1:]))

    def save(self, path: Path) -> None:
        """Write the model as plain arrays."""
        np.savez_compressed(path, **self._asdict())

    def score(self, names: Sequence[str], rows: Floats) -> Floats:
        """Each row's log-odds. Raises `ValueError` unless the columns' names are its own."""
        hidden = self.hidden
        if tuple(names) != self.names:
            require_features(names, self.names)
            hidden = hidden[[self.names.index(name) for name in names]]
        units = compressed(rows) @ hidden
        units += self.hidden_bias
        return np.asarray(np.maximum(units, 0, out=units) @ self.output + self.output_bias)


def compressed(rows: Floats) -> Floats:
    """Spread out small shares and rein in counts and spans of days, keeping order and sign."""
    sizes = np.abs(rows)
    return np.asarray(np.copysign(np.log1p(np.sqrt(sizes, out=sizes), out=sizes), rows, out=sizes))
