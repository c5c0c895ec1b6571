"""Whether one word in another's place changes the sense, where the thesaurus does not say.

Likeness alone cannot tell, since "mosque" is as like "church" as "blaze" is like "fire". But
writers vary some sorts of word freely, and repeat others exactly.
"""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from newsloom.text.meaning.habits import habit
from newsloom.text.meaning.thesaurus import code_signs, rarity, relate

WEIGHTS = Path(__file__).with_name("contrast.npz")
CONTRASTING = 0.75
"""The chance above which two words count as no synonyms."""


def contrast(key: str, other: str) -> float:
    """The chance that two stems of one language mean different things."""
    weights = _weights()["en" if key.isascii() else "zh"]
    return float(1 / (1 + np.exp(-weights @ pair_features(key, other))))


def pair_features(key: str, other: str) -> NDArray[np.float64]:
    """The same in either order, and scaled to suit one penalty on all the weights."""
    listed, likeness, _ = (matrix[0, 0] for matrix in relate([key], [other]))
    one, two = code_signs(key), code_signs(other)
    uses = np.array([[*habit(each), rarity(each) / 10] for each in (key, other)])
    closeness = [listed, listed > 0, likeness, (one * two).mean(), one.any() and two.any()]
    spread = 6 * uses.mean(0), 6 * np.ptp(uses, axis=0)
    return np.concatenate([[1], 3 * np.array(closeness), *spread, (one + two) / 20])


@cache
def _weights() -> dict[str, NDArray[np.float64]]:
    with np.load(WEIGHTS) as arrays:
        return dict(arrays)
