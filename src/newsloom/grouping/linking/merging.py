"""Merge groups, the likeliest first, until no two are more likely one than not."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from newsloom.grouping.linking.bursts import redraw_bursts
from newsloom.grouping.linking.features import Rivals, describe_pairs
from newsloom.grouping.linking.groups import Batch, Groups, Links, Start
from newsloom.grouping.vectors.sparse import Floats, Ints
from newsloom.grouping.vectors.views import View

_LARGE_GROUP = 8
_SURE = 0.9
"""A group this sure of its partner need not wait for a round of its own to join it."""


class Pairs(NamedTuple):
    """Pairs of groups put to a judge."""

    features: dict[str, Floats]
    small: Ints
    large: Ints
    articles: Ints
    group_of_article: Ints


Judge = Callable[[Pairs], Floats]
"""Gives each pair's chance of being one group."""

Veto = Callable[[Mapping[str, Floats]], NDArray[np.bool_]]
"""Tells, from their features, which pairs stay apart whatever the judge says."""


@dataclass(frozen=True, slots=True)
class Level:
    """What sets the linking of events apart from that of storylines."""

    judge: Judge
    vetoes: tuple[Veto, ...]
    view: View
    within_days: float
    sweeps: int
    """How often overlooked pairs get a hearing. It mends big events, but bloats storylines."""
    redraws_bursts: bool


class Merged(NamedTuple):
    """For each article of a batch."""

    group: Ints
    chance: Floats
    """Of the first merge that it took part in; NaN if none."""
    closest: Ints
    """The closest article of its group that did not start in the same one; -1 if none."""
    closeness: Floats


def merge_groups(batch: Batch, start: Start, level: Level) -> Merged:
    groups, rivals = Groups(batch, start), Rivals()
    links = Links.of(batch, level.within_days)
    first_chance = np.full(len(batch.articles), np.nan, np.float32)
    ends, chances = np.empty((0, 2), np.int64), np.empty(0, np.float32)
    asking = np.unique(groups.of_article[start.fresh])
    asked: list[Ints] = []
    sweeps = 0
    while len(asking) or sweeps < level.sweeps:
        if len(asking):
            small, large, ties = groups.partners(asking, links)
        else:
            small, large, ties = _overlooked(groups, links, start, np.concatenate(asked))
            sweeps += 1
        asked.append(small << 32 | large)
        features = describe_pairs(groups, small, large, ties, rivals, level.view)
        judged = level.judge(Pairs(features, small, large, batch.articles, groups.of_article))
        vetoed = np.any([veto(features) for veto in level.vetoes], axis=0)
        likely = (judged > 0.5) & ~vetoed & _may_merge(groups, small, large)
        ends = np.concatenate((ends, np.column_stack((small, large))[likely]))
        chances = np.concatenate((chances, judged[likely]))

        into, chance = _choose_merges(groups, ends, chances)
        first_chance = np.where(np.isnan(first_chance), chance[groups.of_article], first_chance)
        waiting = (into[ends] < 0).all(axis=1)
        # A group whose partner merged with another asks again, in case the whole overlooks it.
        passed_over = np.setdiff1d(ends[~waiting][into[ends[~waiting]] < 0], ends[waiting])
        ends, chances = ends[waiting], chances[waiting]
        parts = np.flatnonzero(into >= 0)
        asking = np.append(passed_over, groups.merge(parts, into[parts]))
    closest = _closest(links, start.group, groups.of_article)
    merged = Merged(groups.of_article.copy(), first_chance, *closest)
    if level.redraws_bursts:
        for burst in redraw_bursts(batch, start, groups, links):
            merged.group[burst.members], merged.chance[burst.members] = burst.group, burst.chance
            merged.closest[burst.members] = burst.closest
            merged.closeness[burst.members] = burst.closeness
    return merged


def _overlooked(
    groups: Groups, links: Links, start: Start, asked: Ints
) -> tuple[Ints, Ints, Floats]:
    """Pairs never judged: a growing group asks only its closest few, and so passes others by."""
    small, large, ties = groups.partners(np.unique(groups.of_article[start.fresh]), links)
    new = ~np.isin(small << 32 | large, asked) & (groups.table["size"][large] >= _LARGE_GROUP)
    return small[new], large[new], ties[new]


def _may_merge(groups: Groups, one: Ints, other: Ints) -> NDArray[np.bool_]:
    settled, pinned = groups.table["settled"], groups.table["pinned"]
    return np.asarray(~(settled[one] & settled[other] & (pinned[one] | pinned[other])))


def _choose_merges(groups: Groups, ends: Ints, chances: Floats) -> tuple[Ints, Floats]:
    """For each group, the one it merges into (the host's is itself; -1 if none) and the chance.

    Two groups merge if each is the other's likeliest partner.
    """
    into = np.full(len(groups.table), -1)
    chance = np.full(len(groups.table), np.nan, np.float32)
    order = np.argsort(-chances, kind="stable")
    ends, chances = ends[order], chances[order]
    favourite = np.full(len(groups.table), len(ends))
    np.minimum.at(favourite, ends.ravel(), np.arange(len(ends)).repeat(2))
    is_favourite = favourite[ends] == np.arange(len(ends))[:, None]
    mutual = is_favourite.all(axis=1)
    into[ends[mutual]], chance[ends[mutual]] = ends[mutual, 1:], chances[mutual, None]
    for guest, host in (ends.T, ends.T[::-1]):
        follows = (favourite[guest] == np.arange(len(ends))) & ~mutual & (chances > _SURE)
        follows &= (into[host] >= 0) & ~groups.table["settled"][guest]
        follows &= groups.table["size"][guest] <= groups.table["size"][host]
        into[guest[follows]], chance[guest[follows]] = into[host[follows]], chances[follows]
    return into, chance


def _closest(links: Links, before: Ints, after: Ints) -> tuple[Ints, Floats]:
    owners = np.arange(len(before)).repeat(np.diff(links.bounds))
    joined = (after[owners] == after[links.others]) & (before[owners] != before[links.others])
    owners, others, scores = owners[joined], links.others[joined], links.scores[joined]
    closest, closeness = np.full(len(before), -1), np.zeros(len(before), np.float32)
    np.maximum.at(closeness, owners, scores)
    best = scores == closeness[owners]
    np.maximum.at(closest, owners[best], others[best])
    return closest, closeness
