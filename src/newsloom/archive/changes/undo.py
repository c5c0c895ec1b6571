"""Take back a user's last change, and keep what feeds have brought since."""

import sqlite3
from collections.abc import Callable, Sequence

from newsloom.archive.changes.history import description, find
from newsloom.archive.changes.removal import mend_reprints
from newsloom.archive.importing.keys import keys_of
from newsloom.archive.names import aliasing
from newsloom.errors import InputError, StaleError
from newsloom.models import Change
from newsloom.store import articles, history, intake, membership, threads
from newsloom.store import undo as journal
from newsloom.store.history import Entry
from newsloom.store.ids import Key
from newsloom.store.membership import group_of


def undo(db: sqlite3.Connection, change: Change | str | None) -> int:
    """Returns the number of the change that was taken back."""
    entry = history.last_by_user(db) if change is None else find(db, change)
    if entry is None:
        raise InputError("there is nothing to undo")
    _refuse_unless_next(db, entry)
    before = journal.point(db, entry.id)
    intake.delete(db, journal.added_articles(db, before), keep_fingerprints=False)
    _restore_versions(db, before)
    aliasing.forget(db, lambda alias: alias.change == entry.id)
    later_articles, later_events = (
        journal.later_articles(db, before),
        journal.later_events(db, before),
    )
    journal.restore_groups(db, before)
    threads.restore(db, entry.id)
    mend_reprints(db)
    _follow(db, "a", later_articles, lambda article: group_of(db, article))
    _follow(db, "e", later_events, lambda article: group_of(db, group_of(db, article)))
    if entry.kind == "import":
        journal.restore_linker(db, before)
    history.drop_journal(db, entry.id)
    history.describe(db, entry.id, undone=True)
    return entry.id


def _refuse_unless_next(db: sqlite3.Connection, entry: Entry) -> None:
    last = history.next_to_undo(db)
    if entry.id == last:
        return
    if entry.kind == "refresh":
        raise InputError(f"c{entry.id} was a refresh: what feeds bring is not undone")
    if entry.kind == "remove":
        earlier = history.entry(db, last) if last and last < entry.id else None
        way = earlier and f"; to take back c{last} ({description(earlier)}), name it: undo c{last}"
        raise InputError(f"c{entry.id} was a removal, which cannot be undone{way or ''}")
    if entry.undone:
        raise StaleError(f"c{entry.id} has already been undone")
    if history.in_reach(db, entry.id):
        raise StaleError(f"c{entry.id} is no longer the last change: c{last} must be undone first")
    raise StaleError(f"c{entry.id} is too far back: undo reaches {history.REACH} changes")


def _restore_versions(db: sqlite3.Connection, before: journal.Point) -> None:
    for number, former, arrival in journal.former_versions(db, before):
        if articles.get(db, number).revision == former.revision:
            intake.mend(db, number, former, keys_of(former))
        else:
            from newsloom.archive.importing.analysis import analyse

            (analysis,) = analyse([former])
            intake.revert(db, number, former, analysis, keys_of(former), arrival=arrival)
    journal.drop_new_versions(db, before)


def _follow(
    db: sqlite3.Connection,
    kind: str,
    links: Sequence[tuple[int, int]],
    home_of: Callable[[Key], Key],
) -> None:
    """What came later goes where the article that it was linked to has gone."""
    followers: dict[Key, list[tuple[Key, Key]]] = {}
    pairs = [(Key(kind, member), Key("a", closest)) for member, closest in links]
    for member, closest in pairs:
        leader = closest if kind == "a" else group_of(db, closest)
        followers.setdefault(leader, []).append((member, closest))
    moved: set[Key] = set()
    while pairs:
        member, closest = pairs.pop()
        home = home_of(closest)
        if member not in moved and group_of(db, member) != home:
            membership.transfer(db, member, home)
            moved.add(member)
            pairs += followers.get(member, ())
