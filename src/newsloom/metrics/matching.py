"""Count what pairs of texts share: n-grams, skip-bigrams and common subsequences.

Text t is `ids[bounds[t]:bounds[t + 1]]`. Each kernel takes rows of (candidate, reference) text
numbers and gives a row of (hits, the candidate's units, the reference's units) for each.
"""

import numpy as np
from numpy.typing import NDArray

from newsloom.kernels import kernel
from newsloom.metrics.tokenizer import SCRAMBLE, Ids, Offsets

Counts = NDArray[np.int64]
Bits = NDArray[np.uint64]

_ONE = np.uint64(1)
_ALL = ~np.uint64(0)


@kernel
def match_grams(ids: Ids, bounds: Offsets, pairs: Offsets, nearest: int, farthest: int) -> Counts:
    """Clipped counts of token pairs from `nearest` to `farthest` apart; 0 apart is a unigram.

    Unless only unigrams are asked for, the last token starts no unit, as in ROUGE-1.5.5.
    """
    counts = np.zeros((len(pairs), 3), np.int64)
    for row in range(len(pairs)):
        candidate = pairs[row, 0]
        bits = 4
        while 1 << bits < 4 * (farthest - nearest + 1) * (
            bounds[candidate + 1] - bounds[candidate]
        ):
            bits += 1
        keys = np.zeros(1 << bits, np.uint64)
        unmatched = np.zeros(1 << bits, np.int32)
        hits = 0
        for side in range(2):
            text = ids[bounds[pairs[row, side]] : bounds[pairs[row, side] + 1]]
            for gap in range(nearest, farthest + 1):
                units = max(0, len(text) - max(gap, min(farthest, 1)))
                counts[row, side + 1] += units
                for first in range(units):
                    second = text[first + gap] + 2 if gap else 1
                    key = np.uint64((np.int64(text[first]) << 32) | second)
                    slot = (key * SCRAMBLE) >> np.uint64(64 - bits)
                    while (keys[slot] != key) & (keys[slot] != 0):
                        slot = (slot + _ONE) & np.uint64(len(keys) - 1)
                    if side == 0:
                        keys[slot] = key
                        unmatched[slot] += 1
                    else:
                        hit = unmatched[slot] > 0
                        unmatched[slot] -= hit
                        hits += hit
        counts[row, 0] = hits
    return counts


@kernel
def match_subsequence(ids: Ids, bounds: Offsets, pairs: Offsets, vocabulary_size: int) -> Counts:
    """The length of the longest common subsequence."""
    counts = np.zeros((len(pairs), 3), np.int64)
    masks = np.zeros(vocabulary_size, np.uint64)
    for row in range(len(pairs)):
        candidate = ids[bounds[pairs[row, 0]] : bounds[pairs[row, 0] + 1]]
        reference = ids[bounds[pairs[row, 1]] : bounds[pairs[row, 1] + 1]]
        columns = np.empty((1, len(candidate)), np.uint64)
        counts[row, 0] = _common_length(candidate, reference, masks, columns)
        counts[row, 1] = len(candidate)
        counts[row, 2] = len(reference)
    return counts


@kernel
def match_sentences(
    ids: Ids, bounds: Offsets, first_sentences: Offsets, pairs: Offsets, vocabulary_size: int
) -> Counts:
    """Lin's union of subsequences. Here `bounds` holds sentences, and `first_sentences` texts."""
    counts = np.zeros((len(pairs), 3), np.int64)
    masks = np.zeros(vocabulary_size, np.uint64)
    unmatched = np.zeros(vocabulary_size, np.int32)
    for row in range(len(pairs)):
        first, last = first_sentences[pairs[row, 0]], first_sentences[pairs[row, 0] + 1]
        candidate = ids[bounds[first] : bounds[last]]
        counts[row, 1] = len(candidate)
        for token in candidate:
            unmatched[token] += 1
        for sentence in range(first_sentences[pairs[row, 1]], first_sentences[pairs[row, 1] + 1]):
            reference = ids[bounds[sentence] : bounds[sentence + 1]]
            counts[row, 2] += len(reference)
            marks = np.zeros(len(reference), np.int32)
            for other in range(first, last):
                _mark_subsequence(ids[bounds[other] : bounds[other + 1]], reference, masks, marks)
            for position in range(len(reference)):
                if marks[position] and unmatched[reference[position]] > 0:
                    unmatched[reference[position]] -= 1
                    counts[row, 0] += 1
        for token in candidate:
            unmatched[token] = 0
    return counts


@kernel
def _common_length(candidate: Ids, reference: Ids, masks: Bits, columns: Bits) -> int:
    """Crochemore's bit-parallel subsequence length, 64 reference tokens at a time.

    A zero at bit i of a column says that the table's value rises at reference token i. Columns
    are kept for as many blocks as `columns` has rows. `masks` is all zeros before and after.
    """
    length = 0
    carries = np.zeros(len(candidate), np.uint64)
    for start in range(0, len(reference), 64):
        block = reference[start : start + 64]
        for bit in range(len(block)):
            masks[block[bit]] |= _ONE << np.uint64(bit)
        kept = columns[min(start // 64, len(columns) - 1)]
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
def _mark_subsequence(candidate: Ids, reference: Ids, masks: Bits, marks: Ids) -> None:
    """Mark one longest subsequence in the reference, breaking ties as ROUGE-1.5.5 does."""
    columns = np.empty((len(reference) // 64 + 1, len(candidate)), np.uint64)
    left = _common_length(candidate, reference, masks, columns)
    row, position = len(reference) - 1, len(candidate) - 1
    while left:
        if reference[row] == candidate[position]:
            marks[row] = 1
            row, position, left = row - 1, position - 1, left - 1
        elif (columns[row // 64, position] >> np.uint64(row % 64)) & _ONE:
            row -= 1
        else:
            position -= 1
