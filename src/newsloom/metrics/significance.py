"""How far a mean score can be trusted. Every draw is seeded, so results never move."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from newsloom.errors import InputError


@dataclass(frozen=True, slots=True)
class Interval:
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Comparison:
    """One system's mean score minus another's, on the same examples."""

    difference: float
    interval: Interval
    p_value: float
    """How often a difference as large, in either direction, arises by chance."""


def bootstrap_interval(scores: ArrayLike, *, resamples: int = 1000, seed: int = 0) -> Interval:
    """The 95% percentile interval of the mean."""
    values = _checked(scores, resamples)
    random = np.random.default_rng(seed)
    means = [random.choice(values, len(values)).mean() for _ in range(resamples)]
    return Interval(*np.percentile(means, [2.5, 97.5]).tolist())


def paired_test(
    scores: ArrayLike, baseline: ArrayLike, *, resamples: int = 1000, seed: int = 0
) -> Comparison:
    """Approximate randomization: swap the two systems' scores on random examples."""
    ours, theirs = _checked(scores, resamples), _checked(baseline, resamples)
    if len(ours) != len(theirs):
        raise InputError(f"a paired test needs equal counts, not {len(ours)} and {len(theirs)}")
    gaps = ours - theirs
    random = np.random.default_rng(seed)
    observed = abs(gaps.sum()) - 1e-9  # A tie must not be lost to rounding.
    as_large = sum(
        bool(abs(np.where(random.random(len(gaps)) < 0.5, gaps, -gaps).sum()) >= observed)
        for _ in range(resamples)
    )
    interval = bootstrap_interval(gaps, resamples=resamples, seed=seed)
    return Comparison(float(gaps.mean()), interval, (as_large + 1) / (resamples + 1))


def _checked(scores: ArrayLike, resamples: int) -> NDArray[np.float64]:
    values = np.asarray(scores, np.float64)
    if values.ndim != 1 or not len(values):
        raise InputError("expected one score for each of at least one example")
    if resamples < 1:
        raise InputError(f"resamples must be at least 1, not {resamples}")
    return values
