"""How a sentence compares with its rivals: those like it, and those of each day."""

from collections.abc import Mapping

import numpy as np

from newsloom.arrays import Floats, Ints
from newsloom.developments.similarity import Pairs

_OWN_WEIGHT = 0.1
_NOTHING = -6.0
"""The log-odds that stand for no rival at all."""


def among_alike(alike: Pairs, values: Floats) -> Floats:
    """For each row, the mean value of the rows that are like it, drawn a little to its own."""
    weight = alike.cosine**2
    total = np.bincount(alike.row, weight * values[alike.other], len(values))
    means: Floats = (total + _OWN_WEIGHT * values) / (
        np.bincount(alike.row, weight, len(values)) + _OWN_WEIGHT
    )
    return means


def wording_features(
    own: Mapping[str, Floats], headlines: Mapping[str, Floats], alike: Pairs
) -> dict[str, Floats]:
    features = {}
    for name, odds in own.items():
        features[f"words_{name}"] = odds
        features[f"others_{name}"] = among_alike(alike, odds)
        features[f"headline_{name}"] = headlines[name]
        features[f"other_headlines_{name}"] = among_alike(alike, headlines[name])
    return features


def rival_features(odds: Floats, day: Ints, alike: Pairs) -> dict[str, Floats]:
    """From a first guess at each row's importance. An outcome has nothing greater after it."""
    days, of = np.unique(day, return_inverse=True)
    odds = np.maximum(odds - odds.max(), _NOTHING)
    best = best_of_each(of, odds, _NOTHING)
    earlier = np.append(_NOTHING, np.maximum.accumulate(best))
    later = np.append(np.maximum.accumulate(best[::-1])[::-1], _NOTHING)
    running = np.append(0, np.exp(best).cumsum())
    after = days.searchsorted(days + 1, "right")
    best_alike = best_of_each(alike.row, odds[alike.other], _NOTHING, len(odds))
    return {
        "guess": odds,
        "guess_alike": among_alike(alike, odds),
        "guess_below_alike": np.maximum(best_alike - odds, 0),
        "guess_below_day": best[of] - odds,
        "guess_earlier": earlier[of],
        "guess_later": later[after][of],
        "guess_all_earlier": np.log1p(running[of]),
        "guess_all_later": np.log1p(running[-1] - running[after])[of],
    }


def best_of_each(group: Ints, values: Floats | Ints, least: float = 0, size: int = 0) -> Floats:
    """Each group's greatest value, or `least` if that is more."""
    best = np.full(max(size, group.max(initial=-1) + 1), float(least))
    np.maximum.at(best, group, values.astype(float))
    return best
