"""Count what pairs of texts share: n-grams, skip-bigrams and common subsequences.

Text t is `ids[bounds[t]:bounds[t + 1]]`. Each function takes rows of (candidate, reference) text
numbers and gives a row of (hits, the candidate's units, the reference's units) for each.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from newsloom.kernels import kernel
from newsloom.metrics.tokenizer import SCRAMBLE, Ids, Offsets

Counts = NDArray[np.int64]
Bits = NDArray[np.uint64]

_ONE = np.uint64(1)
_ALL = ~np.uint64(0)


class _Room(NamedTuple):
    """Working space for subsequences. `masks` is all zeros between uses."""

    masks: Bits
    carries: Bits
    columns: Bits

    @classmethod
    def make(cls, vocabulary_size: int, longest: int, columns: int) -> "_Room":
        return cls(*(np.zeros(size, np.uint64) for size in (vocabulary_size, longest, columns)))


def match_words(ids: Ids, bounds: Offsets, pairs: Offsets, vocabulary_size: int) -> Counts:
    """Clipped counts of single tokens."""
    counts = _sizes(bounds, pairs)
    _match_words(ids, bounds, pairs, np.zeros(vocabulary_size, np.int32), counts)
    return counts


def match_grams(ids: Ids, bounds: Offsets, pairs: Offsets, nearest: int, farthest: int) -> Counts:
    """Clipped counts of token pairs from `nearest` to `farthest` apart; 0 apart is a unigram.

    The last token starts no unit, as in ROUGE-1.5.5.
    """
    counts = np.zeros((len(pairs), 3), np.int64)
    slots = 16 + 8 * (farthest - nearest + 1) * _longest(bounds, pairs[:, 0])
    table = np.empty(slots, np.uint64), np.empty(slots, np.int32)
    _match_grams(ids, bounds, pairs, nearest, farthest, *table, counts)
    return counts


def match_subsequence(ids: Ids, bounds: Offsets, pairs: Offsets, vocabulary_size: int) -> Counts:
    """The length of the longest common subsequence."""
    counts, longest = _sizes(bounds, pairs), _longest(bounds, pairs[:, 0])
    _match_subsequence(ids, bounds, pairs, _Room.make(vocabulary_size, longest, longest), counts)
    return counts


def match_sentences(
    ids: Ids, bounds: Offsets, first_sentences: Offsets, pairs: Offsets, vocabulary_size: int
) -> Counts:
    """Lin's union of subsequences. Here `bounds` holds sentences, and `first_sentences` texts."""
    counts = _sizes(bounds[first_sentences], pairs)
    ours, theirs = np.maximum.reduceat(np.diff(bounds), first_sentences[:-1])[pairs].T
    room = _Room.make(vocabulary_size, ours.max(), (ours * (theirs // 64 + 1)).max())
    tallies = np.zeros(vocabulary_size, np.int32), np.empty(theirs.max(), np.int32)
    _match_sentences(ids, bounds, first_sentences, pairs, room, *tallies, counts)
    return counts


def _sizes(bounds: Offsets, pairs: Offsets) -> Counts:
    return np.column_stack([np.zeros(len(pairs), np.int64), np.diff(bounds)[pairs]])


def _longest(bounds: Offsets, texts: Offsets) -> int:
    return int(np.diff(bounds)[texts].max())


@kernel
def _match_words(ids: Ids, bounds: Offsets, pairs: Offsets, unmatched: Ids, counts: Counts) -> None:
    for row in range(len(pairs)):
        candidate = ids[bounds[pairs[row, 0]] : bounds[pairs[row, 0] + 1]]
        for token in candidate:
            unmatched[np.uint32(token)] += 1
        hits = 0
        for token in ids[bounds[pairs[row, 1]] : bounds[pairs[row, 1] + 1]]:
            hit = unmatched[np.uint32(token)] > 0
            unmatched[np.uint32(token)] -= hit
            hits += hit
        for token in candidate:
            unmatched[np.uint32(token)] = 0
        counts[row, 0] = hits


@kernel
def _match_grams(
    ids: Ids,
    bounds: Offsets,
    pairs: Offsets,
    nearest: int,
    farthest: int,
    keys: Bits,
    unmatched: Ids,
    counts: Counts,
) -> None:
    for row in range(len(pairs)):
        size = bounds[pairs[row, 0] + 1] - bounds[pairs[row, 0]]
        bits = 4
        while 1 << bits < 4 * (farthest - nearest + 1) * size:
            bits += 1
        keys[: 1 << bits], unmatched[: 1 << bits] = 0, 0
        hits = 0
        for side in range(2):
            text = ids[bounds[pairs[row, side]] : bounds[pairs[row, side] + 1]]
            for gap in range(nearest, farthest + 1):
                units = max(0, len(text) - max(gap, 1))
                counts[row, side + 1] += units
                for first in range(units):
                    second = text[first + gap] + 2 if gap else 1
                    key = np.uint64((np.int64(text[first]) << 32) | second)
                    slot = (key * SCRAMBLE) >> np.uint64(64 - bits)
                    while (keys[slot] != key) & (keys[slot] != 0):
                        slot = (slot + _ONE) & np.uint64((1 << bits) - 1)
                    if side == 0:
                        keys[slot] = key
                        unmatched[slot] += 1
                    else:
                        hit = unmatched[slot] > 0
                        unmatched[slot] -= hit
                        hits += hit
        counts[row, 0] = hits


@kernel
def _match_subsequence(
    ids: Ids, bounds: Offsets, pairs: Offsets, room: _Room, counts: Counts
) -> None:
    for row in range(len(pairs)):
        candidate = ids[bounds[pairs[row, 0]] : bounds[pairs[row, 0] + 1]]
        reference = ids[bounds[pairs[row, 1]] : bounds[pairs[row, 1] + 1]]
        counts[row, 0] = _common_length(candidate, reference, room, 0)


@kernel
def _match_sentences(
    ids: Ids,
    bounds: Offsets,
    first_sentences: Offsets,
    pairs: Offsets,
    room: _Room,
    unmatched: Ids,
    marks: Ids,
    counts: Counts,
) -> None:
    for row in range(len(pairs)):
        first, last = first_sentences[pairs[row, 0]], first_sentences[pairs[row, 0] + 1]
        candidate = ids[bounds[first] : bounds[last]]
        for token in candidate:
            unmatched[token] += 1
        for sentence in range(first_sentences[pairs[row, 1]], first_sentences[pairs[row, 1] + 1]):
            reference = ids[bounds[sentence] : bounds[sentence + 1]]
            marks[: len(reference)] = 0
            for other in range(first, last):
                _mark_subsequence(ids[bounds[other] : bounds[other + 1]], reference, room, marks)
            for position in range(len(reference)):
                if marks[position] and unmatched[reference[position]] > 0:
                    unmatched[reference[position]] -= 1
                    counts[row, 0] += 1
        for token in candidate:
            unmatched[token] = 0


@kernel
def _common_length(candidate: Ids, reference: Ids, room: _Room, stride: int) -> int:
    """Crochemore's bit-parallel subsequence length, 64 reference tokens at a time.

    A zero at bit i of a column says that the table's value rises at reference token i. Each
    block's columns are left in `room`, `stride` after those of the block before.
    """
    length = 0
    masks, carries = room.masks, room.carries[: len(candidate)]
    carries[:] = 0
    for start in range(0, len(reference), 64):
        block = reference[start : start + 64]
        for bit in range(len(block)):
            masks[block[bit]] |= _ONE << np.uint64(bit)
        kept = room.columns[start // 64 * stride :]
        column = _ALL
        for position in range(len(candidate)):
            matches = column & masks[np.uint64(candidate[position])]
            total = column + matches + carries[position]
            carries[position] = (matches | (column & ~total)) >> np.uint64(63)
            column = total | (column ^ matches)
            kept[position] = column
        for bit in range(len(block)):
            masks[block[bit]] = 0
            length += (column >> np.uint64(bit)) & _ONE == 0
    return length


@kernel
def _mark_subsequence(candidate: Ids, reference: Ids, room: _Room, marks: Ids) -> None:
    """Mark one longest subsequence in the reference, breaking ties as ROUGE-1.5.5 does."""
    left = _common_length(candidate, reference, room, len(candidate))
    row, position = len(reference) - 1, len(candidate) - 1
    while left:
        if reference[row] == candidate[position]:
            marks[row] = 1
            row, position, left = row - 1, position - 1, left - 1
        elif (room.columns[row // 64 * len(candidate) + position] >> np.uint64(row % 64)) & _ONE:
            row -= 1
        else:
            position -= 1
