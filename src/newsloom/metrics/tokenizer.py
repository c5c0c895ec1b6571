"""Turn many texts into ROUGE's tokens at once, as integer ids."""

import re
import unicodedata
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from threading import Lock
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from newsloom.kernels import kernel
from newsloom.metrics.porter import porter_stem
from newsloom.text.language import HAN

Codes = NDArray[np.uint32]
Hashes = NDArray[np.uint64]
Ids = NDArray[np.int32]
Offsets = NDArray[np.int64]

_CODE_POINTS = 0x110000
_FIRST_AFTER_LETTERS = 0x20000
# Scripts written without spaces: Thai and Lao, kana, and Chinese characters.
_UNSPACED = "\u0e01-\u0eff\u3041-\u30ff" + HAN
_NON_LATIN = "\u0370-\u1cff\u1f00-\u1fff\uac00-\ud7a3"
_FULL_WIDTH_SHIFT = 0xFEE0
_FNV_PRIME = np.uint64(0x100000001B3)
_FNV_BASIS = np.uint64(0xCBF29CE484222325)
SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)
"""An odd multiplier that spreads a key over a word's high bits."""


@dataclass(frozen=True, slots=True)
class Tokens:
    """The tokens of some texts, end to end. Ids hold for these texts only."""

    ids: Ids
    starts: Offsets
    """Where each token starts in the texts joined by line breaks."""
    text_starts: Offsets
    """Where each text starts in the same string, and where the next would."""
    vocabulary_size: int

    def bounds(self, offsets: Offsets) -> Offsets:
        """The index of the first token at or after each character offset."""
        return np.searchsorted(self.starts, offsets)


class _Words(NamedTuple):
    """A table that numbers hashes from 0 as they come. It stays half empty."""

    slots: Ids
    """A hash's number plus one, or 0."""
    hashes: Hashes
    size: Offsets
    """Its one entry says how many there are."""

    @classmethod
    def empty(cls, room: int) -> "_Words":
        room = 1 << room.bit_length()
        return cls(np.zeros(2 * room, np.int32), np.empty(room, np.uint64), np.zeros(1, np.int64))

    def with_room_for(self, more: int) -> "_Words":
        size = int(self.size[0])
        if size + more <= len(self.hashes):
            return self
        larger = self.empty(size + more)
        _number_words(larger, self.hashes[:size], np.empty(size, np.int32))
        return larger


class Tokenizer:
    """Remembers the words that it has stemmed. Threads may share one."""

    def __init__(self, convention: str, *, stem: bool) -> None:
        self._table = _character_table(convention)
        self._stem = stem
        self._lock = Lock()
        self._stem_numbers: dict[str, int] = {}
        self._words = _Words.empty(0)
        self._stems = array("i")

    def __call__(self, texts: Sequence[str]) -> Tokens:
        joined = "\n".join([*texts, ""]).encode("utf-32-le", "surrogatepass")
        codes = np.frombuffer(joined, np.uint32)
        hashes, starts = np.empty(len(codes), np.uint64), np.empty(len(codes), np.int64)
        count = _hash_tokens(codes, self._table, hashes, starts)
        words, ids = _Words.empty(count), np.empty(count, np.int32)
        _number_words(words, hashes[:count], ids)
        if self._stem:
            places = np.empty(words.size[0], np.int64)
            places[ids] = starts[:count]
            ids = self._stem_ids(codes, words.hashes[: len(places)], places).take(ids)
        text_starts = np.cumsum([0, *(len(text) + 1 for text in texts)])
        return Tokens(ids, starts[:count], text_starts, int(ids.max(initial=0)) + 1)

    def _stem_ids(self, codes: Codes, hashes: Hashes, starts: Offsets) -> Ids:
        """The number of each distinct word's stem. Only new words go through Python."""
        ids, letters = np.empty(len(hashes), np.int32), np.empty(len(codes) + len(starts), np.int32)
        with self._lock:
            words = self._words = self._words.with_room_for(len(hashes))
            _number_words(words, hashes, ids)
            new = ids >= len(self._stems)
            size = _spell(codes, self._table, starts[new], letters)
            spelled = letters[:size].tobytes().decode("utf-32-le", "replace").split()
            numbers = self._stem_numbers
            self._stems.extend([numbers.setdefault(porter_stem(w), len(numbers)) for w in spelled])
            return np.frombuffer(self._stems, np.intc).take(ids)


@cache
def _character_table(convention: str) -> Ids:
    """For each code point: 0 between tokens, its lower case in a word, or minus itself if alone."""
    table = np.zeros(_CODE_POINTS, np.int32)
    if convention == "cnewsum":
        table[:] = np.arange(_CODE_POINTS)
        characters = table[:_FIRST_AFTER_LETTERS].copy().view("U1")
        table[np.flatnonzero(np.strings.isspace(characters))] = 0
        for code in np.flatnonzero(np.strings.isupper(characters)).tolist():
            table[code] = ord(chr(code).lower()[0])
        table[0x4E00:0x9FA6] *= -1
        return table
    # Accented Latin letters part words, as in ROUGE-1.5.5: published scores depend on it.
    for code in (*range(128), *(code for span in _ranges(_NON_LATIN) for code in span)):
        if unicodedata.category(chr(code))[0] in "LMN":
            table[code] = ord(chr(code).lower()[0])
    table[_FULL_WIDTH_SHIFT + 33 : _FULL_WIDTH_SHIFT + 127] = table[33:127]
    for span in _ranges(_UNSPACED):
        table[span.start : span.stop] = -np.arange(span.start, span.stop)
    table[ord("・")] = 0  # Filed among the kana, but it is the dot in foreign names.
    return table


def _ranges(brackets: str) -> list[range]:
    return [range(ord(first), ord(last) + 1) for first, last in re.findall("(.)-(.)", brackets)]


@kernel
def _hash_tokens(codes: Codes, table: Ids, hashes: Hashes, starts: Offsets) -> int:
    """Fill in each token's 64-bit hash and start, and return how many there are."""
    count = start = previous = 0
    state = _FNV_BASIS
    # Word ends are unpredictable, so this writes on every character and never branches.
    for position in range(len(codes)):
        letter = table[codes[np.uint64(position)]]
        goes_on = (previous > 0) & (letter > 0)
        hashes[np.uint64(count)] = state
        count += (previous != 0) & (not goes_on)
        start = start if goes_on else position
        starts[np.uint64(count)] = start
        state = ((state if goes_on else _FNV_BASIS) ^ np.uint64(abs(letter))) * _FNV_PRIME
        previous = letter
    return count


@kernel
def _number_words(words: _Words, hashes: Hashes, ids: Ids) -> None:
    """Give each hash its number. Those that are new are added."""
    slots, known, count = words.slots, words.hashes, words.size[0]
    last = np.uint64(len(slots) - 1)
    for position in range(len(hashes)):
        key = hashes[position]
        slot = (key * SCRAMBLE) >> np.uint64(32) & last
        while slots[slot] != 0 and known[np.uint32(slots[slot] - 1)] != key:
            slot = (slot + np.uint64(1)) & last
        if slots[slot] == 0:
            known[count] = key
            count += 1
            slots[slot] = count
        ids[position] = slots[slot] - 1
    words.size[0] = count


@kernel
def _spell(codes: Codes, table: Ids, starts: Offsets, letters: Ids) -> int:
    """Write the tokens at these offsets in lower case, each followed by a line break."""
    size = 0
    for start in starts:
        end = start + 1
        while table[codes[start]] > 0 and table[codes[end]] > 0:
            end += 1
        for position in range(start, end):
            letters[size] = abs(table[codes[position]])
            size += 1
        letters[size] = 10
        size += 1
    return size
