"""Names for NumPy's array types, and the numbering of equal values."""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]
Floats = NDArray[np.floating]
Keys = NDArray[np.uint64]


def number_distinct(values: NDArray[np.integer]) -> tuple[Ints, Ints]:
    """Each value's number among the distinct values in order, and each number's first place."""
    order = values.argsort()
    is_new = starts_run(values[order])
    numbers = np.empty(len(values), np.intp)
    numbers[order] = is_new.cumsum() - 1
    return numbers, np.minimum.reduceat(order, np.flatnonzero(is_new))


def starts_run(values: NDArray[np.integer]) -> Bools:
    """Whether each value differs from the one before it."""
    is_new = np.ones(len(values), np.bool_)
    is_new[1:] = values[1:] != values[:-1]
    return is_new
