"""Bring the whole summary's vector closest to the articles' (Gholipour Ghalandari, 2017)."""

import numpy as np

from newsloom.summaries.baselines.filling import Choice, turns
from newsloom.summaries.baselines.tf_idf import centroid_vector, products_with, tf_idf
from newsloom.summaries.request import Pick, Request

_CENTROID_DEPTH = 9


def centroid(request: Request) -> list[Pick]:
    terms = request.pool.terms
    lengths = np.sqrt(terms.sizes)
    weights = tf_idf(terms) * lengths[terms.sentence]
    toward = terms.total(weights * centroid_vector(request, weights)[terms.term])
    eligible, turn = turns(request)
    choice = Choice(request)
    choice.open[eligible[turn >= _CENTROID_DEPTH]] = False
    product, squares, with_summary = 0.0, 0.0, np.zeros(terms.height)
    while choice.open.any():
        new_squares = squares + 2 * with_summary + lengths**2
        cosines = (product + toward) / np.sqrt(np.maximum(new_squares, 1e-9))
        best = int(np.where(choice.open, cosines, -np.inf).argmax())
        choice.take(best, f"brings the summary's cosine with the centroid to {cosines[best]:.2f}")
        product, squares = product + toward[best], new_squares[best]
        with_summary += products_with(terms, weights, best)
    return sorted(choice.picks)
