"""Words, pairs and longer runs of tokens, and how many of them two texts share."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from newsloom.arrays import Bools, Ints, Keys, number_distinct
from newsloom.text.lexicon import word_set
from newsloom.text.tokenizer import Tokens, tokenize

_MIXER = np.uint64(0xC2B2AE3D27D4EB4F)


@dataclass(frozen=True, slots=True)
class Grams:
    """The distinct words, numbered from 0, and the distinct pairs of adjacent words."""

    tokens: Tokens
    lengths: Ints
    """Tokens in each sentence."""
    word: Ints
    """Each token's word."""
    word_first: Ints
    """Each word's first token."""
    content: Bools
    """Whether each word carries meaning."""
    pair_token: Ints
    """The tokens that have another after them in their sentence."""
    pair: Ints
    """The pair that each of those starts."""
    pair_first: Ints
    """The token that starts each pair's first occurrence."""


def index_grams(sentences: Sequence[str]) -> Grams:
    """Tokenize the sentences, and number their words and pairs."""
    tokens = tokenize(sentences)
    word, word_first = number_distinct(tokens.key)
    pair_token = np.flatnonzero(tokens.sentence[:-1] == tokens.sentence[1:])
    pair, first = number_distinct(word[pair_token] * len(word_first) + word[pair_token + 1])
    content = is_content(tokens.key[word_first])
    lengths = np.bincount(tokens.sentence, minlength=len(sentences))
    return Grams(tokens, lengths, word, word_first, content, pair_token, pair, pair_token[first])


def is_content(keys: Keys) -> Bools:
    """Whether each key is of a word that carries meaning."""
    return ~among(keys, _stop_keys(bool((keys & 0xFF == 0).any())))


@cache
def class_keys(name: str) -> Keys:
    """The sorted keys of a word class of the lexicon. Words of several tokens are left out."""
    return _single_keys(sorted(word_set(name)))


def ngrams(tokens: Tokens, size: int) -> tuple[Keys, Ints]:
    """A hash of each run of `size` tokens within one sentence, and the token that starts it."""
    count = max(len(tokens) - size + 1, 0)
    first = np.flatnonzero(tokens.sentence[:count] == tokens.sentence[size - 1 :])
    keys = tokens.key[first]
    for step in range(1, size):
        keys = (keys ^ keys >> 29) * _MIXER + tokens.key[first + step]
    return keys, first


class NgramIndex:
    """The n-grams of some sources, against which other texts are measured."""

    def __init__(self, sources: Tokens) -> None:
        self._sources = sources
        self._sorted: dict[int, Keys] = {}

    def holds(self, tokens: Tokens, size: int) -> Bools:
        """Whether the sources have each of `ngrams(tokens, size)`."""
        if size not in self._sorted:
            self._sorted[size] = np.sort(ngrams(self._sources, size)[0])
        return among(ngrams(tokens, size)[0], self._sorted[size])

    def precision(self, tokens: Tokens, size: int) -> NDArray[np.float64]:
        """The share of each sentence's n-grams that the sources have; 1 if it has none."""
        sentence, count = tokens.sentence[ngrams(tokens, size)[1]], len(tokens.limits) - 1
        missing = np.bincount(sentence[~self.holds(tokens, size)], minlength=count)
        return 1 - missing / np.maximum(np.bincount(sentence, minlength=count), 1)


def among(keys: Keys, ordered: Keys) -> Bools:
    """`np.isin` for keys that are already sorted, which is far quicker on short texts."""
    if not len(ordered):
        return np.zeros(len(keys), np.bool_)
    found: Bools = ordered.take(ordered.searchsorted(keys), mode="clip") == keys
    return found


@cache
def _stop_keys(chinese: bool) -> Keys:
    """Folding Chinese loads a dictionary, which English text should not wait for."""
    return _single_keys(sorted(word_set("stopwords", None if chinese else "en")))


def _single_keys(words: Sequence[str]) -> Keys:
    tokens = tokenize(words)
    return np.unique(tokens.key[np.bincount(tokens.sentence)[tokens.sentence] == 1])
