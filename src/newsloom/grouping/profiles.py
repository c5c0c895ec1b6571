"""An article as the linker sees it: hashed terms, each with where and how often it occurs.

A profile is an array of 32-bit entries. The high 22 bits are the term; the low 10 are its
usage: kind (3 bits), count (3), first position in the text (3) and whether the title has it (1).
"""

from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from newsloom.arrays import starts_run
from newsloom.models import Article, Elements
from newsloom.text.language import HAN, has_han
from newsloom.text.lexicon import word_set
from newsloom.text.regexes import lazy_regex
from newsloom.text.spellings import WordTable
from newsloom.text.stopwords import STOPWORDS
from newsloom.text.tagging import segment
from newsloom.text.tokenizer import scan
from newsloom.text.tokens import fold, snowball_stem, words

USAGE_BITS = 10
USAGES = 1 << USAGE_BITS
TERMS = 1 << 22
FIRST_CHINESE_TERM = TERMS // 2
"""Chinese articles use the upper half, so that each script's rarities are counted apart."""

COUNT_STEPS = np.array([1, 2, 3, 4, 6, 9, 14])
POSITION_STEPS = np.array([0, 12, 25, 45, 80, 140, 250])
"""A count or position is stored as the number of steps it reaches; 0 means not in the text."""

_COUNT_LEVELS = COUNT_STEPS.searchsorted(np.arange(COUNT_STEPS[-1] + 1), "right")
_POSITION_LEVELS = POSITION_STEPS.searchsorted(np.arange(POSITION_STEPS[-1] + 1), "right")
# The arrays of this many articles stay in the processor's cache.
_AT_ONCE = 64
_TEXT_CHARS = 2200
_CHINESE_TEXT_CHARS = 1000
_TITLE_CHARS = 300
_CHINESE_LEAD_CHARS = 120
_REMEMBERED_WORDS = 300_000
_LONGEST_REMEMBERED = 40
_LEAD_WORDS = 25
_DAY_OF_MONTH = lazy_regex(r"\d\d?日")
_NUMBER = lazy_regex(r"\d|第[一二三四五六七八九十百]|[一二三四五六七八九十百]{2,}[届次号]?$")
_HAN_PAIR = lazy_regex(f"(?=([{HAN}]{{2}}))")
_CALENDAR = word_set("calendar.weekdays", "en") | word_set("calendar.months") - {"may"}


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


class _Mentions(NamedTuple):
    """Terms as they occur in many articles. A code is a term above three bits of its kind."""

    codes: NDArray[np.int64]
    articles: NDArray[np.int64]
    positions: NDArray[np.int64]

    @classmethod
    def of(cls, packed: Sequence[bytes]) -> "_Mentions":
        codes, bounds = Profiles.of(packed)
        articles = np.arange(len(packed)).repeat(np.diff(bounds))
        return cls(codes.astype(np.int64), articles, np.arange(len(codes)) - bounds[articles])

    def as_kind(self, kind: Kind) -> "_Mentions":
        return self._replace(codes=self.codes & ~7 | int(kind))

    def sort_keys(self) -> NDArray[np.int64]:
        return self.articles * FIRST_CHINESE_TERM + (self.codes >> 3)


_Reader = Callable[[Sequence[str]], tuple[_Mentions, _Mentions]]


class _Codes(dict[str, bytes]):
    """The packed codes of short pieces of text, each worked out when it is first met."""

    def __init__(self, encode: Callable[[str], bytes]) -> None:
        self._encode = encode

    def __missing__(self, piece: str) -> bytes:
        if len(self) > _REMEMBERED_WORDS:
            self.clear()
        packed = self._encode(piece)
        if len(piece) <= _LONGEST_REMEMBERED:
            self[piece] = packed
        return packed

    def of(self, pieces: Iterable[str]) -> bytes:
        return b"".join(map(self.__getitem__, pieces))


def _code(word: str) -> int:
    """0 for a word that says nothing."""
    if not word[0].isalnum() or word in STOPWORDS:
        return 0
    digest = crc32((snowball_stem(word) if word.isascii() else word).encode())
    return (digest % (FIRST_CHINESE_TERM - 1) + 1) << 3 | _kind(word)


_WORDS = _Codes(lambda word: code.to_bytes(4, "little") if (code := _code(word)) else b"")
_NAMES = _Codes(lambda name: _WORDS.of(words(name)))
_CHINESE_NAMES = _Codes(lambda name: _NAMES[name] + _WORDS.of(_HAN_PAIR.findall(fold(name))))
_ENGLISH_WORDS = WordTable(_code)


def make_profiles(articles: Sequence[Article], elements: Sequence[Elements]) -> list[bytes]:
    """Each article's profile, which does not depend on the others. Many at once are faster."""
    readers = [_reader(article) for article in articles]
    profiles: dict[int, bytes] = {}
    for read in set(readers):
        alike = [row for row, reader in enumerate(readers) if reader is read]
        for start in range(0, len(alike), _AT_ONCE):
            rows = alike[start : start + _AT_ONCE]
            chosen, names = [articles[row] for row in rows], [elements[row] for row in rows]
            profiles.update(zip(rows, _read_alike(chosen, names, read), strict=True))
    return [profiles[row] for row in range(len(articles))]


def _reader(article: Article) -> _Reader:
    if article.lang == "zh":
        return _read_chinese
    is_english = article.lang == "en" and not has_han(article.title + article.text[:_TEXT_CHARS])
    return _read_english if is_english else _read_other


def _read_alike(
    articles: Sequence[Article], elements: Sequence[Elements], read: _Reader
) -> list[bytes]:
    chinese = read is _read_chinese
    text = read([article.text for article in articles])
    title = read([article.title[:_TITLE_CHARS] for article in articles])
    sources = [[f"source {each.source.lower()}"] if each.source else [] for each in articles]
    source = _Mentions.of(list(map(_WORDS.of, sources))).as_kind(Kind.SOURCE)
    mentions = _Mentions(*map(np.concatenate, zip(*text, *title, source, strict=True)))
    text_end = sum(len(part.codes) for part in text)
    title_end = len(mentions.codes) - len(source.codes)

    # With its place in its low bits, a key sorts many times faster than by `argsort`.
    shift = len(mentions.codes).bit_length()
    ordered = np.sort(mentions.sort_keys() << shift | np.arange(len(mentions.codes)))
    order, is_new = ordered & (1 << shift) - 1, starts_run(ordered >> shift)
    keys, first, which = ordered[is_new] >> shift, order[is_new], is_new.cumsum() - 1
    counts = np.bincount(which[order < text_end], minlength=len(keys))
    usage = mentions.codes[first] & 7
    for named, kind in _names(elements, chinese=chinese):
        wanted = named.sort_keys()
        places = keys.searchsorted(wanted)
        usage[places[np.append(keys, -1)[places] == wanted]] = kind
    usage = usage << 7 | _COUNT_LEVELS.take(counts, mode="clip") << 4
    usage |= _POSITION_LEVELS.take(mentions.positions[first], mode="clip") * (counts > 0) << 1
    usage[which[(order >= text_end) & (order < title_end)]] |= 1

    owners, terms = np.divmod(keys, FIRST_CHINESE_TERM)
    entries = ((terms + chinese * FIRST_CHINESE_TERM) << USAGE_BITS | usage).astype("<u4")
    bounds = owners.searchsorted(np.arange(len(articles) + 1)).tolist()
    return [entries[start:end].tobytes() for start, end in pairwise(bounds)]


def _read_english(texts: Sequence[str]) -> tuple[_Mentions, _Mentions]:
    tokens, spellings = scan([text[:_TEXT_CHARS] for text in texts])
    codes = _ENGLISH_WORDS.look_up(spellings).astype(np.int64)
    said = np.flatnonzero(codes)
    articles = tokens.sentence[~tokens.han][said]
    positions = np.arange(len(articles)) - articles.searchsorted(np.arange(len(texts)))[articles]
    return _with_pairs(_Mentions(codes[said], articles, positions))


def _read_other(texts: Sequence[str]) -> tuple[_Mentions, _Mentions]:
    """Whole runs of kana and dictionary words of Chinese, which `scan` would cut into letters."""
    return _with_pairs(_Mentions.of([_WORDS.of(words(text[:_TEXT_CHARS])) for text in texts]))


def _with_pairs(found: _Mentions) -> tuple[_Mentions, _Mentions]:
    """The words, and the pairs of words that open each text."""
    second = np.flatnonzero((found.positions > 0) & (found.positions < _LEAD_WORDS))
    mixed = found.codes[second - 1] * 1_000_003 + found.codes[second]
    codes = (mixed % (FIRST_CHINESE_TERM - 1) + 1) << 3 | int(Kind.PAIR)
    return found, _Mentions(codes, found.articles[second], found.positions[second - 1])


def _read_chinese(texts: Sequence[str]) -> tuple[_Mentions, _Mentions]:
    """Character pairs hash as words do, so a name matches however the dictionary cut it."""
    found, paired = [], []
    for text in texts:
        folded = fold(text[:_CHINESE_TEXT_CHARS])
        lead = folded[:_CHINESE_LEAD_CHARS]
        found.append(_WORDS.of(_DAY_OF_MONTH.findall(lead) + segment(folded)))
        paired.append(_WORDS.of(_HAN_PAIR.findall(lead)))
    pairs = _Mentions.of(paired).as_kind(Kind.PAIR)
    # Two character pairs span about one word.
    return _Mentions.of(found), pairs._replace(positions=pairs.positions // 2)


def _kind(word: str) -> Kind:
    if word in _CALENDAR or _DAY_OF_MONTH.fullmatch(word):
        return Kind.CALENDAR
    return Kind.NUMBER if _NUMBER.match(word) else Kind.WORD


def _names(elements: Sequence[Elements], *, chinese: bool) -> list[tuple[_Mentions, Kind]]:
    """The terms that are part of a name, by kind. A later kind overrules an earlier one."""

    encode = (_CHINESE_NAMES if chinese else _NAMES).of
    return [
        (_Mentions.of([encode(each.organizations) for each in elements]), Kind.ORGANIZATION),
        (_Mentions.of([encode(each.persons) for each in elements]), Kind.PERSON),
        (_Mentions.of([encode(each.locations) for each in elements]), Kind.LOCATION),
    ]
