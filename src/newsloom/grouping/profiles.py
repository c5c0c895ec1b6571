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

_CodeArray = NDArray[np.int64]

USAGE_BITS = 10
USAGES = 1 << USAGE_BITS
TERMS = 1 << 22
FIRST_CHINESE_TERM = TERMS // 2
"""Chinese articles use the upper half, so that each script's rarities are counted apart."""

COUNT_STEPS = np.array([1, 2, 3, 4, 6, 9, 14])
POSITION_STEPS = np.array([0, 12, 25, 45, 80, 140, 250])
"""A count or position is stored as the number of steps it reaches; 0 means not in the text."""

_TEXT_CHARS = 2200
_CHINESE_TEXT_CHARS = 1000
_TITLE_CHARS = 300
_CHINESE_LEAD_CHARS = 120
_REMEMBERED_WORDS = 300_000
_LEAD_WORDS = 25
_ASCII_GAPS = re.compile("[“”‘’—–…\u00a0]")
_DAY_OF_MONTH = re.compile(r"\d\d?日")
_NUMBER = re.compile(r"\d|第[一二三四五六七八九十百]|[一二三四五六七八九十百]{2,}[届次号]?$")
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
    SOURCE = 7
    """The outlet. One outlet seldom reports the same thing twice."""


class Profiles(NamedTuple):
    """Many profiles end to end. Article `i` has `entries[bounds[i]:bounds[i + 1]]`."""

    entries: NDArray[np.uint32]
    bounds: NDArray[np.int64]

    @classmethod
    def of(cls, blobs: Sequence[bytes]) -> "Profiles":
        lengths = [0, *(len(blob) // 4 for blob in blobs)]
        return cls(np.frombuffer(b"".join(blobs), "<u4"), np.cumsum(lengths))


class _Codes(dict[str, int]):
    """Each word's hash, with its kind in the low three bits; 0 for a stop word or punctuation."""

    def __missing__(self, word: str) -> int:
        if len(self) > _REMEMBERED_WORDS:
            self.clear()
        code = 0
        if word[0].isalnum() and word not in STOPWORDS:
            digest = crc32((stem(word) if word.isascii() else word).encode())
            code = (digest % (FIRST_CHINESE_TERM - 1) + 1) << 3 | _kind(word)
        self[word] = code
        return code


_CODES = _Codes()


def make_profile(article: Article, elements: Elements) -> bytes:
    chinese = article.lang == "zh"
    read = _read_chinese if chinese else _read_spaced
    title_words, title_pairs = read(article.title[:_TITLE_CHARS])
    text_words, lead_pairs = read(article.text)

    in_text = len(text_words) + len(lead_pairs)
    source = _codes([f"source {article.source.lower()}"] if article.source else []) | int(
        Kind.SOURCE
    )
    codes = np.concatenate((text_words, lead_pairs, title_words, title_pairs, source))
    distinct, first, which = np.unique(codes >> 3, return_index=True, return_inverse=True)
    counts = np.bincount(which[:in_text], minlength=len(distinct))
    # Two character pairs span about one word.
    positions = np.where(first < len(text_words), first, (first - len(text_words)) >> chinese)

    usage = codes[first] & 7
    if (kinds := _name_kinds(elements, chinese=chinese)) and len(distinct):
        named, kind = np.array(list(kinds.items())).T
        places = np.minimum(distinct.searchsorted(named), len(distinct) - 1)
        present = distinct[places] == named
        usage[places[present]] = kind[present]
    usage = usage << 7 | COUNT_STEPS.searchsorted(counts, "right") << 4
    usage |= POSITION_STEPS.searchsorted(positions, "right") * (counts > 0) << 1
    usage[which[in_text : len(codes) - len(source)]] |= 1
    terms = distinct + chinese * FIRST_CHINESE_TERM
    return bytes((terms << USAGE_BITS | usage).astype("<u4").tobytes())


def _read_spaced(text: str) -> tuple[_CodeArray, _CodeArray]:
    """The codes of the words, and of the pairs of words that open the text."""
    text = text[:_TEXT_CHARS]
    if not text.isascii() and (plain := _ASCII_GAPS.sub(" ", text)).isascii():
        text = plain  # ASCII is cut into words three times as fast.
    codes = _codes(words(text))
    lead = codes[:_LEAD_WORDS]
    mixed = (lead[:-1] * 1_000_003 + lead[1:]) % (FIRST_CHINESE_TERM - 1) + 1
    return codes, mixed << 3 | int(Kind.PAIR)


def _read_chinese(text: str) -> tuple[_CodeArray, _CodeArray]:
    """Character pairs hash as words do, so a name matches however the dictionary cut it."""
    import rjieba

    folded = fold(text[:_CHINESE_TEXT_CHARS])
    lead = folded[:_CHINESE_LEAD_CHARS]
    pairs = _codes(_HAN_PAIR.findall(lead)) & ~7 | int(Kind.PAIR)
    return _codes(_DAY_OF_MONTH.findall(lead) + rjieba.cut(folded)), pairs


def _codes(found: list[str]) -> _CodeArray:
    return np.fromiter(filter(None, map(_CODES.__getitem__, found)), np.int64)


def _kind(word: str) -> Kind:
    if word in _CALENDAR or _DAY_OF_MONTH.fullmatch(word):
        return Kind.CALENDAR
    return Kind.NUMBER if _NUMBER.match(word) else Kind.WORD


def _name_kinds(elements: Elements, *, chinese: bool) -> dict[int, int]:
    """The kind of each term that is part of a name."""
    kinds: dict[int, int] = {}
    for kind, names in (
        (Kind.ORGANIZATION, elements.organizations),
        (Kind.PERSON, elements.persons),
        (Kind.LOCATION, elements.locations),
    ):
        joined = " ".join(names)
        parts = words(joined) + (_HAN_PAIR.findall(fold(joined)) if chinese else [])
        kinds |= {_CODES[part] >> 3: int(kind) for part in parts}
    return kinds
