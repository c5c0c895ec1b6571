"""LexRank (Erkan and Radev, 2004)."""

from newsloom.arrays import Floats, Ints
from newsloom.extracts.terms import Terms
from newsloom.summaries.baselines.centrality import by_centrality, pagerank, products
from newsloom.summaries.baselines.tf_idf import tf_idf
from newsloom.summaries.request import Pick, Request


def lexrank(request: Request) -> list[Pick]:
    return by_centrality(request, lexrank_scores, "LexRank")


def lexrank_scores(terms: Terms, nodes: Ints) -> Floats:
    """Continuous LexRank: a link's weight is the cosine of two TF-IDF vectors."""
    return pagerank(products(terms, tf_idf(terms), nodes))
