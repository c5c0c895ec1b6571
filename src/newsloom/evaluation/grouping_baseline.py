"""The classic baseline for grouping news: one pass over TF-IDF vectors, with decay in time."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from newsloom.models import Article
from newsloom.store.intake import seconds
from newsloom.text.tokens import terms

# Level -> the cosine at which an article joins a group, and the days in which a cosine halves.
SETTINGS = {"event": (0.25, 3.0), "storyline": (0.2, 365.0)}

_TEXT_CHARS = 3000
_BLOCK = 256


def tfidf_groups(articles: Sequence[Article]) -> dict[str, list[int]]:
    """Each article, oldest first, joins the group with the closest centroid or opens its own."""
    days = np.array([seconds(article.date) for article in articles], np.float64) / 86_400
    order = np.argsort(days, kind="stable")
    vectors = _vectors([articles[i] for i in order])
    passes = {level: _Pass(days[order], *settings) for level, settings in SETTINGS.items()}
    for start in range(0, len(order), _BLOCK):
        block = vectors[start : start + _BLOCK] @ vectors[: start + _BLOCK].T
        for position, cosines in enumerate(block.toarray(), start):
            for each in passes.values():
                each.place(position, cosines[:position])
    return {level: each.groups[np.argsort(order)].tolist() for level, each in passes.items()}


class _Pass:
    """A group is numbered by its first article."""

    def __init__(self, days: NDArray[np.float64], threshold: float, half_life: float) -> None:
        self._days, self._threshold, self._half_life = days, threshold, half_life
        self._newest = days.copy()
        self._squared_lengths = np.ones(len(days))
        self.groups = np.arange(len(days))

    def place(self, article: int, cosines: NDArray[np.float64]) -> None:
        dots = np.bincount(self.groups[:article], cosines, article + 1)
        gaps = np.nan_to_num(self._days[article] - self._newest[: article + 1])
        scores = dots / np.sqrt(self._squared_lengths[: article + 1])
        scores *= np.exp2(-gaps / self._half_life)
        if scores[best := scores.argmax()] >= self._threshold:
            self.groups[article], self._newest[best] = best, self._days[article]
            self._squared_lengths[best] += 1 + 2 * dots[best]


def _vectors(articles: Sequence[Article]) -> sparse.csr_array:
    numbers: dict[str, int] = {}
    found = [
        [numbers.setdefault(term, len(numbers)) for term in terms(text)]
        for text in (f"{article.title}\n{article.text[:_TEXT_CHARS]}" for article in articles)
    ]
    rows = np.arange(len(found)).repeat([len(each) for each in found])
    columns = np.concatenate(found).astype(int)
    vectors = sparse.csr_array(
        (np.ones(len(rows)), (rows, columns)), shape=(len(found), len(numbers) + 1)
    )
    rarity = np.log((len(found) + 1) / np.bincount(vectors.indices)[vectors.indices])
    vectors.data = (1 + np.log(vectors.data)) * rarity
    lengths = np.sqrt((vectors * vectors).sum(axis=1))
    vectors.data /= lengths.repeat(np.diff(vectors.indptr))
    return vectors
