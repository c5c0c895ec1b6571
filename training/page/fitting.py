"""The two learners: logistic regression on n-grams, and a small network on named features."""

import warnings
from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from newsloom.text.page.layout import Pieces
from newsloom.text.page.network import Features, Network
from newsloom.text.page.wording import (
    BUCKET_BITS,
    EDGE_WEIGHT,
    edge_grams,
    gram_weights,
    read_words,
    token_grams,
)

_CHUNK = 5000
warnings.simplefilter("ignore", ConvergenceWarning)


def gram_rows(pieces: Pieces) -> Iterator[csr_array]:
    """The pieces' n-grams, a few thousand rows at a time."""
    for start in range(0, len(pieces.texts), _CHUNK):
        part = slice(start, start + _CHUNK)
        words = read_words(pieces.texts[part], pieces.uncased[part])
        grams, edges = token_grams(words), edge_grams(words, pieces.headline[part])
        sentence, count = words.tokens.sentence, len(edges[0])
        rows = np.concatenate([sentence] * len(grams) + [np.arange(count)] * len(edges))
        weights = [gram_weights(words)[sentence]] * len(grams)
        weights.append(np.full(count * len(edges), EDGE_WEIGHT, np.float32))
        places = rows.astype(np.int32), np.concatenate(grams + edges).astype(np.int32)
        yield csr_array((np.concatenate(weights), places), shape=(count, 1 << BUCKET_BITS))


def fit_linear(rows: csr_array, labels: np.ndarray, *, strength: float) -> np.ndarray:
    """A weight for each bucket. The networks add the bias."""
    learner = LogisticRegression(
        C=strength, solver="liblinear", dual=True, tol=0.1, max_iter=15, random_state=0
    )
    return learner.fit(rows, labels).coef_[0].astype(np.float32)


def fit_network(
    features: Features, labels: np.ndarray, *, units: int, decay: float, epochs: int, members: int
) -> Network:
    """Several networks side by side, whose scores are averaged. Rows labelled -1 are left out."""
    rows = np.array(list(features.values()), np.float32).T[labels >= 0]
    mean, spread = rows.mean(axis=0), np.maximum(rows.std(axis=0), 0.25)
    fitted = [
        MLPClassifier(
            (units,), alpha=decay, max_iter=epochs, learning_rate_init=0.002, random_state=seed
        ).fit((rows - mean) / spread, labels[labels >= 0])
        for seed in range(members)
    ]
    hidden = np.hstack([member.coefs_[0] for member in fitted]) / spread[:, None]
    return Network(
        tuple(features),
        hidden,
        np.hstack([member.intercepts_[0] for member in fitted]) - mean @ hidden,
        np.vstack([member.coefs_[1] for member in fitted]) / members,
        np.mean([member.intercepts_[1] for member in fitted], axis=0),
    )
