"""Sparse vectors of articles and of groups, in every view at once, and their comparison."""

import numpy as np
from numpy.typing import NDArray

from newsloom.grouping.profiles import TERMS, USAGE_BITS, USAGES, Profiles
from newsloom.grouping.vectors.rarity import Rarity
from newsloom.grouping.vectors.views import MAIN_VIEWS, OWN_VIEWS, VIEWS, View, Weighting
from newsloom.kernels import kernel
from newsloom.parallel import in_parts

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]

_PRESENCE = int(View.PRESENCE)
_MAIN_VIEWS = len(MAIN_VIEWS)
_ROOM_TO_GROW = 8
"""Groups take about three times their articles' room. What is never written costs nothing."""
_WORTH_A_THREAD = 300

SAME, FIRST_IN_SECOND, SECOND_IN_FIRST, STRONGEST = range(4)
"""What `compare` gives for each view: the dot product; how much of either side's squared weight
lies on terms that the other has; and the largest product of a single term."""
MAIN_SAME, FIRST_MAIN_IN_SECOND, SECOND_MAIN_IN_FIRST, HELD_BY_FIRST, HELD_BY_SECOND = range(4, 9)
"""And for the main views: the first three again with every weight squared, so that the heaviest
terms decide; and the dot product with each term scaled by the share of all its articles that one
average article of either side makes up."""
_MEASURES = HELD_BY_SECOND + 1


class Vectors:
    """A growing list of vectors: first the articles', then those of the groups pooled from them."""

    _terms: NDArray[np.uint32]
    _weights: Floats

    def __init__(
        self,
        profiles: Profiles,
        rarity: Rarity,
        weighting: Weighting,
        *,
        overwrite: "Vectors | None" = None,
    ) -> None:
        """Vectors to `overwrite` give up their memory: fresh pages cost as much as filling them."""
        self.profiles = profiles
        if overwrite and len(overwrite._terms) >= _ROOM_TO_GROW / 2 * len(profiles.entries):
            self._terms, self._weights = overwrite._terms, overwrite._weights
        else:
            room = _ROOM_TO_GROW * len(profiles.entries)
            self._terms = np.empty(room, np.uint32)
            self._weights = np.empty((room, VIEWS), np.float32)
        self._articles = len(profiles.bounds) - 1
        self.bounds = profiles.bounds
        # Numbered afresh, the terms in use need tables small enough for the CPU's cache.
        used = np.zeros(len(profiles.entries) + 1, np.uint32)
        used = used[: _renumber(profiles.entries, np.zeros(TERMS, np.uint32), self._terms, used)]
        self._slots = np.zeros(len(used), np.int32)
        self._scarcity: Floats = np.reciprocal(np.maximum(rarity.counts[used], 1), dtype=np.float32)
        by_term = weighting.by_rarity[rarity.levels(used)]
        by_term[:, OWN_VIEWS] *= (1 - rarity.ubiquity(used)[:, None]) ** 2
        self.lengths = np.zeros((self._articles, VIEWS), np.float32)
        """Each article's length in each view before it was scaled."""

        def weigh(part: slice) -> None:
            bounds = self.bounds[part.start : part.stop + 1]
            tables = self._terms, weighting.by_usage, by_term
            results = self._weights, self.lengths[part], np.empty(VIEWS, np.float32)
            _weigh(profiles.entries, bounds, *tables, *results)

        in_parts(weigh, self._articles, least=_WORTH_A_THREAD)
        self.squares = np.zeros((0, VIEWS), np.float32)
        """Each vector's squared length in each view."""
        self.main_squares = np.zeros((0, _MAIN_VIEWS), np.float32)
        """The same with every weight squared."""
        self._measure_new()

    def drop_groups(self) -> None:
        self.bounds = self.bounds[: self._articles + 1]
        self.squares = self.squares[: self._articles]
        self.main_squares = self.main_squares[: self._articles]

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
        _pool(
            self._terms, self._weights, self.bounds, self._slots, parts, shares, part_bounds, first
        )
        self._measure_new()
        return np.arange(first, first + added)

    def compare(self, first: Ints, second: Ints) -> Floats:
        """The measures in every view for each pair. It is fastest when `second` is the larger."""
        measures = np.zeros((len(first), _MEASURES, VIEWS), np.float32)
        longest = (self.bounds[first + 1] - self.bounds[first]).max(initial=0)
        order = np.argsort(second)

        def compare(part: slice) -> None:
            shared, slots = np.empty((longest + 1, 2), np.uint32), self._slots
            if part.start:
                slots = np.zeros(len(slots), np.int32)
            arrays = self._terms, self._weights, self.bounds, slots, self._scarcity
            _compare(*arrays, first, second, order[part], shared, measures)

        in_parts(compare, len(order), least=_WORTH_A_THREAD)
        return measures

    def _measure_new(self) -> None:
        bounds, old = self.bounds[len(self.squares) :], (self.squares, self.main_squares)
        new = [np.zeros((len(bounds) - 1, table.shape[1]), np.float32) for table in old]
        _measure(self._weights, bounds, *new)
        self.squares, self.main_squares = map(np.vstack, zip(old, new, strict=True))


@kernel
def _renumber(
    entries: NDArray[np.uint32],
    numbers: NDArray[np.uint32],
    terms: NDArray[np.uint32],
    used: NDArray[np.uint32],
) -> int:
    count = 1
    for i in range(len(entries)):
        term = entries[i] >> USAGE_BITS
        if not numbers[term]:
            numbers[term], used[count] = count, term
            count += 1
        terms[i] = numbers[term]
    return count


@kernel(fastmath=True, error_model="numpy")
def _weigh(
    entries: NDArray[np.uint32],
    bounds: Ints,
    terms: NDArray[np.uint32],
    by_usage: Floats,
    by_term: Floats,
    weights: Floats,
    lengths: Floats,
    scale: Floats,
) -> None:
    for article in range(len(bounds) - 1):
        scale[:] = 0
        for i in range(bounds[article], bounds[article + 1]):
            usage, term = entries[i] & (USAGES - 1), terms[i]
            for view in range(VIEWS):
                weight = by_usage[usage, view] * by_term[term, view]
                weights[i, view] = weight
                scale[view] += weight * weight
        for view in range(VIEWS):
            lengths[article, view] = np.sqrt(scale[view])
            scale[view] = 1 / lengths[article, view] if scale[view] > 0 else 0
        scale[_PRESENCE] = 1
        for i in range(bounds[article], bounds[article + 1]):
            for view in range(VIEWS):
                weights[i, view] *= scale[view]


@kernel(fastmath=True)
def _measure(weights: Floats, bounds: Ints, squares: Floats, main_squares: Floats) -> None:
    for row in range(len(squares)):
        for i in range(bounds[row], bounds[row + 1]):
            for view in range(VIEWS):
                squares[row, view] += weights[i, view] * weights[i, view]
            for view in range(_MAIN_VIEWS):
                square = weights[i, view] * weights[i, view]
                main_squares[row, view] += square * square


@kernel(fastmath=True)
def _pool(
    terms: NDArray[np.uint32],
    weights: Floats,
    bounds: Ints,
    slots: NDArray[np.int32],
    parts: Ints,
    shares: Floats,
    part_bounds: Ints,
    first: int,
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
        bounds[first + run + 1] = end


@kernel(fastmath=True)
def _compare(
    terms: NDArray[np.uint32],
    weights: Floats,
    bounds: Ints,
    slots: NDArray[np.int32],
    scarcity: Floats,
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
        for view in range(_MAIN_VIEWS):
            same = one_in_other = other_in_one = by_one = by_other = np.float32(0)
            for match in range(count):
                mine, theirs = shared[match, 0], shared[match, 1]
                x, y = weights[mine, view], weights[theirs, view]
                same += x * x * y * y
                one_in_other += x * x * x * x * weights[theirs, _PRESENCE]
                other_in_one += y * y * y * y * weights[mine, _PRESENCE]
                by_one += x * y * scarcity[terms[mine]] * weights[mine, _PRESENCE]
                by_other += x * y * scarcity[terms[mine]] * weights[theirs, _PRESENCE]
            measures[pair, MAIN_SAME, view] = same
            measures[pair, FIRST_MAIN_IN_SECOND, view] = one_in_other
            measures[pair, SECOND_MAIN_IN_FIRST, view] = other_in_one
            measures[pair, HELD_BY_FIRST, view] = by_one
            measures[pair, HELD_BY_SECOND, view] = by_other
        if step == len(order) - 1 or second[order[step + 1]] != other:
            for j in range(bounds[other], bounds[other + 1]):
                slots[terms[j]] = 0
