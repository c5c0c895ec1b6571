"""Fit the linear models of `newsloom.learning.linear`."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from newsloom.learning.linear import Features, LinearModel

Column = tuple[str, str]
_SMALLEST_WEIGHT = 0.03


def design_matrix(examples: Sequence[Features], fewest: int) -> tuple[csr_matrix, list[Column]]:
    """A column for each value that at least `fewest` examples have."""
    seen = Counter((name, v) for each in examples for name, values in each.items() for v in values)
    columns = sorted(column for column, count in seen.items() if count >= fewest)
    number = {column: place for place, column in enumerate(columns)}
    indices, bounds = [], [0]
    for each in examples:
        places = (number.get((name, v)) for name, values in each.items() for v in values)
        indices += [place for place in places if place is not None]
        bounds.append(len(indices))
    matrix = csr_matrix((np.ones(len(indices)), indices, bounds), (len(examples), len(columns)))
    matrix.sum_duplicates()
    return matrix, columns


def to_model(names: Sequence[str], columns: list[Column], weights, bias: float) -> LinearModel:
    tables: dict[str, dict[str, float]] = {name: {} for name in names}
    for (name, value), weight in zip(columns, weights.tolist(), strict=True):
        if abs(weight) >= _SMALLEST_WEIGHT:
            tables[name][value] = round(weight, 2)
    return LinearModel(tables, round(float(bias), 2))


def fit_classifier(
    examples: Sequence[Features],
    labels: Sequence[bool],
    *,
    strength: float,
    fewest: int = 3,
    balanced: bool = False,
) -> LinearModel:
    """Logistic regression. With `balanced`, the score is a log likelihood ratio."""
    matrix, columns = design_matrix(examples, fewest)
    fitted = LogisticRegression(C=strength, solver="liblinear", random_state=0).fit(matrix, labels)
    share = np.mean(labels)
    bias = fitted.intercept_[0] - balanced * np.log(share / (1 - share))
    return to_model(list(examples[0]), columns, fitted.coef_[0], bias)


def fit_ranker(
    cases: Sequence[tuple[Sequence[Features], Sequence[bool]]], *, strength: float, fewest: int = 2
) -> LinearModel:
    """A softmax over each case's options, of which one or more are right."""
    examples = [option for options, _ in cases for option in options]
    matrix, columns = design_matrix(examples, fewest)
    right = np.concatenate([labels for _, labels in cases]).astype(float)
    case = np.repeat(np.arange(len(cases)), [len(options) for options, _ in cases])

    def loss(weights):
        mass = np.exp(np.clip(matrix @ weights, -60, 60))
        total, wanted = np.bincount(case, mass), np.bincount(case, mass * right)
        slope = matrix.T @ (mass / total[case] - mass * right / wanted[case])
        value = np.log(total / wanted).sum() + weights @ weights / strength / 2
        return value, slope + weights / strength

    fitted = minimize(
        loss, np.zeros(len(columns)), jac=True, method="L-BFGS-B", options={"maxiter": 150}
    )
    return to_model(list(examples[0]), columns, fitted.x, 0)
