"""An article as the linker sees it: hashed terms, each with where and how often it occurs.

A profile is an array of 32-bit entries. The high 22 bits are the term; the low 10 are its
usage: kind (3 bits), count (3), first position in the text (3) and whether the title has it (1).
"""

import re
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from newsloom.models import Article, Elements
from newsloom.text.language import HAN
from newsloom.text.stopwords import STOPWORDS
from newsloom.text.tokens import fold, stem, words

USAGE_BITS = 10
USAGES = 1 << USAGE_BITS
TERMS = 1 << 22
FIRST_CHINESE_TERM = TERMS // 2
"""Chinese articles use the upper half, so that each script's rarities are counted apart."""

COUNT_STEPS = np.array([1, 2, 3, 4, 6, 9, 14])
POSITION_STEPS = np.array([0, 12, 25, 45, 80, 140, 250])
"""A count or position is stored as the number of steps it reaches; 0 means not in the text."""

_TEXT_CHARS = 3000
_CHINESE_TEXT_CHARS = 1000
_TITLE_CHARS = 300
_CHINESE_LEAD_CHARS = 120
_REMEMBERED_WORDS = 300_000
_ASCII_GAPS = str.maketrans("“”‘’—–\u00a0", "       ")
_HAN_PAIR = re.compile(f"(?=([{HAN}]{{2}}))")
_CALENDAR = frozenset(
    """monday tuesday wednesday thursday friday saturday sunday january february march april june
    july august september october november december""".split()  # noqa: SIM905
)


class Kind(IntEnum):
    WORD = 0
    PAIR = 1
    """Two neighbouring words, or Chinese characters, of the title or the lead."""
    NUMBER = 2
    CALENDAR = 3
    ORGANIZATION = 4
    PERSON = 5
    LOCATION = 6


class Profiles(NamedTuple):
    """Many profiles end to end. Article `i` has `entries[bounds[i]:bounds[i + 1]]`."""

    entries: NDArray[np.uint32]
    bounds: NDArray[np.int64]

    @classmethod
    def of(cls, blobs: Sequence[bytes]) -> "Profiles":
        lengths = [0, *(len(blob) // 4 for blob in blobs)]
        return cls(np.frombuffer(b"".join(blobs), "<u4"), np.cumsum(lengths))


class _Codes(dict[str, int]):
    """Each word's hash, with its kind in the low three bits; 0 for a stop word."""

    def __missing__(self, word: str) -> int:
        if len(self) > _REMEMBERED_WORDS:
            self.clear()
        kind = Kind.NUMBER if word[0].isdigit() else Kind.CALENDAR if word in _CALENDAR else 0
        self[word] = 0 if word in STOPWORDS else _hash(stem(word)) | kind
        return self[word]


_CODES = _Codes()


def make_profile(article: Article, elements: Elements) -> bytes:
    chinese = article.lang == "zh"
    title = article.title[:_TITLE_CHARS]
    text = article.text[: _CHINESE_TEXT_CHARS if chinese else _TEXT_CHARS]
    title_words, text_words = _word_codes(title), _word_codes(text)
    if chinese:
        title_pairs, lead_pairs = _han_pairs(title), _han_pairs(text[:_CHINESE_LEAD_CHARS])
    else:
        title_pairs, lead_pairs = _word_pairs(title_words), _word_pairs(text_words[:25])

    in_text = len(text_words) + len(lead_pairs)
    codes = np.concatenate((text_words, lead_pairs, title_words, title_pairs))
    distinct, first, which = np.unique(codes >> 3, return_index=True, return_inverse=True)
    counts = np.bincount(which[:in_text], minlength=len(distinct))
    # Two character pairs span about one word.
    positions = np.where(first < len(text_words), first, (first - len(text_words)) >> chinese)

    usage = codes[first] & 7
    for kind, names in (
        (Kind.ORGANIZATION, elements.organizations),
        (Kind.PERSON, elements.persons),
        (Kind.LOCATION, elements.locations),
    ):
        if names and len(distinct):
            named = _word_codes(" ".join(names)) >> 3
            places = np.minimum(distinct.searchsorted(named), len(distinct) - 1)
            usage[places[distinct[places] == named]] = kind
    usage = usage << 7 | COUNT_STEPS.searchsorted(counts, "right") << 4
    usage |= POSITION_STEPS.searchsorted(positions, "right") * (counts > 0) << 1
    usage[which[in_text:]] |= 1
    terms = distinct + chinese * FIRST_CHINESE_TERM
    return bytes((terms << USAGE_BITS | usage).astype("<u4").tobytes())


def _hash(text: str) -> int:
    return (crc32(text.encode()) % (FIRST_CHINESE_TERM - 1) + 1) << 3


def _word_codes(text: str) -> NDArray[np.int64]:
    if not text.isascii() and (plain := text.translate(_ASCII_GAPS)).isascii():
        text = plain  # ASCII is cut into words three times as fast.
    return np.fromiter(filter(None, map(_CODES.__getitem__, words(text))), np.int64)


def _word_pairs(codes: NDArray[np.int64]) -> NDArray[np.int64]:
    mixed = (codes[:-1] * 1_000_003 + codes[1:]) % (FIRST_CHINESE_TERM - 9)
    return mixed << 3 | int(Kind.PAIR)


def _han_pairs(text: str) -> NDArray[np.int64]:
    """These hash as words do, so a name matches however the dictionary happened to cut it."""
    codes = filter(None, map(_CODES.__getitem__, _HAN_PAIR.findall(fold(text))))
    return np.fromiter(codes, np.int64) | int(Kind.PAIR)
