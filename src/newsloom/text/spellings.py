"""Look up something about each of many words at once, with no loop over the words in Python."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from newsloom.arrays import Ints, Keys
from newsloom.text.tokens import fold

PACKED_LETTERS = 16
NOT_ASCII = 0x80

_MASKS = np.array([(1 << 8 * length) - 1 for length in range(9)], np.uint64)
_ANY_NOT_ASCII = np.uint64(0x8080808080808080)
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_SLOT_BITS = 18


class Spellings(NamedTuple):
    """Words of one text, each packed into an integer."""

    text: str
    start: Ints
    end: Ints
    packed: Keys
    """0 for a word that is too long or not ASCII."""

    @classmethod
    def pack(cls, text: str, letters: NDArray[np.uint8], start: Ints, end: Ints) -> "Spellings":
        """`letters` has each character's folded byte, and `PACKED_LETTERS` to spare at its end."""
        lengths = end - start
        eights = np.ndarray(len(letters) - 7, "<u8", letters, strides=(1,))
        packed = eights[start] & _MASKS.take(lengths, mode="clip")
        unpackable = (packed & _ANY_NOT_ASCII) != 0
        long = np.flatnonzero(lengths > 8)
        tail = eights[start[long] + 8] & _MASKS.take(lengths[long] - 8, mode="clip")
        unpackable[long] |= ((tail & _ANY_NOT_ASCII) != 0) | (lengths[long] > PACKED_LETTERS)
        packed[long] ^= tail * _MIXER
        packed[unpackable] = 0
        return cls(text, start, end, packed)


class WordTable:
    """A function from a folded word to 64 bits, which only words not met lately have to call.

    A slot's check is its spelling XOR its value, so threads need no lock: a slot that is half
    written reads as a miss (Hyatt and Mann 2002).
    """

    def __init__(self, value: Callable[[str], int], *, spell: Callable[[str], str] = fold) -> None:
        self._value = lru_cache(maxsize=50_000)(lambda word: value(spell(word)))
        self._slots = np.zeros((1 << _SLOT_BITS, 2), np.uint64)

    def look_up(self, words: Spellings) -> Keys:
        """Each word's value."""
        text, start, end, packed = words
        slots = (packed * _MIXER >> 64 - _SLOT_BITS).astype(np.intp)
        kept, checks = self._slots.take(slots, axis=0).T
        missed = np.flatnonzero((checks ^ kept != packed) | (packed == 0))
        values: Keys = kept.copy()
        if len(missed):
            spans = zip(start[missed].tolist(), end[missed].tolist(), strict=True)
            values[missed] = found = np.array([self._value(text[a:b]) for a, b in spans], np.uint64)
            self._slots[slots[missed]] = np.column_stack([found, found ^ packed[missed]])
        return values
