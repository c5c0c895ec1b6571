"""Cut many sentences into tokens at once, as integer arrays.

A token is a run of letters and digits, a number with its inner points and commas, or one character
of a script without spaces. Its key stands for its stem, and is the same in every text and process:
shipped models are trained on the keys, so they must not change.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from xxhash import xxh3_64_intdigest

from newsloom.arrays import Bools, Ints, Keys
from newsloom.text.characters import CharacterTable, Codes, code_points
from newsloom.text.language import has_han
from newsloom.text.spellings import NOT_ASCII, PACKED_LETTERS, Spellings, WordTable
from newsloom.text.tokens import fold, stem, without_accents

_KNOWN, _LETTER, _ALONE, _CAPITAL, _DIGIT, _POINT = (1 << bit for bit in range(24, 30))
_MARGIN = " " * PACKED_LETTERS


@dataclass(frozen=True, slots=True)
class Scan:
    """Where the tokens stand: one entry for each, in reading order."""

    sentence: Ints
    start: Ints
    end: Ints
    capital: Bools
    han: Bools
    """Whether it is one character of a script without spaces."""
    codes: Codes
    """The code points of the sentences joined, which `start` and `end` point into."""
    limits: Ints
    """Where each sentence starts in `codes`."""

    def __len__(self) -> int:
        return len(self.start)

    def offsets(self) -> tuple[Ints, Ints]:
        """Each token's start and end within its own sentence."""
        origin = self.limits[self.sentence]
        return self.start - origin, self.end - origin


@dataclass(frozen=True, slots=True)
class Tokens(Scan):
    """The tokens with their stems."""

    key: Keys
    """The lowest byte is the stem's first character, if that is ASCII."""


def scan(sentences: Sequence[str]) -> tuple[Scan, Spellings]:
    """The tokens' places, and the spellings of those that are not `han`, for a `WordTable`."""
    text = _MARGIN + "\n".join(sentences) + _MARGIN
    codes = code_points(text)
    kinds = _CHARACTERS.look_up(codes)
    start, end = _bounds(kinds)
    first = kinds[start]
    limits = np.cumsum([len(_MARGIN), *(len(sentence) + 1 for sentence in sentences)])
    sentence = np.repeat(np.arange(len(sentences)), np.diff(start.searchsorted(limits)))
    capital, han = (first & _CAPITAL) != 0, (first & _ALONE) != 0
    spaced = (start[~han], end[~han]) if han.any() else (start, end)
    spellings = Spellings.pack(text, kinds.astype(np.uint8), *spaced)
    return Scan(sentence, start, end, capital, han, codes, limits), spellings


def tokenize(sentences: Sequence[str]) -> Tokens:
    """The tokens of all the sentences. One call for many is far faster than one for each."""
    found, spellings = scan(sentences)
    start, han, codes = found.start, found.han, found.codes
    key = _KEYS.look_up(spellings)
    if len(key) < len(start):
        stems, key = key, np.left_shift(_CHARACTERS.look_up(codes[start]), 32, dtype=np.uint64)
        key[~han] = stems
    return Tokens(found.sentence, start, found.end, found.capital, han, codes, found.limits, key)


def _describe(character: str) -> int:
    """The character's kind, above its folded byte or, if it stands alone, its folded code."""
    folded = fold(character)
    if not (folded.isalnum() or unicodedata.category(folded).startswith("M")):
        # A full-width comma between figures parts them.
        return _KNOWN | (_POINT | ord(folded) if character in ".,．" else 0)
    if has_han(folded) or "\u3040" <= folded <= "\u30ff" or "\u0e00" <= folded <= "\u0e7f":
        return _KNOWN | _ALONE | ord(folded)
    kind = _CAPITAL if character.isupper() else _DIGIT if folded.isdecimal() else 0
    return _KNOWN | _LETTER | kind | (ord(folded) if folded.isascii() else NOT_ASCII)


def _bounds(kinds: Codes) -> tuple[Ints, Ints]:
    letter = (kinds & _LETTER) != 0
    inside = (kinds & (_LETTER | _ALONE)) != 0
    joined = letter[:-1] & letter[1:]
    points = np.flatnonzero((kinds & _POINT) != 0)
    points = points[(kinds[points - 1] & kinds[points + 1] & _DIGIT) != 0]
    if len(points):
        digit = (kinds & _DIGIT) != 0
        edges = np.flatnonzero(digit[:-1] != digit[1:])
        after = edges.searchsorted(points)
        # "1.5bn" is a number and a word, but "v1.5" is a word and a number.
        opens_token = ~letter[edges[after - 2]]
        points, last_digits = points[opens_token], edges[after[opens_token] + 1]
        joined[last_digits] = False
        joined[points - 1] = joined[points] = True
    return np.flatnonzero(inside[1:] & ~joined) + 1, np.flatnonzero(inside[:-1] & ~joined) + 1


def _key(word: str) -> int:
    """A stem's bytes if they fit, and otherwise its first byte under a hash."""
    packed = stem(without_accents(word).replace(",", "")).encode()
    if len(packed) <= 8:
        return int.from_bytes(packed, "little")
    return xxh3_64_intdigest(packed) & ~0xFF | packed[0]


_CHARACTERS = CharacterTable(_describe)
_KEYS = WordTable(_key)
