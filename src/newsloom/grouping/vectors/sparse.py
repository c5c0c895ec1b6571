"""Sparse vectors of articles and of groups, in every view at once, and their comparison."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from newsloom.grouping.profiles import TERMS, USAGE_BITS, USAGES, Profiles
from newsloom.grouping.vectors.views import VIEWS, View, Weighting

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]

_PRESENCE = int(View.PRESENCE)
_ROOM_TO_GROW = 4

SAME, FIRST_IN_SECOND, SECOND_IN_FIRST, STRONGEST = range(4)
"""What `compare` gives for each view: the dot product; how much of either side's squared weight
lies on terms that the other has; and the largest product of a single term."""


class Vectors:
    """A growing list of vectors: first the articles', then those of the groups pooled from them."""

    def __init__(self, profiles: Profiles, rarity: NDArray[np.uint8], weighting: Weighting) -> None:
        self.profiles = profiles
        room = _ROOM_TO_GROW * len(profiles.entries)
        self._terms = np.empty(room, np.uint32)
        self._weights = np.empty((room, VIEWS), np.float32)
        self._articles = len(profiles.bounds) - 1
        self.bounds = profiles.bounds
        self.squares = np.zeros((self._articles, VIEWS), np.float32)
        """Each vector's squared length in each view."""
        _weigh(*profiles, rarity, *weighting, self._weights, self.squares)
        # Numbered afresh, the terms in use need a table small enough for the CPU's cache.
        count = _renumber(profiles.entries, np.zeros(TERMS, np.uint32), self._terms)
        self._slots = np.zeros(count + 1, np.int32)

    def drop_groups(self) -> None:
        self.bounds = self.bounds[: self._articles + 1]
        self.squares = self.squares[: self._articles]

    def pool(self, parts: Ints, shares: Floats, part_bounds: Ints) -> Ints:
        """Add the weighted sum of each run of `parts`, and return the new vectors' numbers."""
        first, used = len(self.squares), int(self.bounds[-1])
        needed = used + int((self.bounds[parts + 1] - self.bounds[parts]).sum())
        if needed > len(self._terms):
            terms, weights = self._terms[:used], self._weights[:used]
            self._terms = np.empty(2 * needed, np.uint32)
            self._weights = np.empty((2 * needed, VIEWS), np.float32)
            self._terms[:used], self._weights[:used] = terms, weights
        added = len(part_bounds) - 1
        self.bounds = np.append(self.bounds, np.zeros(added, np.int64))
        self.squares = np.vstack((self.squares, np.zeros((added, VIEWS), np.float32)))
        _pool(*self._arrays(), parts, shares, part_bounds, first, self.squares)
        return np.arange(first, first + added)

    def compare(self, first: Ints, second: Ints) -> Floats:
        """Four measures in every view for each pair. It is fastest when `second` is the larger."""
        measures = np.zeros((len(first), 4, VIEWS), np.float32)
        longest = (self.bounds[first + 1] - self.bounds[first]).max(initial=0)
        shared = np.empty((longest + 1, 2), np.uint32)
        _compare(*self._arrays(), first, second, np.argsort(second), shared, measures)
        return measures

    def _arrays(self) -> tuple[NDArray[np.uint32], Floats, Ints, NDArray[np.int32]]:
        return self._terms, self._weights, self.bounds, self._slots


@njit(cache=True)
def _renumber(
    entries: NDArray[np.uint32], numbers: NDArray[np.uint32], terms: NDArray[np.uint32]
) -> int:
    count = 0
    for i in range(len(entries)):
        term = entries[i] >> USAGE_BITS
        if not numbers[term]:
            count += 1
            numbers[term] = count
        terms[i] = numbers[term]
    return count


@njit(cache=True, fastmath=True, error_model="numpy")
def _weigh(
    entries: NDArray[np.uint32],
    bounds: Ints,
    rarity: NDArray[np.uint8],
    by_usage: Floats,
    by_rarity: Floats,
    weights: Floats,
    squares: Floats,
) -> None:
    for article in range(len(bounds) - 1):
        scale = squares[article]
        for i in range(bounds[article], bounds[article + 1]):
            usage, level = entries[i] & (USAGES - 1), rarity[entries[i] >> USAGE_BITS]
            for view in range(VIEWS):
                weight = by_usage[usage, view] * by_rarity[level, view]
                weights[i, view] = weight
                scale[view] += weight * weight
        count = scale[_PRESENCE]
        for view in range(VIEWS):
            scale[view] = 1 / np.sqrt(scale[view]) if scale[view] > 0 else 0
        scale[_PRESENCE] = 1
        for i in range(bounds[article], bounds[article + 1]):
            for view in range(VIEWS):
                weights[i, view] *= scale[view]
        for view in range(VIEWS):
            squares[article, view] = scale[view] > 0
        squares[article, _PRESENCE] = count


@njit(cache=True, fastmath=True)
def _pool(
    terms: NDArray[np.uint32],
    weights: Floats,
    bounds: Ints,
    slots: NDArray[np.int32],
    parts: Ints,
    shares: Floats,
    part_bounds: Ints,
    first: int,
    squares: Floats,
) -> None:
    """`slots` holds, for the terms met so far, their place plus one; it is left all zeros."""
    for run in range(len(part_bounds) - 1):
        start = end = bounds[first + run]
        for part in range(part_bounds[run], part_bounds[run + 1]):
            share = shares[part]
            for i in range(bounds[parts[part]], bounds[parts[part] + 1]):
                slot = slots[terms[i]] - 1
                if slot < 0:
                    terms[end] = terms[i]
                    for view in range(VIEWS):
                        weights[end, view] = share * weights[i, view]
                    end += 1
                    slots[terms[i]] = end
                else:
                    for view in range(VIEWS):
                        weights[slot, view] += share * weights[i, view]
        for i in range(start, end):
            slots[terms[i]] = 0
            for view in range(VIEWS):
                squares[first + run, view] += weights[i, view] * weights[i, view]
        bounds[first + run + 1] = end


@njit(cache=True, fastmath=True)
def _compare(
    terms: NDArray[np.uint32],
    weights: Floats,
    bounds: Ints,
    slots: NDArray[np.int32],
    first: Ints,
    second: Ints,
    order: Ints,
    shared: NDArray[np.uint32],
    measures: Floats,
) -> None:
    for step in range(len(order)):
        pair = order[step]
        one, other = first[pair], second[pair]
        if step == 0 or second[order[step - 1]] != other:
            for j in range(bounds[other], bounds[other + 1]):
                slots[terms[j]] = j + 1
        count = 0
        for i in range(bounds[one], bounds[one + 1]):
            shared[count, 0], shared[count, 1] = i, slots[terms[i]] - 1
            count += slots[terms[i]] > 0
        for view in range(_PRESENCE):
            same = one_in_other = other_in_one = strongest = np.float32(0)
            for match in range(count):
                mine, theirs = shared[match, 0], shared[match, 1]
                x, y = weights[mine, view], weights[theirs, view]
                same += x * y
                one_in_other += x * x * weights[theirs, _PRESENCE]
                other_in_one += y * y * weights[mine, _PRESENCE]
                strongest = max(strongest, x * y)
            measures[pair, SAME, view], measures[pair, STRONGEST, view] = same, strongest
            measures[pair, FIRST_IN_SECOND, view] = one_in_other
            measures[pair, SECOND_IN_FIRST, view] = other_in_one
        if step == len(order) - 1 or second[order[step + 1]] != other:
            for j in range(bounds[other], bounds[other + 1]):
                slots[terms[j]] = 0
