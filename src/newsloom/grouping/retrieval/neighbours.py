"""Find each article's closest others through its most telling terms, never trying all pairs."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from newsloom.grouping.profiles import USAGE_BITS, USAGES, Profiles
from newsloom.grouping.vectors.rarity import LEVELS, Rarity
from newsloom.grouping.vectors.views import View, Weighting
from newsloom.kernels import kernel
from newsloom.parallel import in_parts

KEYS = 32
RECORD = np.dtype([("article", "<i8"), ("day", "<f8"), ("keys", "<u4", KEYS)])
"""What the index keeps of an article. A key is a term above its weight in 1,023rds; 0 is none."""

# Each band of distance in time has its own slots. Otherwise the reports of one busy day would
# crowd out the older ones that join it to its storyline, or that show it to be a daily template.
BAND_ENDS = np.array([1.5, 6.0, 45.0])
BAND_SLOTS = np.array([0, 6, 9, 12, 15])
SLOTS = int(BAND_SLOTS[-1])

_REACH = 96
"""For each key, this many articles are met on either side in time."""
_WEAKEST = 0.02
_TELLING_LEVEL = 5
_WORTH_A_THREAD = 300
_FULL_WEIGHT = USAGES - 1


class Neighbours(NamedTuple):
    """For each article, `SLOTS` others, best first in each band. An empty slot has score 0."""

    articles: NDArray[np.int64]
    scores: NDArray[np.float32]
    masses: NDArray[np.float32]
    """For each band, the sum of the squared scores of all that were met, in a slot or not."""


def make_records(
    articles: NDArray[np.int64],
    days: NDArray[np.float64],
    profiles: Profiles,
    rarity: Rarity,
    weighting: Weighting,
) -> NDArray[np.void]:
    """`days` counts from any origin, and is NaN for an undated article."""
    terms = np.asarray(profiles.entries >> USAGE_BITS, np.uint32)
    by_usage, by_rarity = (table[:, View.STORYLINE].copy() for table in weighting)
    # Terms that most of the archive has would make all reports of one affair equally close.
    by_rarity *= np.minimum(1, (np.arange(LEVELS**2) // LEVELS + 0.5) / _TELLING_LEVEL)
    weights = by_usage[profiles.entries & _FULL_WEIGHT] * by_rarity[rarity.levels(terms)]
    key_terms = np.zeros((len(articles), KEYS), np.uint32)
    key_weights = np.zeros((len(articles), KEYS), np.float32)
    _keep_heaviest(terms, weights, profiles.bounds, key_terms, key_weights)
    key_weights /= np.maximum(np.linalg.norm(key_weights, axis=1, keepdims=True), 1e-9)
    records = np.empty(len(articles), RECORD)
    records["article"], records["day"] = articles, days
    records["keys"] = key_terms << USAGE_BITS | np.ceil(key_weights * (_FULL_WEIGHT - 1)).astype(
        "u4"
    )
    return records


class Index:
    """Every key of every article, ordered by term and then by time."""

    def __init__(self, records: NDArray[np.void]) -> None:
        order = np.lexsort((records["article"], records["day"]))
        self._articles = records["article"][order]
        self._days = records["day"][order]
        self._keys = records["keys"][order]
        self._by_id = np.argsort(self._articles)
        self._ids = self._articles[self._by_id]
        # One posting is a term, its article's rank in time and its weight, from high bits to low.
        postings = (self._keys >> USAGE_BITS).astype(np.int64)
        postings <<= 32
        postings |= np.arange(len(order))[:, None]
        postings <<= USAGE_BITS - 1
        postings |= (self._keys & _FULL_WEIGHT) >> 1
        self._postings = postings.ravel()
        self._postings.sort()
        self._ranks = np.zeros((len(order), SLOTS), np.int32)
        self._scores = np.zeros((len(order), SLOTS), np.float32)
        self._masses = np.zeros((len(order), len(BAND_ENDS) + 1), np.float32)
        self._searched = np.zeros(len(order), bool)

    def __len__(self) -> int:
        return len(self._ids)

    def neighbours(self, articles: NDArray[np.int64]) -> Neighbours:
        ranks = self._by_id[self._ids.searchsorted(articles)]
        wanted = np.unique(ranks[~self._searched[ranks]])
        keys = self._keys[wanted].astype(np.int64)
        own = ((keys >> USAGE_BITS << 32 | wanted[:, None]) << USAGE_BITS - 1).ravel()
        starts, order = np.empty_like(own), np.argsort(own)
        starts[order] = self._postings.searchsorted(own[order])

        def search(part: slice) -> None:
            rows, terms, first = wanted[part], keys[part], starts[part.start * KEYS :]
            totals = np.zeros(len(self._ids), np.int32)
            met = np.empty(2 * KEYS * _REACH + 1, np.int64)
            results = self._ranks, self._scores, self._masses
            _search(rows, terms, first, self._postings, self._days, totals, met, *results)

        in_parts(search, len(wanted), least=_WORTH_A_THREAD)
        self._searched[wanted] = True
        found = self._articles[self._ranks[ranks]]
        return Neighbours(found, self._scores[ranks], self._masses[ranks])

    def crowding(self, days: NDArray[np.float64], within: float) -> NDArray[np.int64]:
        """How many articles lie within so many days of each of these; all undated ones for NaN."""
        first = self._days.searchsorted(days - within)
        return self._days.searchsorted(days + within, "right") - first


@kernel
def _keep_heaviest(
    terms: NDArray[np.uint32],
    weights: NDArray[np.float32],
    bounds: NDArray[np.int64],
    key_terms: NDArray[np.uint32],
    key_weights: NDArray[np.float32],
) -> None:
    for row in range(len(key_terms)):
        for i in range(bounds[row], bounds[row + 1]):
            slot = KEYS - 1
            if weights[i] > key_weights[row, slot]:
                while slot > 0 and weights[i] > key_weights[row, slot - 1]:
                    key_terms[row, slot] = key_terms[row, slot - 1]
                    key_weights[row, slot] = key_weights[row, slot - 1]
                    slot -= 1
                key_terms[row, slot], key_weights[row, slot] = terms[i], weights[i]


@kernel
def _search(
    wanted: NDArray[np.int64],
    keys: NDArray[np.int64],
    starts: NDArray[np.int64],
    postings: NDArray[np.int64],
    days: NDArray[np.float64],
    totals: NDArray[np.int32],
    met: NDArray[np.int64],
    ranks: NDArray[np.int32],
    scores: NDArray[np.float32],
    masses: NDArray[np.float32],
) -> None:
    for row in range(len(wanted)):
        rank, count = wanted[row], 0
        for k in range(KEYS):
            term, weight = keys[row, k] >> USAGE_BITS, keys[row, k] & _FULL_WEIGHT
            own = starts[row * KEYS + k]
            for step in (-1, 1):
                i, end = own + step, max(-1, min(len(postings), own + step * (_REACH + 1)))
                while weight and i != end and postings[i] >> 31 + USAGE_BITS == term:
                    other = postings[i] >> USAGE_BITS - 1 & 0xFFFFFFFF
                    met[count] = other
                    count += totals[other] == 0
                    totals[other] += weight * (2 * (postings[i] & _FULL_WEIGHT >> 1) + 1)
                    i += step
        for i in range(count):
            other = met[i]
            score, totals[other] = totals[other] / _FULL_WEIGHT**2, 0
            if score < _WEAKEST:
                continue
            gap = abs(days[other] - days[rank])  # NaN, if undated, falls in the first band.
            band = (gap > BAND_ENDS[0]) + (gap > BAND_ENDS[1]) + (gap > BAND_ENDS[2])
            masses[rank, band] += score * score
            slot = BAND_SLOTS[band + 1] - 1
            if score > scores[rank, slot]:
                while slot > BAND_SLOTS[band] and score > scores[rank, slot - 1]:
                    ranks[rank, slot] = ranks[rank, slot - 1]
                    scores[rank, slot] = scores[rank, slot - 1]
                    slot -= 1
                ranks[rank, slot], scores[rank, slot] = other, score
