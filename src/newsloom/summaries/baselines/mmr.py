"""Maximal marginal relevance (Carbonell and Goldstein, 1998) to the query, or the centroid."""

import numpy as np

from newsloom.summaries.baselines.filling import Choice
from newsloom.summaries.baselines.tf_idf import centroid_vector, products_with, tf_idf
from newsloom.summaries.request import Pick, Request
from newsloom.text.search.sentences import focus_on
from newsloom.text.tokenizer import tokenize

_MMR_RELEVANCE = 0.5


def mmr(request: Request) -> list[Pick]:
    pool, terms = request.pool, request.pool.terms
    weights = tf_idf(terms)
    target = centroid_vector(request, weights)
    if request.query:
        sought = focus_on(tuple(request.query)).words
        asked = np.isin(pool.grams.tokens.key[pool.grams.word_first], tokenize(sought).key)
        target = np.zeros(terms.width)
        target[: len(asked)] = asked / np.sqrt(max(1, asked.sum()))
    relevance = terms.total(weights * target[terms.term])
    redundancy = np.zeros(len(pool))
    choice = Choice(request)
    while choice.open.any():
        scores = _MMR_RELEVANCE * relevance - (1 - _MMR_RELEVANCE) * redundancy
        best = int(np.where(choice.open, scores, -np.inf).argmax())
        choice.take(best, f"relevance {relevance[best]:.2f}, redundancy {redundancy[best]:.2f}")
        redundancy = np.maximum(redundancy, products_with(terms, weights, best))
    return sorted(choice.picks)
