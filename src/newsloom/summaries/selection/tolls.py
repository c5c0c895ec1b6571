"""See that a summary gives the last value of each toll that changed between reports."""

import numpy as np

from newsloom.arrays import Floats
from newsloom.summaries.selection.draft import Draft

_MOST_UNCLEAR = 0.5


def add_latest_tolls(draft: Draft, scores: Floats) -> None:
    """Add a sentence for each toll that no pick gives, even in words that repeat a pick."""
    for sentences in draft.revisions.latest.values():
        if draft.reasons.keys().isdisjoint(sentences):
            unclear, _ = draft.coherence.unclear()
            fit = np.isin(np.arange(len(scores)), sentences) & (draft.costs <= draft.room)
            index = draft.best_current(scores * (1 - unclear) * (fit & (unclear <= _MOST_UNCLEAR)))
            if index is not None:
                draft.add(index, "it gives the latest figure")
