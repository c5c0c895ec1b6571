"""A user's corrections. What they touch is pinned, so that no later import undoes them."""

import sqlite3
from collections.abc import Sequence
from typing import Any

from newsloom.errors import InputError
from newsloom.store import articles, intake, membership
from newsloom.store.ids import Key, number_of, resolve
from newsloom.store.membership import Placement
from newsloom.store.selection import Selection

_MEMBER_KIND = {"e": "a", "s": "e"}
_MEMBERS = {
    "e": "SELECT id, 1 FROM articles WHERE event = ? AND copy_of IS NULL",
    "s": "SELECT id, articles FROM events WHERE storyline = ?",
}
_GROUP_OF = {
    "a": "SELECT event FROM articles WHERE id = ?",
    "e": "SELECT storyline FROM events WHERE id = ?",
}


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
        if _group_of(db, member) != group:
            raise InputError(f"{member} is not in {group}")
    _detach_copies(db, named)
    sizes = dict(db.execute(_MEMBERS[group.kind], (group.number,)))
    part = {member.number for member in named}
    rest = sizes.keys() - part
    if not part or not rest:
        raise InputError(f"name some of the members of {group} to split off, but not all")
    named_leave = sum(map(sizes.__getitem__, part)) <= sum(map(sizes.__getitem__, rest))
    new = Key(group.kind, membership.last_id(db, group.table) + 1)
    _place(db, [Key(named[0].kind, each) for each in (part if named_leave else rest)], new)
    if group.kind == "e":
        _place(db, [new], _group_of(db, group))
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
        left = {_group_of(db, member) for member in loose}
        _place(db, loose, home)
        if home != target:
            _place(db, [home], target)
            _pin(db, [home])
        for event in sorted(left - {home, *events}):
            storyline = _group_of(db, event)
            _redirect_if_empty(db, event, home)
            _redirect_if_empty(db, storyline, _group_of(db, home))
    if events:
        left = {_group_of(db, event) for event in events}
        _place(db, events, target)
        for storyline in sorted(left):
            _redirect_if_empty(db, storyline, target)
    _pin(db, members)
    return target


def rename(db: sqlite3.Connection, group_id: str, title: str) -> Key:
    """An empty title brings the automatic one back."""
    key = resolve(db, group_id, "es")
    title = " ".join(title.split())
    db.execute(f"UPDATE {key.table} SET user_title = ? WHERE id = ?", (title or None, key.number))
    return key


def remove(db: sqlite3.Connection, ids: Sequence[str]) -> int:
    """Returns how many articles went. A reprint of one that went takes its place."""
    from newsloom.grouping.reprints import reprint_buckets

    doomed = {
        number_of(article.id)
        for key in [resolve(db, each) for each in ids]
        for article in articles.select(db, Selection(within=key))
        if article.id
    }
    for number in sorted(doomed, reverse=True):
        if heir := intake.delete(db, number):
            intake.fill_buckets(db, heir, reprint_buckets(articles.get(db, heir)))
    return len(doomed)


def _detach_copies(db: sqlite3.Connection, members: Sequence[Key]) -> None:
    """A reprint that a user parts from its original was no reprint."""
    named = set(map(str, members))
    for member in members:
        if member.kind == "a" and articles.get(db, member.number).copy_of not in {None, *named}:
            intake.detach_copy(db, member.number)


def _group_of(db: sqlite3.Connection, member: Key) -> Key:
    row: Any = db.execute(_GROUP_OF[member.kind], (member.number,)).fetchone()
    return Key("e" if member.kind == "a" else "s", row[0])


def _place(db: sqlite3.Connection, members: Sequence[Key], group: Key) -> None:
    place = membership.place_articles if group.kind == "e" else membership.place_events
    place(db, [Placement(member.number, group.number) for member in members])


def _redirect_if_empty(db: sqlite3.Connection, group: Key, heir: Key) -> None:
    if not db.execute(_MEMBERS[group.kind], (group.number,)).fetchone():
        membership.redirect(db, group.table, group.number, heir.number)


def _pin(db: sqlite3.Connection, keys: Sequence[Key]) -> None:
    for key in keys:
        db.execute(f"UPDATE {key.table} SET pinned = 1 WHERE id = ?", (key.number,))


def _pin_with_members(db: sqlite3.Connection, group: Key) -> None:
    rows = db.execute(_MEMBERS[group.kind], (group.number,)).fetchall()
    _pin(db, [group, *(Key(_MEMBER_KIND[group.kind], number) for number, _ in rows)])
