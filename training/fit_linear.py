"""Fit the linear models of `newsloom.learning.linear`."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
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
