"""See that a summary gives the last value of each toll that changed between reports."""

import numpy as np

from newsloom.arrays import Floats
from newsloom.summaries.selection.draft import Draft

_LEAST_FIT = 0.3


def add_latest_tolls(draft: Draft, scores: Floats) -> None:
    """Add a sentence for each toll that no pick gives, even in words that repeat a pick."""
    for sentences in draft.revisions.latest.values():
        if draft.reasons.keys().isdisjoint(sentences):
            fit = draft.fit()
            usable = np.isin(np.arange(len(scores)), sentences) & (draft.costs <= draft.room)
            index = draft.best_current(scores * fit * (usable & (fit >= _LEAST_FIT)))
            if index is not None:
                draft.add(index, "it gives the latest figure")
