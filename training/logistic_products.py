"""Fit a model in which a whole is sound only if each of its parts is, from labels on wholes."""

import json

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from newsloom.checking.weights import weights_file


def fit_product(rows, owners, labels, *, shares=1.0, penalties=1.0, bounds=None):
    """Weights for each row's log-odds of being sound. `owners` gives each row's whole."""

    def loss(weights):
        logits = rows @ weights
        sound = np.minimum(np.bincount(owners, log_expit(logits), len(labels)), -1e-9)
        each = shares * np.where(labels, sound, np.log(-np.expm1(sound)))
        slope = shares * np.where(labels, 1, np.exp(sound) / np.expm1(sound))
        gradient = rows.T @ (slope[owners] * expit(-logits))
        return np.sum(penalties * weights**2) - each.sum(), 2 * penalties * weights - gradient

    start = np.zeros(rows.shape[1])
    return minimize(loss, start, jac=True, bounds=bounds, method="L-BFGS-B").x


def save(model, weights):
    rounded = {name: round(float(weight), 4) for name, weight in weights.items()}
    weights_file(model).write_text(json.dumps(rounded, indent=0) + "\n", "utf-8")
