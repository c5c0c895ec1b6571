"""Number the words and word pairs of many sentences at once, without a loop in Python.

A token is a run of letters and digits, or one Chinese character. Its key is its first eight
letters after an English ending is taken off, which stands in for a stem at a fraction of the cost.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from newsloom.text.language import has_han
from newsloom.text.stopwords import STOPWORDS
from newsloom.text.tokens import fold

Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]
Floats = NDArray[np.floating]
Keys = NDArray[np.uint64]

_KNOWN, _LETTER, _ALONE, _CAPITAL = (1 << bit for bit in range(24, 28))
_CODE = _KNOWN - 1
_CHARACTERS = np.zeros(0x110000, np.uint32)
"""Each character's folded code and the bits above, worked out when it is first seen."""
_KEY_LETTERS = 8
_KEY_MASKS = np.array([(1 << 8 * length) - 1 for length in range(_KEY_LETTERS + 1)], np.uint64)
_MARGIN = " " * _KEY_LETTERS
_SHORTEST_STEM = 3


@dataclass(frozen=True, slots=True)
class Tokens:
    """One entry for each token, in reading order."""

    key: Keys
    sentence: Ints
    start: Ints
    end: Ints
    capital: Bools
    han: Bools
    codes: NDArray[np.uint32]
    """The code points of the sentences joined, which `start` and `end` point into."""
    limits: Ints
    """Where each sentence starts in `codes`."""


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
    tokens = tokenize(sentences)
    word, word_first = number_distinct(tokens.key)
    pair_token = np.flatnonzero(tokens.sentence[:-1] == tokens.sentence[1:])
    pair, first = number_distinct(word[pair_token] * len(word_first) + word[pair_token + 1])
    stop_keys = _stop_keys(bool(tokens.han.any()))
    keys = tokens.key[word_first]
    content = stop_keys.take(stop_keys.searchsorted(keys), mode="clip") != keys
    lengths = np.bincount(tokens.sentence, minlength=len(sentences))
    return Grams(tokens, lengths, word, word_first, content, pair_token, pair, pair_token[first])


def number_distinct(values: NDArray[np.integer]) -> tuple[Ints, Ints]:
    """Each value's number among the distinct values in order, and each number's first place."""
    order = values.argsort()
    is_new = starts_run(values[order])
    numbers = np.empty(len(values), np.intp)
    numbers[order] = is_new.cumsum() - 1
    return numbers, np.minimum.reduceat(order, np.flatnonzero(is_new))


def starts_run(values: NDArray[np.integer]) -> Bools:
    """Whether each value differs from the one before it."""
    is_new = np.ones(len(values), np.bool_)
    is_new[1:] = values[1:] != values[:-1]
    return is_new


def tokenize(sentences: Sequence[str]) -> Tokens:
    text = _MARGIN + "\n".join(sentences) + _MARGIN
    codes = np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)
    kinds = _character_kinds(codes)
    letter = (kinds & _LETTER) != 0
    inside = letter | ((kinds & _ALONE) != 0)
    joined = letter[:-1] & letter[1:]
    start = np.flatnonzero(inside[1:] & ~joined) + 1
    end = np.flatnonzero(inside[:-1] & ~joined) + 1
    first = kinds[start]
    han = (first & _ALONE) != 0
    key = np.where(han, first.astype(np.uint64) << 32, _stem_keys(kinds, start, end))
    limits = np.cumsum([len(_MARGIN), *(len(sentence) + 1 for sentence in sentences)])
    sentence = np.repeat(np.arange(len(sentences)), np.diff(start.searchsorted(limits)))
    return Tokens(key, sentence, start, end, (first & _CAPITAL) != 0, han, codes, limits)


def _character_kinds(codes: NDArray[np.uint32]) -> NDArray[np.uint32]:
    kinds = _CHARACTERS.take(codes)
    if kinds.all():
        return kinds
    for code in set(codes[kinds == 0].tolist()):
        _CHARACTERS[code] = _describe(chr(code))
    return _CHARACTERS.take(codes)


def _describe(character: str) -> int:
    folded = fold(character)
    if not (folded.isalnum() or unicodedata.category(folded).startswith("M")):
        return _KNOWN
    if has_han(folded) or "\u3040" <= folded <= "\u30ff" or "\u0e00" <= folded <= "\u0e7f":
        return _KNOWN | _ALONE | ord(folded)
    byte = ord(folded) if folded.isascii() else 0x80 | ord(folded) % 127
    return _KNOWN | _LETTER | (_CAPITAL if character.isupper() else 0) | byte


def _stem_keys(kinds: NDArray[np.uint32], start: Ints, end: Ints) -> Keys:
    letters = kinds.astype(np.uint8)
    cuts, plural = _ending_tables()
    twos = np.ndarray(len(letters) - 1, "<u2", letters, strides=(1,))
    eights = np.ndarray(len(letters) - 7, "<u8", letters, strides=(1,))
    end = end - (plural[twos[end - 2]] & (end - start > _SHORTEST_STEM))
    cut = cuts[twos[end - 2]]
    cut[(cut == 3) & (letters[end - 3] != ord("i"))] = 0
    cut[end - cut - start < _SHORTEST_STEM] = 0
    end = end - cut
    last = letters[end - 1]
    # "stopped" meets "stop", and "denied" meets "deny".
    loose = (last == letters[end - 2]) | (last == ord("i")) | (last == ord("y"))
    end -= loose & (last >= ord("a")) & (end - start > _SHORTEST_STEM)
    keys: Keys = eights[start] & _KEY_MASKS.take(end - start, mode="clip")
    return keys


@cache
def _ending_tables() -> tuple[NDArray[np.int8], Bools]:
    """By a word's last two letters: the length of its ending, and whether it is a plural."""
    cuts, plural = np.zeros((256, 256), np.int8), np.zeros((256, 256), np.bool_)
    cuts[ord("e")] = 1
    cuts[ord("d"), ord("e")] = 2
    cuts[ord("g"), ord("n")] = 3
    plural[ord("s")] = True
    plural[ord("s"), [ord("s"), ord("u")]] = False
    return cuts.ravel(), plural.ravel()


@cache
def _stop_keys(chinese: bool) -> Keys:
    single = [word for word in STOPWORDS if word.isascii() or (chinese and len(word) == 1)]
    return np.sort(tokenize(single).key)
