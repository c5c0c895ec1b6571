"""Turn the pairs that the linker considers during a replay into weighted training examples."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from linking.replay import Run
from linking.streams import UNKNOWN
from newsloom.grouping.linking.merging import Pairs

# Where only storylines are labelled, reports of one further apart than this are of two events.
LONGEST_EVENT_DAYS = 3.5
# Whole streams were labelled in segments of up to this length, so say nothing within one.
LONGEST_SEGMENT_DAYS = 45


class Examples(NamedTuple):
    features: np.ndarray
    target: np.ndarray
    """The cosine of the two groups' counts of labels: 1 for two of the same mixture, too."""
    weight: np.ndarray
    fold: np.ndarray

    def where(self, chosen: np.ndarray) -> "Examples":
        return Examples(*(column[chosen] for column in self))

    @classmethod
    def joined(cls, many: list["Examples"]) -> "Examples":
        return cls(*map(np.concatenate, zip(*many, strict=True)))


def folds(run: Run, pairs: Pairs) -> np.ndarray:
    """A pair is held out with the fold of an article of its smaller group."""
    of_group = np.zeros(pairs.group_of_article.max() + 1, int)
    of_group[pairs.group_of_article] = run.stream.fold[run.rows[pairs.articles - 1]]
    return of_group[pairs.small]


def targets(run: Run, pairs: Pairs, level: str) -> np.ndarray:
    """NaN where the labels do not say."""
    stream = run.stream
    same_storyline = _shared(run, pairs, stream.storyline)
    if level == "storylines":
        if stream.is_whole:
            # Here only the issues of recurring columns have event labels.
            is_column = ~np.isnan(_shared(run, pairs, stream.event))
            is_long = pairs.features["span"] > LONGEST_SEGMENT_DAYS
            return np.where(is_long | is_column, same_storyline, np.nan)
        return same_storyline
    if (stream.event != UNKNOWN).any():
        return _shared(run, pairs, stream.event)
    span = pairs.features["span"]
    if (stream.burst != UNKNOWN).any():
        together = _shared(run, pairs, stream.burst) > 0.5
    else:
        together = (span >= 0) & (span <= 1)
    apart = (same_storyline < 0.5) | (span > LONGEST_EVENT_DAYS)
    return np.where(apart, 0, np.where(together, same_storyline, np.nan))


def stakes(pairs: Pairs) -> np.ndarray:
    """A wrong decision moves B-cubed by about the harmonic mean of the groups' sizes."""
    small, large = pairs.features["size_small"], pairs.features["size_large"]
    return np.minimum(2 * small * large / (small + large), 20)


def _shared(run: Run, pairs: Pairs, labels: np.ndarray) -> np.ndarray:
    labels = labels[run.rows[pairs.articles - 1]]
    known = labels != UNKNOWN
    groups = pairs.group_of_article
    counts = sparse.csr_array(
        (np.ones(known.sum()), (groups[known], labels[known])),
        shape=(groups.max() + 1, labels.max() + 2),
    )
    sizes = np.sqrt((counts * counts).sum(axis=1))
    with np.errstate(invalid="ignore"):
        same = (counts[pairs.small] * counts[pairs.large]).sum(axis=1)
        return same / (sizes[pairs.small] * sizes[pairs.large])
