"""Weights are matched to features by name, so that a changed feature cannot go unnoticed."""

from collections.abc import Iterable


def require_features(given: Iterable[str], fitted: Iterable[str]) -> None:
    """Raise `ValueError` unless the two hold the same names, in any order."""
    if odd := set(given) ^ set(fitted):
        raise ValueError(f"the model and its features differ in {', '.join(sorted(odd))}: retrain")
