"""A user's corrections. What they touch is pinned, so that no later import undoes them."""

import sqlite3
from collections.abc import Sequence

from newsloom.errors import InputError
from newsloom.readers.values import without_surrogates
from newsloom.store import articles, membership, reprints
from newsloom.store.ids import Key, resolve
from newsloom.store.membership import Placement, group_of, pin

_MEMBER_KIND = {"e": "a", "s": "e"}


def merge(db: sqlite3.Connection, ids: Sequence[str]) -> Key:
    keys = sorted({resolve(db, each, "es") for each in ids})
    if len({key.kind for key in keys}) > 1:
        raise InputError("merge events with events, or storylines with storylines; or use move")
    if len(keys) < 2:
        raise InputError("merge needs two different events or storylines")
    kept = keys[0]
    join = membership.merge_events if kept.kind == "e" else membership.merge_storylines
    for other in keys[1:]:
        join(db, kept.number, other.number)
    _pin_with_members(db, kept)
    return kept


def split(db: sqlite3.Connection, group_id: str, member_ids: Sequence[str]) -> tuple[Key, Key]:
    """Returns the part that holds the named members, then the rest. The larger keeps the id."""
    group = resolve(db, group_id, "es")
    named = [resolve(db, each, _MEMBER_KIND[group.kind]) for each in member_ids]
    for member in named:
        if group_of(db, member) != group:
            raise InputError(f"{member} is not in {group}")
    _detach_copies(db, named)
    sizes = membership.sizes(db, group)
    part = {member.number for member in named} & sizes.keys()  # Reprints follow their originals.
    rest = sizes.keys() - part
    if not part or not rest:
        raise InputError(f"name some of the members of {group} to split off, but not all")
    named_leave = sum(map(sizes.__getitem__, part)) <= sum(map(sizes.__getitem__, rest))
    new = Key(group.kind, membership.last_id(db, group.table) + 1)
    _place(db, [Key(named[0].kind, each) for each in (part if named_leave else rest)], new)
    if group.kind == "e":
        _place(db, [new], group_of(db, group))
    _pin_with_members(db, group)
    _pin_with_members(db, new)
    return (new, group) if named_leave else (group, new)


def move(db: sqlite3.Connection, member_ids: Sequence[str], target_id: str) -> Key:
    """Articles moved to a storyline become an event of their own in it."""
    target = resolve(db, target_id, "es")
    members = [resolve(db, each, "a" if target.kind == "e" else "ae") for each in member_ids]
    if not members:
        raise InputError(f"name what to move to {target}")
    loose = [member for member in members if member.kind == "a"]
    events = [member for member in members if member.kind == "e"]
    _detach_copies(db, loose)
    if loose:
        home = target if target.kind == "e" else Key("e", membership.last_id(db, "events") + 1)
        left = {group_of(db, member) for member in loose}
        _place(db, loose, home)
        if home != target:
            _place(db, [home], target)
            pin(db, [home])
        for event in sorted(left - {home, *events}):
            storyline = group_of(db, event)
            _redirect_if_empty(db, event, home)
            _redirect_if_empty(db, storyline, group_of(db, home))
    if events:
        left = {group_of(db, event) for event in events}
        _place(db, events, target)
        for storyline in sorted(left):
            _redirect_if_empty(db, storyline, target)
    pin(db, members)
    return target


def rename(db: sqlite3.Connection, group_id: str, title: str) -> Key:
    """An empty title brings the automatic one back."""
    key = resolve(db, group_id, "es")
    membership.set_name(db, key, name_of(title))
    return key


def name_of(title: str) -> str | None:
    return " ".join(without_surrogates(title).replace("\0", "").split()) or None


def _detach_copies(db: sqlite3.Connection, members: Sequence[Key]) -> None:
    """A reprint that a user parts from its original was no reprint."""
    named = set(map(str, members))
    for member in members:
        if member.kind == "a" and articles.get(db, member.number).copy_of not in {None, *named}:
            reprints.detach(db, member.number)


def _place(db: sqlite3.Connection, members: Sequence[Key], group: Key) -> None:
    place = membership.place_articles if group.kind == "e" else membership.place_events
    place(db, [Placement(member.number, group.number) for member in members])


def _redirect_if_empty(db: sqlite3.Connection, group: Key, heir: Key) -> None:
    """Its id leads to where its members went. Its name does not: that is another group."""
    if membership.exists(db, group) and not membership.sizes(db, group):
        membership.set_name(db, group, None)
        membership.redirect(db, group.table, group.number, heir.number)


def _pin_with_members(db: sqlite3.Connection, group: Key) -> None:
    pin(db, [group, *(Key(_MEMBER_KIND[group.kind], each) for each in membership.sizes(db, group))])
