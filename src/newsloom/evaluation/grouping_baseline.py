"""The classic baseline for grouping news: one pass over TF-IDF vectors, with decay in time."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from newsloom.models import Article
from newsloom.store.intake import seconds
from newsloom.text.tokens import terms

# Level -> the cosine at which an article joins a group, and the days in which a cosine halves.
SETTINGS = {"event": (0.25, 3.0), "storyline": (0.2, 365.0)}

_TEXT_CHARS = 3000


def tfidf_groups(articles: Sequence[Article]) -> dict[str, list[int]]:
    """Each article, oldest first, joins the group with the closest centroid or opens its own."""
    days = np.array([seconds(article.date) for article in articles], np.float64) / 86_400
    order = np.argsort(days, kind="stable")
    passes = {level: _Pass(days[order], *settings) for level, settings in SETTINGS.items()}
    for position, cosines in enumerate(_cosines([articles[i] for i in order])):
        for each in passes.values():
            each.place(position, cosines)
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


def _cosines(articles: Sequence[Article]) -> Iterator[NDArray[np.float64]]:
    """Each article's cosines with those before it."""
    counts = [Counter(terms(f"{each.title}\n{each.text[:_TEXT_CHARS]}")) for each in articles]
    holders = Counter(term for own in counts for term in own)
    # For each term, the articles that hold it and its weights there, filled as they come.
    postings = {term: (np.zeros(n, np.intp), np.zeros(n)) for term, n in holders.items()}
    filled: Counter[str] = Counter()
    for position, own in enumerate(counts):
        rarity = np.log((len(counts) + 1) / np.array([holders[term] for term in own]))
        weights = (1 + np.log(list(own.values()))) * rarity
        cosines = np.zeros(position)
        for term, weight in zip(own, weights / np.linalg.norm(weights), strict=True):
            (rows, theirs), earlier = postings[term], filled[term]
            cosines[rows[:earlier]] += weight * theirs[:earlier]
            rows[earlier], theirs[earlier], filled[term] = position, weight, earlier + 1
        yield cosines
