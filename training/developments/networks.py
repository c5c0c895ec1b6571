"""Fit a small network to weighted rows of named features."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from newsloom.developments.model import Network

BATCH = 512


class Rows(NamedTuple):
    """`labels` and `weights` have a column for each output. A label may lie between 0 and 1."""

    table: np.ndarray
    labels: np.ndarray
    weights: np.ndarray


def fit_network(
    features: Sequence[str],
    outputs: Sequence[str],
    rows: Iterable[Rows],
    *,
    units: int = 0,
    ridge: float = 100,
    steps: int = 1200,
) -> Network:
    """Adam on the logistic loss. Dropping features and units at random keeps it from memorising."""
    table, labels, weights = (
        np.concatenate(each, dtype=np.float32) for each in zip(*rows, strict=True)
    )
    mean, spread = table.mean(axis=0), table.std(axis=0) + 0.02
    table = (table - mean) / spread
    random, width, height = np.random.default_rng(0), len(features), len(outputs)
    decay = ridge / weights.sum(axis=0).mean()
    rate = (labels * weights).sum(axis=0) / weights.sum(axis=0)
    weights = weights / (weights.mean() * BATCH)
    parameters = [
        each.astype(np.float32)
        for each in (
            np.zeros((width, height)),
            np.log(rate / (1 - rate)),
            random.normal(0, 0.5 / width**0.5, (width, units)),
            random.normal(0, 0.5, units),
            random.normal(0, 0.05, (units, height)),
        )
    ]
    moments = [[0 * each, 0 * each] for each in parameters]
    linear, bias, hidden, hidden_bias, last = parameters
    for step in range(1, steps + 1):
        batch = random.integers(len(table), size=BATCH)
        inputs = table[batch]
        seen = inputs * (random.random(inputs.shape, np.float32) > 0.2) / np.float32(0.8)
        kept = (random.random((BATCH, units), np.float32) > 0.3) / np.float32(0.7)
        values = np.tanh(seen @ hidden + hidden_bias)
        error = weights[batch] * (
            expit(inputs @ linear + bias + values * kept @ last) - labels[batch]
        )
        inner = error @ last.T * kept * (1 - values**2)
        slopes = (
            inputs.T @ error + decay * linear,
            error.sum(axis=0),
            seen.T @ inner + decay / 10 * hidden,
            inner.sum(axis=0),
            (values * kept).T @ error + decay / 10 * last,
        )
        for parameter, slope, (first, second) in zip(parameters, slopes, moments, strict=True):
            first += 0.1 * (slope - first)
            second += max(0.01, 1 / step) * (slope**2 - second)
            parameter -= 0.01 * (1 - step / steps) * first / (np.sqrt(second) + 1e-7)
    linear, hidden = linear / spread[:, None], hidden / spread[:, None]
    return Network(
        [*features],
        [*outputs],
        linear,
        bias - mean @ linear,
        hidden,
        hidden_bias - mean @ hidden,
        last,
    )
