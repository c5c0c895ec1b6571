"""What an article's surroundings and form say about how alike its true companions will be."""

import numpy as np
from numpy.typing import NDArray

from newsloom.grouping.profiles import FIRST_CHINESE_TERM, USAGE_BITS, Kind
from newsloom.grouping.retrieval.neighbours import BAND_ENDS, BAND_SLOTS, Index, Neighbours
from newsloom.grouping.vectors.search_names import Search
from newsloom.grouping.vectors.sparse import Vectors
from newsloom.grouping.vectors.views import View

_BANDS = ("in_day", "in_week", "in_month", "beyond")

TRAITS = (
    # Close neighbours far away in time mark a template; many close by, a heavily covered affair.
    *(f"best_{band}" for band in _BANDS),
    *(f"last_{band}" for band in _BANDS),
    *(f"mass_{band}" for band in _BANDS),
    "text_terms",
    "chinese",
    "crowding",
    # Low where most of the archive is about the same: a keyword export, or one affair's clippings.
    "own_weight",
    # Low where the text is a stub, a footer or a paywall's notice.
    "title_in_text",
    "archive",
    "search_cohesion",
)


def measure_traits(
    days: NDArray[np.float64],
    vectors: Vectors,
    neighbours: Neighbours,
    index: Index,
    search: Search,
) -> NDArray[np.float32]:
    """One row an article, one column for each of `TRAITS`."""
    entries, bounds = vectors.profiles

    def count(chosen: NDArray[np.bool_]) -> NDArray[np.int64]:
        return np.diff(np.flatnonzero(chosen).searchsorted(bounds))

    in_text = entries & 0b1110 > 0
    in_title = (entries & 1 > 0) & (entries >> 7 & 7 != Kind.PAIR)
    first_terms = np.append(entries, np.uint32(0))[bounds[:-1]] >> USAGE_BITS
    columns = (
        neighbours.scores[:, BAND_SLOTS[:-1]],
        neighbours.scores[:, BAND_SLOTS[1:] - 1],
        neighbours.masses,
        count(in_text),
        first_terms >= FIRST_CHINESE_TERM,
        # Capped at what the labelled streams show, so that a flood reads as a busy wire.
        np.log(np.clip(index.crowding(days, BAND_ENDS[0]), 1, 150)),
        vectors.lengths[:, View.OWN] / np.maximum(vectors.lengths[:, View.STORYLINE], 1e-9),
        (count(in_title & in_text) + 0.5) / (count(in_title) + 0.5),
        np.full(len(days), np.log(min(len(index), 2000))),
        # In coarse steps, or the models would know each training archive by it.
        np.round(np.clip(search.cohesion, -0.04, 0.24) * 25)[first_terms // FIRST_CHINESE_TERM],
    )
    return np.column_stack(columns).astype(np.float32)
