"""Fit the ranker: the best names should come first, and only acceptable ones should pass zero."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix

from newsloom.grouping.titles.ranking import Option, Ranker

MEASURE_PENALTY, CATEGORY_PENALTY = 1.5, 1.5
POINTWISE = 0.5
FEWEST_CASES = 3
"""A word that fewer storylines offer gets no weight, so that no affair is learned by heart."""


@dataclass(frozen=True)
class Case:
    options: list[Option]
    best: frozenset[str]
    acceptable: frozenset[str]
    """The best are among them."""
    is_scored: bool = True

    def marks(self, names: frozenset[str]) -> list[bool]:
        """Which options are among these names, with two sides in either order."""
        wanted = set(map(_unordered, names))
        return [_unordered(option.title) in wanted for option in self.options]


def _unordered(name: str) -> tuple[str, ...]:
    if "与" in name:
        return tuple(sorted(name))
    words = name.lower().replace("–", " – ").split()
    return tuple(sorted(words) if {"–", "and"}.intersection(words) else words)


def fit(cases: Sequence[Case]) -> Ranker:
    cases = [case for case in cases if case.options]
    options = [option for case in cases for option in case.options]
    parts = {part: measures for each in options for part, measures in each.measures.items()}
    names = sorted((part, name) for part in parts for name in parts[part])
    offered = Counter(c for case in cases for c in {c for o in case.options for c in o.categories})
    kept = {c: at for at, c in enumerate(sorted(c for c in offered if offered[c] >= FEWEST_CASES))}
    dense = np.zeros((len(options), 1 + len(names)), np.float32)
    dense[:, 0] = 1
    for part in parts:
        columns = [at for at, name in enumerate(names) if name[0] == part]
        rows = [at for at, option in enumerate(options) if part in option.measures]
        read = itemgetter(*(names[at][1] for at in columns))
        dense[np.ix_(rows, np.add(columns, 1))] = [read(options[at].measures[part]) for at in rows]
    cells = [(row, kept[c]) for row, o in enumerate(options) for c in o.categories if c in kept]
    sparse = csr_matrix(
        (np.ones(len(cells)), tuple(zip(*cells, strict=True))), (len(options), len(kept))
    )
    width = dense.shape[1]
    case = np.repeat(np.arange(len(cases)), [len(each.options) for each in cases])
    best = np.concatenate([each.marks(each.best) for each in cases]).astype(float)
    good = np.concatenate([each.marks(each.acceptable) for each in cases]).astype(float)
    penalty = np.array([0] + [MEASURE_PENALTY] * len(names) + [CATEGORY_PENALTY] * len(kept))

    # Titles of large storylines are read the most.
    stress = np.array([1 + max(each.options[0].measures["name"]["size"] - 2, 0) for each in cases])

    def loss(weights):
        scores = np.clip(
            dense @ weights[:width].astype(np.float32) + sparse @ weights[width:], -40, 40
        )
        mass = np.exp(scores)
        total = np.bincount(case, mass)
        value = POINTWISE * stress[case] @ (np.log1p(mass) - good * scores)
        slope = POINTWISE * (mass / (1 + mass) - good)
        for right in (best, good):
            wanted = np.bincount(case, mass * right)
            has = wanted > 0
            wanted = np.where(has, wanted, total)
            value += stress @ np.log(total / wanted)
            slope += has[case] * mass * (1 / total[case] - right / wanted[case])
        slope *= stress[case]
        slopes = np.concatenate([slope.astype(np.float32) @ dense, sparse.T @ slope])
        return value + penalty @ weights**2 / 2, slopes + penalty * weights

    start = np.zeros(len(penalty))
    fitted = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 250})
    bias, *weights = fitted.x.round(3).tolist()
    measures = {part: {} for part, _ in names}
    for (part, name), weight in zip(names, weights, strict=False):
        measures[part][name] = weight
    categories = dict(zip(kept, weights[len(names) :], strict=True))
    return Ranker(measures, {c: w for c, w in categories.items() if abs(w) > 0.03}, bias)
