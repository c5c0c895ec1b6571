"""Turn the pairs that the linker considers during a replay into weighted training examples."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from linking.exports import EXPORTS, UNKNOWN
from linking.replay import Run
from newsloom.grouping.linking.merging import Pairs

# Where only storylines are labelled, reports of one further apart than this are of two events.
LONGEST_EVENT_DAYS = 3.5
# Whole streams were labelled in segments of up to this length, so say nothing within one.
LONGEST_SEGMENT_DAYS = 45
LEAST_COVERED = 0.4
# The largest events are redrawn as bursts whatever the judge says, so they must not fill its mind.
HIGHEST_STAKES = {"events": 4, "storylines": 20}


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
    if stream.name.endswith(EXPORTS):
        same_storyline = in_exports(run, pairs)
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


def in_exports(run: Run, pairs: Pairs) -> np.ndarray:
    """The target for storylines where one export's labels cover most of both groups, else NaN."""
    exports = list(run.stream.exports.values())
    rows, labels = map(np.concatenate, zip(*exports, strict=True))
    which = np.arange(len(exports)).repeat([len(export.rows) for export in exports])
    group_of_row = np.full(len(run.stream.ids), UNKNOWN)
    group_of_row[run.rows[pairs.articles - 1]] = pairs.group_of_article
    groups, sizes = group_of_row[rows], np.bincount(pairs.group_of_article)
    known = (groups != UNKNOWN) & (labels != UNKNOWN)
    covered = np.zeros((len(sizes), len(exports)))
    np.add.at(covered, (groups[known], which[known]), 1 / sizes[groups[known]])
    both = np.minimum(covered[pairs.small], covered[pairs.large])
    chosen = np.where(both.max(axis=1) >= LEAST_COVERED, both.argmax(axis=1), UNKNOWN)
    found = np.full(len(chosen), np.nan)
    for export in np.unique(chosen[chosen != UNKNOWN]):
        own, asked = known & (which == export), chosen == export
        ends = pairs.small[asked], pairs.large[asked]
        found[asked] = _cosines(groups[own], labels[own], len(sizes), *ends)
    return found


def stakes(pairs: Pairs, level: str) -> np.ndarray:
    """A wrong decision moves B-cubed by about the harmonic mean of the groups' sizes."""
    small, large = pairs.features["size_small"], pairs.features["size_large"]
    return np.minimum(2 * small * large / (small + large), HIGHEST_STAKES[level])


def _shared(run: Run, pairs: Pairs, labels: np.ndarray) -> np.ndarray:
    labels = labels[run.rows[pairs.articles - 1]]
    known = labels != UNKNOWN
    groups = pairs.group_of_article
    return _cosines(groups[known], labels[known], groups.max() + 1, pairs.small, pairs.large)


def _cosines(
    groups: np.ndarray, labels: np.ndarray, count: int, small: np.ndarray, large: np.ndarray
) -> np.ndarray:
    if not len(labels):
        return np.full(len(small), np.nan)
    shape = count, labels.max() + 1
    counts = sparse.csr_array((np.ones(len(labels)), (groups, labels)), shape=shape)
    sizes = np.sqrt((counts * counts).sum(axis=1))
    with np.errstate(invalid="ignore"):
        same = (counts[small] * counts[large]).sum(axis=1)
        return same / (sizes[small] * sizes[large])
