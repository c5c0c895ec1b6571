"""Fit the ranker: the best names should come first, and only acceptable ones should pass zero."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix, hstack

from newsloom.grouping.titles.features import Forms
from newsloom.grouping.titles.ranking import Option, Ranker

MEASURE_PENALTY, CATEGORY_PENALTY = 2.0, 0.8
POINTWISE = 0.5
FEWEST_CASES = 3
"""A word that fewer storylines offer gets no weight, so that no affair is learned by heart."""


@dataclass(frozen=True)
class Case:
    options: list[Option]
    best: frozenset[str]
    acceptable: frozenset[str]
    """The best are among them."""


def fit(cases: Sequence[Case], forms: Forms) -> Ranker:
    cases = [case for case in cases if case.options]
    options = [option for case in cases for option in case.options]
    names = sorted({(p, n) for each in options for p in each.measures for n in each.measures[p]})
    offered = Counter(c for case in cases for c in {c for o in case.options for c in o.categories})
    kept = {c: at for at, c in enumerate(sorted(c for c in offered if offered[c] >= FEWEST_CASES))}
    dense = [[1] + [o.measures[p][n] if p in o.measures else 0 for p, n in names] for o in options]
    cells = [(row, kept[c]) for row, o in enumerate(options) for c in o.categories if c in kept]
    sparse = csr_matrix(
        (np.ones(len(cells)), tuple(zip(*cells, strict=True))), (len(options), len(kept))
    )
    matrix = hstack([csr_matrix(np.array(dense, float)), sparse], format="csr")
    case = np.repeat(np.arange(len(cases)), [len(each.options) for each in cases])
    best = np.array([o.title in each.best for each in cases for o in each.options], float)
    good = np.array([o.title in each.acceptable for each in cases for o in each.options], float)
    penalty = np.array([0] + [MEASURE_PENALTY] * len(names) + [CATEGORY_PENALTY] * len(kept))

    def loss(weights):
        scores = np.clip(matrix @ weights, -40, 40)
        mass = np.exp(scores)
        total = np.bincount(case, mass)
        value = POINTWISE * (np.log1p(mass) - good * scores).sum()
        slope = POINTWISE * (mass / (1 + mass) - good)
        for right in (best, good):
            wanted = np.bincount(case, mass * right)
            has = wanted > 0
            wanted = np.where(has, wanted, total)
            value += np.log(total / wanted).sum()
            slope += has[case] * mass * (1 / total[case] - right / wanted[case])
        return value + penalty @ weights**2 / 2, matrix.T @ slope + penalty * weights

    start = np.zeros(matrix.shape[1])
    fitted = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 150})
    bias, *weights = fitted.x.round(3).tolist()
    measures = {part: {} for part, _ in names}
    for (part, name), weight in zip(names, weights, strict=False):
        measures[part][name] = weight
    categories = dict(zip(kept, weights[len(names) :], strict=True))
    return Ranker(forms, measures, {c: w for c, w in categories.items() if abs(w) > 0.03}, bias)
