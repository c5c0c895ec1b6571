"""The baselines of the papers. They judge no sentence's readability, but never pick one twice."""

from collections.abc import Callable, Iterable

import numpy as np

from newsloom.extracts.ngrams import Floats, Ints, tokenize
from newsloom.extracts.terms import Terms
from newsloom.summaries.graphs import lexrank_scores, textrank_scores, tf_idf
from newsloom.summaries.request import Pick, Request

_MOST_NODES = 1500
_MMR_RELEVANCE = 0.5
_CENTROID_DEPTH = 9


def first(request: Request) -> list[Pick]:
    """First-k: the first `first_k` sentences of every article."""
    eligible, turn = _turns(request)
    order = eligible[np.lexsort((eligible, turn))][: np.count_nonzero(turn < request.first_k)]
    return _fill(request, order.tolist(), lambda _: f"among an article's first {request.first_k}")


def lead(request: Request) -> list[Pick]:
    """Every article's first sentence, then every second one, and so on."""
    eligible, turn = _turns(request)
    rank = request.pool.rank
    order = eligible[np.lexsort((eligible, turn))].tolist()
    return _fill(request, order, lambda index: f"sentence {max(rank[index], 0) + 1} of its article")


def lexrank(request: Request) -> list[Pick]:
    return _by_centrality(request, lexrank_scores, "LexRank")


def textrank(request: Request) -> list[Pick]:
    return _by_centrality(request, textrank_scores, "TextRank")


def mmr(request: Request) -> list[Pick]:
    """Maximal marginal relevance (Carbonell and Goldstein) to the query, or else the centroid."""
    pool, terms = request.pool, request.pool.terms
    weights = tf_idf(terms)
    target = _centroid(request, weights)
    if request.query:
        asked = np.isin(pool.grams.tokens.key[pool.grams.word_first], tokenize(request.query).key)
        target = np.zeros(terms.width)
        target[: len(asked)] = asked / np.sqrt(max(1, asked.sum()))
    relevance = terms.total(weights * target[terms.term])
    redundancy = np.zeros(len(pool))
    choice = _Choice(request)
    while choice.open.any():
        scores = _MMR_RELEVANCE * relevance - (1 - _MMR_RELEVANCE) * redundancy
        best = int(np.where(choice.open, scores, -np.inf).argmax())
        choice.take(best, f"relevance {relevance[best]:.2f}, redundancy {redundancy[best]:.2f}")
        redundancy = np.maximum(redundancy, _products_with(terms, weights, best))
    return sorted(choice.picks)


def centroid(request: Request) -> list[Pick]:
    """Bring the whole summary's vector closest to the articles' (Gholipour Ghalandari)."""
    terms = request.pool.terms
    lengths = np.sqrt(terms.sizes)
    weights = tf_idf(terms) * lengths[terms.sentence]
    toward = terms.total(weights * _centroid(request, weights)[terms.term])
    eligible, turn = _turns(request)
    choice = _Choice(request)
    choice.open[eligible[turn >= _CENTROID_DEPTH]] = False
    product, squares, with_summary = 0.0, 0.0, np.zeros(terms.height)
    while choice.open.any():
        new_squares = squares + 2 * with_summary + lengths**2
        cosines = (product + toward) / np.sqrt(np.maximum(new_squares, 1e-9))
        best = int(np.where(choice.open, cosines, -np.inf).argmax())
        choice.take(best, f"brings the summary's cosine with the centroid to {cosines[best]:.2f}")
        product, squares = product + toward[best], new_squares[best]
        with_summary += _products_with(terms, weights, best)
    return sorted(choice.picks)


class _Choice:
    """The picks so far, and the sentences that still fit and have not been said."""

    def __init__(self, request: Request) -> None:
        self.picks: list[Pick] = []
        self._request, self._room = request, request.room
        self.open = request.eligible & (request.costs <= self._room)

    def take(self, index: int, why: str) -> None:
        texts, costs = self._request.pool.texts, self._request.costs
        self.picks.append(Pick(index, why))
        self._room -= costs[index]
        self.open &= costs <= self._room
        for other in np.flatnonzero(self.open & (costs == costs[index])).tolist():
            self.open[other] = texts[other] != texts[index]


def _fill(request: Request, order: Iterable[int], why: Callable[[int], str]) -> list[Pick]:
    """Take each sentence that fits, in the order given; then put them in the articles' order."""
    choice = _Choice(request)
    for index in order:
        if choice.open[index]:
            choice.take(index, why(index))
    return sorted(choice.picks)


def _turns(request: Request) -> tuple[Ints, Ints]:
    """The sentences that may be picked, and each one's place among those of its article."""
    eligible = np.flatnonzero(request.eligible)
    position = request.pool.position[eligible]
    return eligible, np.arange(len(eligible)) - position.searchsorted(position)


def _by_centrality(
    request: Request, score: Callable[[Terms, Ints], Floats], name: str
) -> list[Pick]:
    # A graph grows with the square of its nodes, so a large one keeps the articles' openings.
    eligible, turn = _turns(request)
    nodes = np.sort(eligible[np.argsort(turn, kind="stable")[:_MOST_NODES]])
    scores = np.zeros(len(request.pool))
    scores[nodes] = score(request.pool.terms, nodes).round(7)
    order = nodes[np.argsort(-scores[nodes], kind="stable")].tolist()
    return _fill(request, order, lambda index: f"{name} score {scores[index]:.4f}")


def _centroid(request: Request, weights: Floats) -> Floats:
    pool, terms = request.pool, request.pool.terms
    total = np.bincount(terms.term, weights * pool.weight[terms.sentence], terms.width)
    return total / max(float(np.linalg.norm(total)), 1e-9)


def _products_with(terms: Terms, weights: Floats, index: int) -> Floats:
    vector = np.zeros(terms.width)
    vector[terms.of(index)] = weights[terms.entries(index)]
    return terms.total(weights * vector[terms.term])
