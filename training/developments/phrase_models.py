"""Logistic regression over a sentence's phrases, smoothed by the meanings of its words.

A word's weight is its own part plus a linear function of its code in the checker's lexicon. The
codes are shared by English and Chinese, so what is learned of "acquitted" carries over to 无罪.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from newsloom.developments.wording import phrase_scale, phrases
from newsloom.text.language import has_han
from newsloom.text.meaning.thesaurus import code_signs


class Phrases:
    """Numbers the phrases of every text that is trained on, and of the lexicon."""

    def __init__(self, texts: Sequence[str], least: int = 3) -> None:
        self._own = {text: phrases(text) for text in texts}
        counts = Counter(phrase for own in self._own.values() for phrase in own)
        self.names = sorted(phrase for phrase, count in counts.items() if count >= least)
        self._column = {phrase: column for column, phrase in enumerate(self.names)}
        self.is_root = np.array([name.isalpha() for name in self.names])
        codes = np.array([code_signs(n) for n in np.array(self.names)[self.is_root]], np.float32)
        self.codes = codes / np.sqrt(codes.shape[1])

    def table(self, texts: Sequence[str]) -> sparse.csr_array:
        """A column for each phrase, and then the two biases."""
        columns, values, bounds = [], [], [0]
        for text in texts:
            own = self._own.get(text) or phrases(text)
            known = [self._column[phrase] for phrase in own if phrase in self._column]
            columns += [*known, len(self.names) + has_han(text)]
            values += [phrase_scale(len(own))] * len(known) + [1]
            bounds.append(len(columns))
        shape = len(texts), len(self.names) + 2
        return sparse.csr_array((np.array(values, np.float32), columns, bounds), shape)

    def fit(self, table, labels, weights, *, ridge, smoothing, free) -> np.ndarray:
        """Only the phrases that are `free` get a part of their own."""
        columns = np.flatnonzero(np.append(free, [True, True]))
        roots, size = np.flatnonzero(self.is_root), len(columns)
        penalty = np.full(size + self.codes.shape[1], float(ridge))
        penalty[size - 2 : size] = 1e-3
        transposed = table.T.tocsr()

        def unfold(parameters):
            full = np.zeros(table.shape[1], np.float32)
            full[columns] = parameters[:size]
            full[roots] += smoothing * (self.codes @ parameters[size:].astype(np.float32))
            return full

        def loss(parameters):
            odds = (table @ unfold(parameters)).astype(float)
            slope = transposed @ (weights * (expit(odds) - labels)).astype(np.float32)
            gradient = np.concatenate((slope[columns], smoothing * (slope[roots] @ self.codes)))
            total = weights @ (np.logaddexp(0, odds) - labels * odds)
            return total + penalty @ parameters**2 / 2, gradient + penalty * parameters

        options = {"maxiter": 60}
        return unfold(minimize(loss, 0 * penalty, jac=True, method="L-BFGS-B", options=options).x)


def spread_over(table: sparse.csr_array, groups: np.ndarray) -> np.ndarray:
    """In how many groups each phrase occurs. A name keeps to a few, and must get no weight."""
    _, group = np.unique(groups, return_inverse=True)
    members = sparse.csr_array((np.ones(len(group)), (group, np.arange(len(group)))))
    return ((members @ table) > 0).sum(axis=0)[:-2]
