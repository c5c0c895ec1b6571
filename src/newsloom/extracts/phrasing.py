"""What a sentence's words and marks alone say of it: linear scores over hashed n-grams."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from newsloom.arrays import Floats, Ints, Keys
from newsloom.text.ngrams import Grams

SLOT_BITS = 21
_MIXERS = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xC2B2AE3D27D4EB4F)
_OPENING_TOKENS, _USUAL_TOKENS = 3, 8
EDGE_WEIGHT = 0.35


@dataclass(frozen=True)
class Phrasing:
    """`weights` has a row for each of `slots`, after one of zeros, and a column for each name."""

    names: tuple[str, ...]
    slots: NDArray[np.uint32]
    weights: Floats
    bias: Floats
    rarities: Floats
    """For each row: the inverse document frequency of that word or pair of Chinese characters."""

    @cached_property
    def _rows(self) -> NDArray[np.uint16]:
        rows = np.zeros(1 << SLOT_BITS, np.uint16)
        rows[self.slots] = np.arange(1, len(self.slots) + 1)
        return rows

    def score(self, grams: Grams) -> dict[str, Floats]:
        """Each score's log-odds for each sentence."""
        odds = np.zeros((len(grams.lengths), len(self.names)), np.float32) + self.bias
        if len(grams.word):
            inner, edges = (
                self.weights.take(self._rows.take(slots), axis=0).sum(axis=0)
                for slots in phrase_slots(grams)
            )
            worded = grams.lengths > 0
            sums = np.add.reduceat(inner, (grams.lengths.cumsum() - grams.lengths)[worded])
            odds[worded] += sums * inner_weight(grams.lengths[worded])[:, None]
            odds[worded] += edges * EDGE_WEIGHT
        return dict(zip(self.names, odds.T, strict=True))

    def rarity(self, grams: Grams) -> Floats:
        """For each word and then each pair, as terms are numbered."""
        return self.rarities.take(self._rows.take(term_slots(grams)))


def term_slots(grams: Grams) -> Ints:
    """The slot of each word and then of each pair."""
    word, left = _spelled(grams), grams.pair_first
    return _slots(np.concatenate((word[grams.word_first], _mix(word[left], word[left + 1]))))


def phrase_slots(grams: Grams) -> tuple[Ints, Ints]:
    """A column of n-grams for each token, and one for the edges of each sentence that has any."""
    tokens, lengths = grams.tokens, grams.lengths[grams.lengths > 0]
    codes, word, last = tokens.codes, _spelled(grams), lengths.cumsum() - 1
    first = last - lengths + 1
    following = np.append(word[1:], np.uint64(0))
    following[last] = 0
    # The marks after a token, and the kind of token that they part it from.
    gap = np.append(tokens.start[1:] - tokens.end[:-1], 2).clip(max=3)
    shape = (tokens.capital + 2 * tokens.han).astype(np.uint64)
    mark = codes[tokens.end] * (gap > 0) + (codes[tokens.end + 1] << 16) * (gap > 1)
    marks = _mix(mark.astype(np.uint64), shape * 4 + np.append(shape[1:], np.uint64(0)))
    # A stem does not show whether a thing has happened or is to come.
    ending = np.where(tokens.han, 0, codes[tokens.end - 1] | 32).astype(np.uint64)
    inner = [word, _mix(word, following), _mix(marks + ending, word * ~tokens.capital)]
    opening = np.minimum(first + np.arange(_OPENING_TOKENS)[:, None], last)
    opened = _mix(word[first], codes[tokens.start[first] - 1].astype(np.uint64))
    edges = np.array(
        [
            opened,
            *word[opening],
            *inner[1][opening],
            _mix(marks[first], marks[opening[1]]),
            word[last],
            inner[1][np.maximum(last - 1, first)],
            mark[last],
        ],
        np.uint64,
    )
    kinds = np.arange(1, len(edges) + 1, dtype=np.uint64)[:, None]
    return _slots(np.array(inner)), _slots(_mix(edges, kinds))


def inner_weight(lengths: Ints) -> Floats:
    """What each of a sentence's n-grams counts for, so that length alone decides nothing."""
    weights: Floats = 1 / np.sqrt(lengths + _USUAL_TOKENS, dtype=np.float32)
    return weights


def _spelled(grams: Grams) -> Keys:
    """A hash of each token's stem. All numbers have one."""
    keys = grams.tokens.key
    keys = np.where((keys & 0xFF) - np.uint64(ord("0")) < 10, np.uint64(1), keys)
    return (keys ^ keys >> 29) * _MIXERS[0]


def _mix(left: Keys, right: Keys) -> Keys:
    mixed = (left + 1) * _MIXERS[1]
    return (mixed ^ mixed >> 31 ^ right) * _MIXERS[0]


def _slots(hashes: Keys) -> Ints:
    return (hashes >> 64 - SLOT_BITS).view(np.intp)
