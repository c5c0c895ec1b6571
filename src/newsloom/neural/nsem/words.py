"""The input layer: word2vec vectors that keep learning, and texts as sums of them."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from heapq import nlargest

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from xxhash import xxh64_intdigest

from newsloom.neural.nsem.documents import GROUPS, Groups, tokens_of
from newsloom.neural.nsem.settings import NsemSettings
from newsloom.neural.nsem.word2vec import train_epoch

Floats = NDArray[np.float32]
Weighted = tuple[dict[str, float], ...]
"""The four groups, with TF-IDF weights and without the weak keywords."""

# Counted as read before the first article, so that what two lone reports share still has weight.
_PRIOR_ARTICLES = 20
# On fewer, word2vec draws all words together, and the random first vectors serve better.
_FEWEST_ARTICLES = 12
# The mean of a few words is their topic, which centring must not take away.
_PRIOR_WORDS = 20


@dataclass(slots=True)
class Word:
    articles: int = 0
    vectors: Floats | None = None
    """Word2vec's input and output vector. A word that was always too weak to keep has none."""


Lookup = Callable[[Sequence[str]], Mapping[str, Word]]
"""Those of the tokens that earlier imports stored."""


class Lexicon:
    """Only the words in use are loaded, so an import costs the same in an archive of any size."""

    def __init__(self, settings: NsemSettings, lookup: Lookup, articles: int) -> None:
        self.words: dict[str, Word] = {}
        self.articles = articles
        self._settings, self._lookup = settings, lookup

    def load(self, texts: Iterable[Groups]) -> None:
        missing = sorted({token for text in texts for token in tokens_of(text)} - self.words.keys())
        stored = self._lookup(missing)
        for token in missing:
            self.words[token] = stored.get(token) or Word()

    def count(self, bodies: Sequence[Groups]) -> None:
        self.articles += len(bodies)
        for body in bodies:
            for token in set(tokens_of(body)):
                self.words[token].articles += 1

    def weigh(self, text: Groups) -> Weighted:
        total = self.articles + _PRIOR_ARTICLES
        *names, keywords = (
            {
                token: (1 + math.log(count)) * math.log(total / (self.words[token].articles + 1))
                for token, count in group.items()
            }
            for group in text
        )
        kept = nlargest(self._settings.keywords, keywords, key=keywords.__getitem__)
        return (*names, {token: keywords[token] for token in kept})

    def train(self, bodies: Sequence[Weighted], chance: np.random.Generator) -> None:
        """Skip-gram, in which the context of an element is the other elements of its article."""
        settings = self._settings
        index: dict[str, int] = {}
        bags = [
            np.array([index.setdefault(token, len(index)) for token in tokens_of(body)], np.int64)
            for body in bodies
        ]
        if len(index) < 2 or not self._learning:
            return
        vectors = np.stack([self._vectors(token) for token in index])
        for _ in range(settings.word_epochs):
            train_epoch(vectors, bags, settings.word_window, settings.word_rate, chance)
        for token, trained in zip(index, vectors, strict=True):
            self._vectors(token)[:] = trained

    def embed(self, texts: Sequence[Weighted]) -> Floats:
        """The four groups' weighted sums side by side, at unit length. An absent group is zero."""
        index: dict[str, int] = {}
        cells = [
            (row, index.setdefault(token, len(index)), weight)
            for row, group in enumerate(group for text in texts for group in text)
            for token, weight in group.items()
        ]
        if not cells:
            return np.zeros((len(texts), GROUPS * self._settings.dimensions), np.float32)
        rows, columns, weights = zip(*cells, strict=True)
        vectors = unit(np.stack([self._vectors(token)[0] for token in index]))
        if self._learning:  # Uncentred, trained vectors make every article like every other.
            vectors = unit(vectors - vectors.sum(0) / (len(vectors) + _PRIOR_WORDS))
        sums = csr_array((weights, (rows, columns)), (GROUPS * len(texts), len(index))) @ vectors
        return unit(sums.reshape(len(texts), -1).astype(np.float32))

    @property
    def _learning(self) -> bool:
        return self._settings.word_epochs > 0 and self.articles >= _FEWEST_ARTICLES

    def _vectors(self, token: str) -> Floats:
        word, size = self.words[token], self._settings.dimensions
        if word.vectors is None:
            # At full length, a random vector tells a word from others before any training.
            chance = np.random.default_rng([self._settings.seed, xxh64_intdigest(token.encode())])
            word.vectors = np.zeros((2, size), np.float32)
            word.vectors[0] = chance.standard_normal(size) / math.sqrt(size)
        return word.vectors


def unit(rows: Floats) -> Floats:
    scaled: Floats = rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-9)
    return scaled
