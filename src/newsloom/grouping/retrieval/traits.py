"""What an article's surroundings and form say about how alike its true companions will be."""

import numpy as np
from numpy.typing import NDArray

from newsloom.grouping.profiles import FIRST_CHINESE_TERM, USAGE_BITS, Profiles
from newsloom.grouping.retrieval.neighbours import BAND_ENDS, BAND_SLOTS, Index, Neighbours

_BANDS = ("in_day", "in_week", "in_month", "beyond")

TRAITS = (
    # Close neighbours far away in time mark a template; many close by, a heavily covered affair.
    *(f"best_{band}" for band in _BANDS),
    *(f"last_{band}" for band in _BANDS),
    *(f"mass_{band}" for band in _BANDS),
    "text_terms",
    "chinese",
    "crowding",
)


def measure_traits(
    days: NDArray[np.float64], profiles: Profiles, neighbours: Neighbours, index: Index
) -> NDArray[np.float32]:
    """One row an article, one column for each of `TRAITS`."""
    entries, bounds = profiles
    in_text = np.append(0, np.cumsum(entries & 0b1110 > 0))
    first_terms = np.append(entries, np.uint32(0))[bounds[:-1]] >> USAGE_BITS
    columns = (
        neighbours.scores[:, BAND_SLOTS[:-1]],
        neighbours.scores[:, BAND_SLOTS[1:] - 1],
        neighbours.masses,
        np.diff(in_text[bounds]),
        first_terms >= FIRST_CHINESE_TERM,
        # Capped at what the labelled streams show, so that a flood reads as a busy wire.
        np.log(np.clip(index.crowding(days, BAND_ENDS[0]), 1, 150)),
    )
    return np.column_stack(columns).astype(np.float32)
