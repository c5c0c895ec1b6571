"""The groups at work in one batch: who is in each, and which others each might merge with."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from newsloom.grouping.retrieval.neighbours import Neighbours
from newsloom.grouping.retrieval.traits import TRAITS
from newsloom.grouping.vectors.sparse import Floats, Ints, Vectors
from newsloom.kernels import kernel

PARTNERS = 4

GROUP = np.dtype(
    [
        ("vector", np.int64),
        ("size", np.float32),
        ("first", np.float64),
        ("last", np.float64),
        ("middle", np.float64),
        ("undated", np.float32),
        ("traits", np.float32, len(TRAITS)),
        ("settled", bool),
        ("pinned", bool),
    ],
    align=True,
)
"""Days of its first, last and average article; its undated share; its articles' mean traits."""


@dataclass(frozen=True, slots=True)
class Batch:
    """New articles, with as much of the archive around them as their linking needs."""

    articles: Ints
    """Ids, ascending. Everywhere else an article is its position here."""
    days: NDArray[np.float64]
    stands_for: Floats
    """More than 1 for an article that represents others of a large group."""
    vectors: Vectors
    neighbours: Neighbours
    traits: Floats


class Start(NamedTuple):
    """For each article of a batch, the group it is in before merging, and that group's state."""

    group: Ints
    fresh: NDArray[np.bool_]
    """Only groups with a fresh article look for partners."""
    settled: NDArray[np.bool_]
    """Its group has an id already."""
    pinned: NDArray[np.bool_]
    """Its group may take in groups that have no id, but none that has."""


class Links(NamedTuple):
    """Each article's neighbours within the batch, whichever of the two found the other."""

    bounds: Ints
    others: Ints
    scores: Floats

    @classmethod
    def of(cls, batch: Batch, within_days: float) -> "Links":
        found, scores, _ = batch.neighbours
        places = np.minimum(batch.articles.searchsorted(found), len(batch.articles) - 1)
        too_far = np.abs(batch.days[places] - batch.days[:, None]) > within_days
        usable = (batch.articles[places] == found) & (scores > 0) & ~too_far
        one, other = np.nonzero(usable)[0], places[usable]
        rows = np.concatenate((one, other))
        bounds = np.append(0, np.cumsum(np.bincount(rows, minlength=len(batch.articles))))
        order = np.sort(rows << 32 | np.arange(len(rows))) & 0xFFFFFFFF
        return cls(bounds, np.concatenate((other, one))[order], np.tile(scores[usable], 2)[order])


class Groups:
    """Groups are numbered once: a merge retires its parts and appends the whole."""

    def __init__(self, batch: Batch, start: Start) -> None:
        batch.vectors.drop_groups()
        self.vectors = batch.vectors
        self.table = singles = np.zeros(len(batch.articles), GROUP)
        singles["vector"], singles["size"] = np.arange(len(singles)), batch.stands_for
        singles["first"] = singles["last"] = batch.days
        singles["middle"], singles["undated"] = np.nan_to_num(batch.days), np.isnan(batch.days)
        singles["traits"] = batch.traits
        singles["settled"], singles["pinned"] = start.settled, start.pinned
        self.of_article = np.arange(len(singles))
        _, which, sizes = np.unique(start.group, return_inverse=True, return_counts=True)
        together = np.flatnonzero(sizes[which] > 1)
        self.merge(together, which[together])

    def merge(self, parts: Ints, labels: Ints) -> Ints:
        """Merge the `parts` that share a label, and return the new groups."""
        order = np.argsort(labels, kind="stable")
        parts = parts[order]
        _, starts, which = np.unique(labels[order], return_index=True, return_inverse=True)
        old, new = self.table[parts], np.zeros(len(starts), GROUP)
        new["size"] = np.add.reduceat(old["size"], starts)
        shares = old["size"] / new["size"][which]
        dated = shares.astype(np.float64) * (1 - old["undated"])
        new["vector"] = self.vectors.pool(old["vector"].copy(), shares, np.append(starts, len(old)))
        new["first"] = np.fmin.reduceat(old["first"], starts)
        new["last"] = np.fmax.reduceat(old["last"], starts)
        new["middle"] = np.add.reduceat(dated * old["middle"], starts)
        new["middle"] /= np.maximum(np.add.reduceat(dated, starts), 1e-9)
        new["undated"] = np.add.reduceat(shares * old["undated"], starts)
        new["traits"] = np.add.reduceat(shares[:, None] * old["traits"], starts)
        for flag in ("settled", "pinned"):
            new[flag] = np.logical_or.reduceat(old[flag], starts)
        successor = np.arange(len(self.table))
        successor[parts] = len(self.table) + which
        self.of_article = successor[self.of_article]
        self.table = np.concatenate((self.table, new))
        return new["vector"].copy()

    def partners(self, asking: Ints, links: Links) -> tuple[Ints, Ints, Floats]:
        """Pairs of an asking group and a closely linked one, the smaller first, each pair once.

        With them come their links' count, total score and best score.
        """
        is_asking = np.zeros(len(self.table), bool)
        is_asking[asking] = True
        members = np.flatnonzero(is_asking[self.of_article])
        members = members[np.argsort(self.of_article[members], kind="stable")]
        partners = np.full((len(asking), PARTNERS), -1)
        ties = np.zeros((len(asking), PARTNERS, 3), np.float32)
        tally, met = np.zeros((len(self.table), 3), np.float32), np.empty(len(self.table), np.int64)
        _tally_partners(members, self.of_article, *links, tally, met, partners, ties)
        found = partners >= 0
        one, other = np.sort(asking)[np.nonzero(found)[0]], partners[found]
        low, high = np.minimum(one, other), np.maximum(one, other)
        _, once = np.unique(low << 32 | high, return_index=True)
        low, high = low[once], high[once]
        swap = self.table["size"][low] > self.table["size"][high]
        return np.where(swap, high, low), np.where(swap, low, high), ties[found][once]


@kernel
def _tally_partners(
    members: Ints,
    group_of: Ints,
    bounds: Ints,
    others: Ints,
    scores: Floats,
    tally: Floats,
    met: Ints,
    partners: Ints,
    ties: Floats,
) -> None:
    row = count = 0
    for position in range(len(members)):
        article = members[position]
        group = group_of[article]
        for link in range(bounds[article], bounds[article + 1]):
            other = group_of[others[link]]
            if other != group:
                met[count] = other
                count += tally[other, 0] == 0
                tally[other, 0] += 1
                tally[other, 1] += scores[link]
                tally[other, 2] = max(tally[other, 2], scores[link])
        if position + 1 < len(members) and group_of[members[position + 1]] == group:
            continue
        for slot in range(min(count, PARTNERS)):
            best, strength = -1, 0.0
            for i in range(count):
                # The best link decides, with a little credit for the others.
                own = tally[met[i], 2] ** 3 * tally[met[i], 1]
                if own > strength:
                    best, strength = met[i], own
            partners[row, slot] = best
            for column in range(3):
                ties[row, slot, column], tally[best, column] = tally[best, column], 0
        for i in range(count):
            tally[met[i], 0] = tally[met[i], 1] = tally[met[i], 2] = 0
        row, count = row + 1, 0
