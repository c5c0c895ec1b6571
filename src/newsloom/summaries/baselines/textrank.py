"""TextRank (Mihalcea and Tarau, 2004)."""

import numpy as np

from newsloom.arrays import Floats, Ints
from newsloom.extracts.terms import Terms
from newsloom.summaries.baselines.centrality import by_centrality, pagerank, products
from newsloom.summaries.request import Pick, Request


def textrank(request: Request) -> list[Pick]:
    return by_centrality(request, textrank_scores, "TextRank")


def textrank_scores(terms: Terms, nodes: Ints) -> Floats:
    """A link's weight is the terms shared, over the sum of the logarithms of the two lengths."""
    logs = np.log(np.maximum(terms.total(terms.count.astype(float))[nodes], 2), dtype=np.float32)
    return pagerank(products(terms, np.ones(len(terms.term)), nodes) / (logs[:, None] + logs))
