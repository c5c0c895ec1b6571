"""Sentences as TF-IDF vectors."""

import numpy as np

from newsloom.arrays import Floats
from newsloom.extracts.terms import Terms
from newsloom.summaries.request import Request


def tf_idf(terms: Terms) -> Floats:
    """Each entry's weight, scaled so that every sentence is a vector of length 1."""
    holders = np.bincount(terms.term)[terms.term]
    weights = terms.count.astype(float) * np.log1p(terms.height / holders)
    unit: Floats = weights / np.sqrt(terms.total(weights**2))[terms.sentence]
    return unit


def centroid_vector(request: Request, weights: Floats) -> Floats:
    pool, terms = request.pool, request.pool.terms
    total = np.bincount(terms.term, weights * pool.weight[terms.sentence], terms.width)
    return total / max(float(np.linalg.norm(total)), 1e-9)


def products_with(terms: Terms, weights: Floats, index: int) -> Floats:
    vector = np.zeros(terms.width)
    vector[terms.of(index)] = weights[terms.entries(index)]
    return terms.total(weights * vector[terms.term])
