"""Fit a `Judge`: a few small networks, averaged into one."""

from typing import NamedTuple

import numpy as np

from newsloom.extracts.judges import Judge

NETWORKS, UNITS, STEPS = 3, 8, 150


class Examples(NamedTuple):
    names: tuple[str, ...]
    table: np.ndarray
    allowed: np.ndarray
    """For each example and class: whether its label allows that class."""
    folds: np.ndarray


def fit_judge(examples: Examples, classes: tuple[str, ...], without: int, penalty: float) -> Judge:
    """Leaves out the fold `without`."""
    kept = examples.folds != without
    table, allowed = examples.table[kept], examples.allowed[kept]
    mean, spread = table.mean(axis=0), table.std(axis=0) + 0.05
    nets = [_fit((table - mean) / spread, allowed, penalty, seed) for seed in range(NETWORKS)]
    hidden, hidden_bias, output, output_bias = zip(*nets, strict=True)
    weights = np.hstack(hidden) / spread[:, None]
    arrays = (
        weights,
        np.concatenate(hidden_bias) - mean @ weights,
        np.vstack(output) / NETWORKS,
        np.mean(output_bias, axis=0),
    )
    return Judge(examples.names, classes, *(each.astype(np.float32) for each in arrays))


def _fit(table: np.ndarray, allowed: np.ndarray, penalty: float, seed: int) -> list[np.ndarray]:
    """Maximises the chance of the allowed classes, by Adam."""
    random, classes = np.random.default_rng(seed), allowed.shape[1]
    shapes = ((table.shape[1], UNITS), (UNITS,), (UNITS, classes), (classes,))
    weights = [random.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]
    weights[1] += 0.5
    means, squares = ([np.zeros_like(each) for each in weights] for _ in range(2))
    table, allowed = table.T.copy(), allowed.T.copy()
    for step in range(1, STEPS + 1):
        hidden = np.maximum(weights[0].T @ table + weights[1][:, None], 0)
        powers = np.exp((weights[2].T @ hidden + weights[3][:, None]).clip(-30, 30))
        errors = powers / powers.sum(axis=0) - powers * allowed / (powers * allowed).sum(axis=0)
        back = (weights[2] @ errors) * (hidden > 0)
        slopes = (
            table @ back.T + penalty * weights[0],
            back.sum(axis=1),
            hidden @ errors.T + penalty * weights[2],
            errors.sum(axis=1),
        )
        rate = 0.08 * (1 - step / (STEPS + 1)) * (1 - 0.98**step) ** 0.5 / (1 - 0.85**step)
        for weight, mean, square, slope in zip(weights, means, squares, slopes, strict=True):
            mean += 0.15 * (slope - mean)
            square += 0.02 * (slope**2 - square)
            weight -= rate * mean / (np.sqrt(square) + 1e-6)
    return weights
