"""Redraw the events of a burst: dozens of reports on one affair, from many outlets, within days.

All such reports retell the same background, so they look alike to a judge of pairs. What tells
one development from the next is the words that are rare within the burst and close in time.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from newsloom.grouping.linking.groups import Batch, Groups, Links, Start
from newsloom.grouping.profiles import USAGE_BITS, Kind, Profiles
from newsloom.grouping.vectors.sparse import SAME, Floats, Ints
from newsloom.grouping.vectors.views import View

_FEWEST_ARTICLES = 16
_PEAK_DAYS = 2.0
"""A burst has at least `_FEWEST_ARTICLES` within this time."""
_MOST_ARTICLES = 500
"""The work grows faster than a burst does, so a larger one keeps the judge's events."""
_SAME_AFFAIR = 0.25
_LEAST_COHESION = 0.2
_TITLE_WEIGHT, _LEAD_WEIGHT = 6, 2
_LAST_LEAD_POSITION = 3
_BURSTINESS_DAYS = 0.5
_BURSTINESS_POWER = 0.7
_FADING_DAYS = 2.5
_SIZE_POWER = 0.3
"""Comment has few words of any one development, and belongs with the most covered."""
_LARGEST_SIZE_COUNTED = 50
_SAME_EVENT = 0.105


class Redrawn(NamedTuple):
    """For each article of a burst, what `Merged` holds."""

    members: Ints
    group: Ints
    chance: Floats
    closest: Ints
    closeness: Floats


def redraw_bursts(batch: Batch, start: Start, judged: Groups, links: Links) -> Iterator[Redrawn]:
    """A group is named by its first article. Events from earlier imports are never split."""
    for members in _find_bursts(batch, start, judged, links):
        days = batch.days[members]
        apart = np.abs(days[:, None] - days).astype(np.float32)
        likeness = _local_cosines(batch.vectors.profiles, members, apart)
        likeness *= np.exp(-apart / _FADING_DAYS)
        own = Start._make(column[members] for column in start)
        group, strength = _agglomerate(likeness, own)
        likeness *= (group[:, None] == group) & (own.group[:, None] != own.group)
        closeness = likeness.max(axis=1)
        closest = np.where(closeness > 0, members[likeness.argmax(axis=1)], -1)
        chance = strength / (strength + _SAME_EVENT)
        yield Redrawn(members, members[group], chance, closest, closeness)


def _find_bursts(batch: Batch, start: Start, judged: Groups, links: Links) -> Iterator[Ints]:
    outlets = _outlets(batch.vectors.profiles)
    if len(outlets) < _FEWEST_ARTICLES or np.ptp(outlets) == 0:
        return
    affair = _affairs(judged, links)[judged.of_article]
    for label in np.flatnonzero(np.bincount(affair) >= _FEWEST_ARTICLES):
        members = np.flatnonzero(affair == label)
        days = np.sort(batch.days[members])
        peak = (days.searchsorted(days + _PEAK_DAYS) - np.arange(len(days))).max()
        from_one_outlet = np.unique(outlets[members], return_counts=True)[1].max()
        if (
            peak >= _FEWEST_ARTICLES
            and 2 * from_one_outlet < len(members) <= _MOST_ARTICLES
            and start.fresh[members].any()
            and _cohesion(judged, members) >= _LEAST_COHESION
        ):
            yield members


def _outlets(profiles: Profiles) -> Ints:
    """Each article's outlet as a term; a number of its own if it names none."""
    places = np.flatnonzero(profiles.entries & 7 << 7 == Kind.SOURCE << 7)
    outlets = -np.arange(len(profiles.bounds) - 1)
    outlets[profiles.bounds.searchsorted(places, "right") - 1] = (
        profiles.entries[places] >> USAGE_BITS
    )
    return outlets


def _affairs(judged: Groups, links: Links) -> Ints:
    """A label for each group, shared by dated groups that a chain of like subjects connects."""
    one, other, _ = judged.partners(np.unique(judged.of_article), links)
    squares, undated = judged.vectors.squares[:, View.SUBJECT], judged.table["undated"]
    products = judged.vectors.compare(one, other)[:, SAME, View.SUBJECT]
    alike = products > _SAME_AFFAIR * np.sqrt(squares[one] * squares[other])
    alike &= undated[one] + undated[other] == 0
    one, other = one[alike], other[alike]
    labels = np.arange(len(judged.table))
    while (labels[one] != labels[other]).any():
        np.minimum.at(labels, one, labels[other])
        np.minimum.at(labels, other, labels[one])
        labels = labels[labels]
    return labels


def _cohesion(judged: Groups, members: Ints) -> float:
    """The mean cosine between articles of its different events. It is low if a chain wandered."""
    parts, sizes = np.unique(judged.of_article[members], return_counts=True)
    if len(parts) == 1:
        return float(judged.vectors.squares[parts[0], View.SUBJECT])
    shares = (sizes / len(members)).astype(np.float32)
    (whole,) = judged.vectors.pool(parts, shares, np.array([0, len(parts)]))
    squares = judged.vectors.squares[:, View.SUBJECT]
    return float((squares[whole] - shares**2 @ squares[parts]) / (1 - shares @ shares))


def _local_cosines(profiles: Profiles, members: Ints, apart: Floats) -> Floats:
    """Cosines with the burst as the whole world."""
    firsts, ends = profiles.bounds[members], profiles.bounds[members + 1]
    entries = np.concatenate([profiles.entries[a:b] for a, b in zip(firsts, ends, strict=True)])
    rows = np.arange(len(members)).repeat(ends - firsts)
    is_word = entries >> 7 & 7 != Kind.SOURCE
    entries, rows = entries[is_word], rows[is_word]
    _, which, counts = np.unique(entries >> USAGE_BITS, return_inverse=True, return_counts=True)
    shared = counts[which] > 1
    entries, rows = entries[shared], rows[shared]
    columns, counts = (np.cumsum(counts > 1) - 1)[which[shared]], counts[counts > 1]

    in_title, position, often = entries & 1, entries >> 1 & 7, entries >> 4 & 7
    in_text = (often > 0) * (1 + np.log(np.maximum(often, 1)))
    weights = in_text * np.where(position <= _LAST_LEAD_POSITION, _LEAD_WEIGHT, 1)
    weights += _TITLE_WEIGHT * in_title
    by_term = np.log((len(members) + 1) / (counts + 0.5))
    by_term *= _burstiness(rows, columns, counts, apart) ** _BURSTINESS_POWER
    weights *= by_term[columns]
    lengths = np.sqrt(np.bincount(rows, weights**2))
    vectors = np.zeros((len(members), len(counts)), np.float32)
    vectors[rows, columns] = weights / np.maximum(lengths[rows], 1e-9)
    return np.asarray(vectors @ vectors.T)


def _burstiness(rows: Ints, columns: Ints, counts: Ints, apart: Floats) -> Floats:
    """For each term, how much closer in time its articles lie than chance would have them."""
    near = np.exp(-apart / _BURSTINESS_DAYS)
    np.fill_diagonal(near, 0)
    present = np.zeros((len(near), len(counts)), np.float32)
    present[rows, columns] = 1
    seen = np.bincount(columns, (near @ present)[rows, columns])
    expected = np.bincount(columns, near.sum(axis=1)[rows]) * (counts - 1) / (len(near) - 1)
    return np.asarray((seen + 0.5) / (expected + 0.5))


def _agglomerate(likeness: Floats, start: Start) -> tuple[Ints, Floats]:
    """Average linkage: each article's group, and the strength of its first merge (NaN if none)."""
    _, names, which = np.unique(start.group, return_index=True, return_inverse=True)
    holds = (np.arange(len(names))[:, None] == which).astype(np.float32)
    totals, sizes = holds @ likeness @ holds.T, holds.sum(axis=1)
    fresh, settled, pinned = (start.fresh[names], start.settled[names], start.pinned[names])
    first_strength = np.full(len(names), np.nan, np.float32)
    alive, into = np.arange(len(names)), np.arange(len(names))
    while True:
        pull = np.minimum(sizes, _LARGEST_SIZE_COUNTED) ** _SIZE_POWER
        strengths = totals * np.maximum.outer(pull, pull) / np.outer(sizes, sizes)
        if settled.any():
            corrected = np.outer(settled, settled) & np.logical_or.outer(pinned, pinned)
            strengths *= np.logical_or.outer(fresh, fresh) & ~corrected
        np.fill_diagonal(strengths, 0)
        places, best = np.arange(len(alive)), strengths.argmax(axis=1)
        strength = strengths[places, best]
        mutual = (best[best] == places) & (strength > _SAME_EVENT)
        if not mutual.any():
            return names[into[which]], first_strength[which]
        first = mutual & np.isnan(first_strength[alive])
        first_strength[alive[first]] = strength[first]

        leaves = mutual & (best < places)
        guests, hosts = places[leaves], best[leaves]
        successor = np.arange(len(names))
        successor[alive[guests]] = alive[hosts]
        into = successor[into]
        for column in (totals, totals.T, sizes, fresh, settled, pinned):
            column[hosts] += column[guests]
        totals = totals[~leaves][:, ~leaves]
        alive, sizes, fresh, settled, pinned = (
            column[~leaves] for column in (alive, sizes, fresh, settled, pinned)
        )
