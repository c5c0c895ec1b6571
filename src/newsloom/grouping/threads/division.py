"""Divide a storyline's events among a few threads, starting from those that it has.

This is spherical k-means, improved by splitting one cluster and merging two. Each step must gain
by a margin, so threads hold still as events arrive, yet new ones open and spent ones join.
"""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from newsloom.arrays import Floats
from newsloom.grouping.threads.vectors import EventVectors, event_vectors, unit_rows
from newsloom.models import Event

Labels = NDArray[np.intp]

NONE = -1
FEWEST_EVENTS, _FEWEST_ARTICLES = 15, 50
# A storyline that has threads keeps them down to this share of that size.
_SHRINKAGE = 0.7
_MOST_THREADS = 12
_FEWEST_MEMBERS = 3
# How much likelier another thread must be to draw an event away from its own.
_LOYALTY = 0.08
# How much more a split must gain than the merge that makes room for it loses.
_SWAP_MARGIN = 1.3
# An event less like its thread's others than this is in no thread.
_LEAST_LIKENESS = 0.08
_ROUNDS = 8


class Part(NamedTuple):
    """The index of the former thread that it continues, if any, and its events' positions."""

    former: int | None
    members: list[int]


def divide(events: Sequence[Event], former: Sequence[Sequence[int]] = ()) -> list[Part]:
    """The threads in order of time: none if the storyline is small, or does not come apart.

    `events` are in date order, and `former` has the positions of each present thread's events.
    """
    articles = sum(event.articles - event.copies for event in events)
    size = min(len(events) / FEWEST_EVENTS, articles / _FEWEST_ARTICLES)
    if size < (_SHRINKAGE if former else 1):
        return []
    vectors = event_vectors(events)
    before = np.full(len(events), NONE)
    for label, members in enumerate(former):
        before[list(members)] = label
    search = _Search(vectors, before)
    wanted = min(_MOST_THREADS, max(2, round(sqrt(vectors.weights.sum()) / 2)))
    for _ in range(2 * _MOST_THREADS + len(former)):
        if not search.improve(wanted):
            break
    labels = _without_strays(vectors, search.labels, before)
    groups = [np.flatnonzero(labels == label).tolist() for label in range(labels.max() + 1)]
    groups = sorted((each for each in groups if len(each) >= _FEWEST_MEMBERS), key=np.median)
    if groups[1:]:
        return _inherit(groups, former)
    return divide(events) if former else []


class _Search:
    def __init__(self, vectors: EventVectors, before: Labels) -> None:
        self._points = vectors.points * vectors.weights[:, None]
        self._weights = vectors.weights
        self._splits: dict[bytes, tuple[float, Labels]] = {}
        self.labels = before.copy() if before.max() > NONE else np.zeros_like(before)
        self._settled = before > NONE
        self._reassign()

    def improve(self, wanted: int) -> bool:
        """One split, one merge or both. Returns whether any was worth making."""
        count = self.labels.max() + 1
        loss, kept, gone = self._cheapest_merge()
        splits = [self._split(np.flatnonzero(self.labels == label)) for label in range(count)]
        halved = max(range(count), key=lambda label: splits[label][0])
        gain, leaving = splits[halved]
        swaps = gain > _SWAP_MARGIN * loss and halved not in (kept, gone)
        if count < wanted and gain > 0:
            self.labels[leaving] = count
        elif count > wanted + 1:
            self.labels[self.labels == gone] = kept
        elif swaps:
            self.labels[self.labels == gone] = kept
            self.labels[leaving] = gone
        else:
            return False
        self._reassign()
        return True

    def _reassign(self) -> None:
        for _ in range(_ROUNDS):
            likeness = _likeness(self._points, self.labels) / self._weights[:, None]
            settled = np.flatnonzero(self._settled)
            likeness[settled, self.labels[settled]] += _LOYALTY
            nearest = likeness.argmax(1)
            if np.array_equal(nearest, self.labels):
                break
            self.labels = nearest
        self.labels = np.unique(self.labels, return_inverse=True)[1]

    def _cheapest_merge(self) -> tuple[float, int, int]:
        sums = _sums(self._points, self.labels)
        products = sums @ sums.T
        squares = products.diagonal()
        joined = np.sqrt(np.maximum(squares[:, None] + squares + 2 * products, 0))
        losses = np.sqrt(squares)[:, None] + np.sqrt(squares) - joined
        np.fill_diagonal(losses, np.inf)
        kept, gone = np.unravel_index(losses.argmin(), losses.shape)
        return float(losses.min()), int(kept), int(gone)

    def _split(self, members: Labels) -> tuple[float, Labels]:
        """The gain from halving a cluster along its main direction, and one of the halves."""
        if (key := members.tobytes()) not in self._splits:
            points = self._points[members]
            side = _halves(points)
            lengths = [np.linalg.norm(points[part].sum(0)) for part in (side, ~side, slice(None))]
            is_enough = min(side.sum(), (~side).sum()) >= _FEWEST_MEMBERS
            gain = float(lengths[0] + lengths[1] - lengths[2]) * is_enough
            self._splits[key] = gain, members[side]
        return self._splits[key]


def _halves(points: Floats) -> NDArray[np.bool_]:
    centred = points - points.mean(0)
    along = np.linspace(-1, 1, len(points), dtype=np.float32)
    for _ in range(2 * _ROUNDS):
        along = centred @ unit_rows(along @ centred)
    side = (along > 0).astype(np.intp)
    for _ in range(_ROUNDS // 2):
        side = _likeness(points, side).argmax(1)
    return side > 0


def _sums(points: Floats, labels: Labels) -> Floats:
    sums: Floats = (labels == np.arange(labels.max() + 1)[:, None]).astype(np.float32) @ points
    return sums


def _likeness(points: Floats, labels: Labels) -> Floats:
    """Each point's product with each cluster's direction, leaving the point itself out."""
    sums = _sums(points, labels)
    products = points @ sums.T
    own = (labels[:, None] == np.arange(len(sums))) * np.einsum("ij,ij->i", points, points)[:, None]
    squares = (sums**2).sum(1) + np.where(own > 0, own - 2 * products, 0)
    likeness: Floats = (products - own) / np.sqrt(np.maximum(squares, 1e-3))
    return likeness


def _without_strays(vectors: EventVectors, labels: Labels, before: Labels) -> Labels:
    """Nearness in time alone puts no event in a thread."""
    likeness = _likeness(vectors.about, labels)[np.arange(len(labels)), labels]
    least = np.where(before > NONE, _LEAST_LIKENESS / 2, _LEAST_LIKENESS)
    return np.where(likeness >= least, labels, NONE)


def _inherit(groups: list[list[int]], former: Sequence[Sequence[int]]) -> list[Part]:
    """A former thread's id goes to the group that holds the most of it."""
    group_of = {member: at for at, group in enumerate(groups) for member in group}
    shared = Counter(
        (thread, group_of[member])
        for thread, members in enumerate(former)
        for member in members
        if member in group_of
    )
    heirs: dict[int, int] = {}
    for (thread, at), n in shared.most_common():
        if at not in heirs and thread not in heirs.values() and 3 * n >= len(former[thread]):
            heirs[at] = thread
    return [Part(heirs.get(at), group) for at, group in enumerate(groups)]
