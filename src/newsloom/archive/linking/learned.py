"""Place new articles in events and events in storylines, a batch at a time in date order."""

import sqlite3
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from newsloom.grouping.linking.groups import Batch, Start
from newsloom.grouping.linking.linker import Linker, load_linker
from newsloom.grouping.linking.merging import Merged, merge_groups
from newsloom.grouping.profiles import Profiles
from newsloom.grouping.retrieval.context import choose_context
from newsloom.grouping.retrieval.neighbours import RECORD, Index, make_records
from newsloom.grouping.retrieval.traits import measure_traits
from newsloom.grouping.vectors.rarity import Rarity
from newsloom.grouping.vectors.search_names import SAMPLE, Terms, find_search, without_terms
from newsloom.grouping.vectors.sparse import Ints, Vectors
from newsloom.grouping.vectors.views import Weighting
from newsloom.models import Progress
from newsloom.store import link_index, membership
from newsloom.store.membership import Placement
from newsloom.workers import aside

_BATCH_ARTICLES = 4000
_MOST_COUNT_ROWS = 32
_SECONDS_A_DAY = 86_400


def link_new_articles(
    db: sqlite3.Connection, progress: Progress, *, linker: Linker | None = None
) -> None:
    """Link every article that has no event yet, within the caller's transaction."""
    new = np.array(link_index.unlinked_articles(db), np.int64)
    if not len(new):
        return
    progress("Grouping", 0, len(new))
    linker = linker or load_linker()
    originals = np.sort(np.array(link_index.original_articles(db), np.int64))
    _, sample = _read_profiles(db, originals[:: -(-len(originals) // SAMPLE)])
    search = find_search(sample, linker.one_affair)
    rarity, index = _update_index(db, originals, search.terms, linker.weighting)
    done, vectors = 0, None
    for part in _batches(new):
        wanted = index.neighbours(part)
        near = np.setdiff1d(wanted.articles[wanted.scores > 0], part)
        members = np.array(link_index.storyline_members(db, near.tolist()), np.int64)
        articles, stands_for = choose_context(part, wanted, members.reshape(-1, 3))
        days, profiles = _read_profiles(db, articles)
        profiles = without_terms(profiles, search.terms)
        vectors = Vectors(profiles, rarity, linker.weighting, overwrite=vectors)
        neighbours = index.neighbours(articles)
        traits = measure_traits(days, vectors, neighbours, index, search)
        batch = Batch(articles, days, stands_for, vectors, neighbours, traits)
        fresh = np.isin(articles, part)
        _link_events(db, batch, fresh, linker)
        _link_storylines(db, batch, fresh, linker)
        done += len(part)
        progress("Grouping", done, len(new))


def _batches(articles: Ints) -> list[Ints]:
    """Runs of about equal length, each in order of id."""
    count = -(-len(articles) // _BATCH_ARTICLES)
    return [np.sort(part) for part in np.array_split(articles, count)] if count else []


def _update_index(
    db: sqlite3.Connection, originals: Ints, searched: Terms, weighting: Weighting
) -> tuple[Rarity, Index]:
    """Index the new articles, and any reprint that took the place of a removed original."""
    stored = np.frombuffer(b"".join(link_index.read_blobs(db, "link_records")), RECORD)
    current = np.isin(stored["article"], originals)
    records = [stored if current.all() else stored[current]]
    parts = _batches(originals[~np.isin(originals, stored["article"])])
    del stored
    rarity = _count_terms(db, parts)
    for part in parts:
        days, profiles = _read_profiles(db, part)
        profiles = without_terms(profiles, searched)
        records.append(make_records(part, days, profiles, rarity, weighting))
        link_index.append_blob(db, "link_records", records[-1].tobytes())
    records = [np.concatenate(records)]  # Frees the pieces before the index is built.
    return rarity, Index(records[0])


def _count_terms(db: sqlite3.Connection, parts: list[Ints]) -> Rarity:
    """Add the new articles to the stored counts, and return the whole."""
    counts = Rarity()
    for part in parts:
        counts.add(_read_profiles(db, part)[1])
    added, rows = counts.pack(), 0
    for packed in link_index.read_blobs(db, "link_term_counts"):
        counts.add_packed(packed)
        rows += 1
    if rows < _MOST_COUNT_ROWS:
        link_index.append_blob(db, "link_term_counts", added)
    else:
        link_index.replace_blobs(db, "link_term_counts", counts.pack())
    return counts


def _read_profiles(db: sqlite3.Connection, articles: Ints) -> tuple[NDArray[np.float64], Profiles]:
    _, times, blobs = zip(*link_index.read_profiles(db, articles.tolist()), strict=True)
    return np.array(times, np.float64) / _SECONDS_A_DAY, Profiles.of(blobs)


def _link_events(
    db: sqlite3.Connection, batch: Batch, fresh: NDArray[np.bool_], linker: Linker
) -> None:
    event, _ = np.array(link_index.read_membership(db, batch.articles.tolist())).T
    pinned = np.isin(event, link_index.pinned_events(db))
    start = Start(np.where(fresh, -batch.articles, event), fresh, ~fresh, pinned)
    merged = aside(partial(merge_groups, batch, start, linker.events))
    ids = _settle_ids(db, "events", membership.merge_events, event, merged.group)
    membership.place_articles(db, _placements(batch, merged, batch.articles, event, ids))


def _link_storylines(
    db: sqlite3.Connection, batch: Batch, fresh: NDArray[np.bool_], linker: Linker
) -> None:
    event, storyline = np.array(link_index.read_membership(db, batch.articles.tolist())).T
    pinned = np.isin(storyline, link_index.pinned_storylines(db))
    start = Start(np.where(storyline > 0, storyline, -event), fresh, storyline > 0, pinned)
    merged = aside(partial(merge_groups, batch, start, linker.storylines))
    ids = _settle_ids(db, "storylines", membership.merge_storylines, storyline, merged.group)
    membership.place_events(db, _placements(batch, merged, event, storyline, ids))


def _settle_ids(
    db: sqlite3.Connection,
    table: str,
    merge: Callable[[sqlite3.Connection, int, int], int],
    before: Ints,
    groups: Ints,
) -> Ints:
    """Each article's id after merging: the oldest that its group holds, or else a fresh one."""
    ids: dict[int, int] = {}
    for old, group in sorted(set(zip(before.tolist(), groups.tolist(), strict=True))):
        if old and ids.setdefault(group, old) != old:
            merge(db, ids[group], old)
    unnamed = (group for group in dict.fromkeys(groups.tolist()) if group not in ids)
    fresh_ids = enumerate(unnamed, membership.last_id(db, table) + 1)
    ids |= {group: fresh_id for fresh_id, group in fresh_ids}
    return np.array([ids[group] for group in groups.tolist()])


def _placements(
    batch: Batch, merged: Merged, members: Ints, before: Ints, after: Ints
) -> Iterator[Placement]:
    """One for each unplaced member. The first of a new group opened it, and needs no reason."""
    opened = set(after[before > 0].tolist())
    unplaced = np.flatnonzero(before == 0)
    # A member is explained by whichever of its articles has the closest link.
    rows = unplaced[np.lexsort((-merged.closeness[unplaced], members[unplaced]))]
    rows = rows[np.unique(members[rows], return_index=True)[1]]
    columns = (members, after, merged.chance, batch.articles[merged.closest])
    for member, group, chance, closest in zip(*(c[rows].tolist() for c in columns), strict=True):
        if group in opened:
            yield Placement(member, group, round(chance, 3), closest)
        else:
            opened.add(group)
            yield Placement(member, group)
