"""Rank sentences by PageRank in a graph of their similarities."""

from collections.abc import Callable

import numpy as np

from newsloom.arrays import Floats, Ints
from newsloom.extracts.terms import Terms
from newsloom.summaries.baselines.filling import fill, turns
from newsloom.summaries.request import Pick, Request

_DAMPING = 0.85
_TOLERANCE = 1e-4
_MOST_ROUNDS = 100
_MOST_NODES = 1500


def by_centrality(
    request: Request, score: Callable[[Terms, Ints], Floats], name: str
) -> list[Pick]:
    # A graph grows with the square of its nodes, so a large one keeps the articles' openings.
    eligible, turn = turns(request)
    nodes = np.sort(eligible[np.argsort(turn, kind="stable")[:_MOST_NODES]])
    scores = np.zeros(len(request.pool))
    scores[nodes] = score(request.pool.terms, nodes).round(7)
    order = nodes[np.argsort(-scores[nodes], kind="stable")].tolist()
    return fill(request, order, lambda index: f"{name} score {scores[index]:.4f}")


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


def products(terms: Terms, weights: Floats, nodes: Ints) -> Floats:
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
