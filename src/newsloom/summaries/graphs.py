"""Centrality in a graph of sentences: LexRank (Erkan and Radev) and TextRank (Mihalcea, Tarau)."""

import numpy as np

from newsloom.extracts.ngrams import Floats, Ints
from newsloom.extracts.terms import Terms

_DAMPING = 0.85
_TOLERANCE = 1e-4
_MOST_ROUNDS = 100


def pagerank(similarities: Floats) -> Floats:
    """Scores that sum to 1. Negative links count as none, and a node with none links to all."""
    links = np.maximum(similarities, 0)
    size, totals = len(links), links.sum(axis=1, keepdims=True)
    steps = np.divide(links, totals, out=np.full_like(links, 1 / size), where=totals > 0)
    steps = _DAMPING * steps + (1 - _DAMPING) / size
    scores = np.full(size, 1 / size, steps.dtype)
    for _ in range(_MOST_ROUNDS):
        previous, scores = scores, scores @ steps
        if np.abs(scores - previous).sum() < _TOLERANCE:
            break
    return scores


def tf_idf(terms: Terms) -> Floats:
    """Each entry's weight, scaled so that every sentence is a vector of length 1."""
    holders = np.bincount(terms.term)[terms.term]
    weights = terms.count.astype(float) * np.log1p(terms.height / holders)
    unit: Floats = weights / np.sqrt(terms.total(weights**2))[terms.sentence]
    return unit


def lexrank_scores(terms: Terms, nodes: Ints) -> Floats:
    """Continuous LexRank: a link's weight is the cosine of two TF-IDF vectors."""
    return pagerank(_products(terms, tf_idf(terms), nodes))


def textrank_scores(terms: Terms, nodes: Ints) -> Floats:
    """A link's weight is the terms shared, over the sum of the logarithms of the two lengths."""
    logs = np.log(np.maximum(terms.total(terms.count.astype(float))[nodes], 2), dtype=np.float32)
    return pagerank(_products(terms, np.ones(len(terms.term)), nodes) / (logs[:, None] + logs))


def _products(terms: Terms, weights: Floats, nodes: Ints) -> Floats:
    """Dot products of different sentences. A term that only one holds needs no column."""
    rows = np.full(terms.height, -1)
    rows[nodes] = np.arange(len(nodes))
    row = rows[terms.sentence]
    linking = np.bincount(terms.term[row >= 0], minlength=terms.width) > 1
    kept = linking[terms.term] & (row >= 0)
    vectors = np.zeros((len(nodes), linking.sum()), np.float32)
    vectors[row[kept], linking.cumsum()[terms.term[kept]] - 1] = weights[kept]
    products = vectors @ vectors.T
    np.fill_diagonal(products, 0)
    return products
