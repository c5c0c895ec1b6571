"""Change who belongs where. Each change marks the groups it touches as stale."""

import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from newsloom.store.ids import Key

_TOUCH_STORYLINE = (
    "UPDATE storylines SET stale = 1 WHERE id = (SELECT storyline FROM events WHERE id = :member)"
)
_NEW_OR_STALE = (
    "SELECT DISTINCT place FROM placements WHERE true ON CONFLICT (id) DO UPDATE SET stale = 1"
)
_OWN_PLACEMENT = (
    "(SELECT place, score, closest FROM placements WHERE member = id)"
    " WHERE id IN (SELECT member FROM placements)"
)


class Placement(NamedTuple):
    """An article in an event, or an event in a storyline, with the linker's reason."""

    member: int
    group: int
    score: float | None = None
    closest_article: int | None = None


def last_id(db: sqlite3.Connection, table: str) -> int:
    """The highest id that `articles`, `events` or `storylines` ever held. Ids are never reused."""
    row = db.execute("SELECT seq FROM sqlite_sequence WHERE name = ?", (table,)).fetchone()
    return int(row[0]) if row else 0


def place_articles(db: sqlite3.Connection, placements: Iterable[Placement]) -> None:
    """Put articles, with their reprints, in events. An event id not yet in use is created."""
    _stage(db, placements)
    db.execute(
        "UPDATE events SET stale = 1"
        " WHERE id IN (SELECT event FROM placements CROSS JOIN articles ON id = member)"
    )
    db.execute(f"INSERT INTO events (id) {_NEW_OR_STALE}")
    db.execute(f"UPDATE articles SET (event, link_score, link_to) = {_OWN_PLACEMENT}")
    db.execute(
        "UPDATE articles SET event = (SELECT place FROM placements WHERE member = copy_of)"
        " WHERE copy_of IN (SELECT member FROM placements)"
    )


def place_events(db: sqlite3.Connection, placements: Iterable[Placement]) -> None:
    """Put events in storylines. A storyline id not yet in use is created."""
    _stage(db, placements)
    db.execute(
        "UPDATE storylines SET stale = 1"
        " WHERE id IN (SELECT storyline FROM placements CROSS JOIN events ON id = member)"
    )
    db.execute(f"INSERT INTO storylines (id) {_NEW_OR_STALE}")
    db.execute(f"UPDATE events SET (storyline, link_score, link_to) = {_OWN_PLACEMENT}")


def _stage(db: sqlite3.Connection, placements: Iterable[Placement]) -> None:
    """One statement for all rows is several times faster than one each, since triggers fire."""
    rows = list(placements)
    db.execute(
        "CREATE TEMP TABLE IF NOT EXISTS placements"
        " (member INTEGER PRIMARY KEY, place, score, closest)"
    )
    db.execute("DELETE FROM placements")
    db.executemany("REPLACE INTO placements VALUES (?, ?, ?, ?)", rows)


def merge_events(db: sqlite3.Connection, first: int, second: int) -> int:
    """The older id stays, with its storyline, and is returned; the other redirects to it."""
    kept, gone = sorted((first, second))
    rows = db.execute("SELECT storyline FROM events WHERE id IN (?, ?) ORDER BY id", (kept, gone))
    (kept_storyline,), (left_storyline,) = rows.fetchall()
    db.execute("UPDATE articles SET event = ? WHERE event = ?", (kept, gone))
    redirect(db, "events", gone, kept)
    if kept_storyline and left_storyline and not sizes(db, Key("s", left_storyline)):
        if len(sizes(db, Key("s", kept_storyline))) > 1:
            # One event of many is no ground for giving them all its storyline's name.
            set_name(db, Key("s", left_storyline), None)
        merge_storylines(db, kept_storyline, left_storyline)
    return kept


def merge_storylines(db: sqlite3.Connection, first: int, second: int) -> int:
    """The older id stays and is returned; the other redirects to it."""
    kept, gone = sorted((first, second))
    db.execute("UPDATE events SET storyline = ? WHERE storyline = ?", (kept, gone))
    redirect(db, "storylines", gone, kept)
    return kept


def redirect(db: sqlite3.Connection, table: str, gone: int, kept: int) -> None:
    """Retire an emptied event or storyline, so that its id leads to another.

    The other takes its name if it has none.
    """
    names = {"kind": table[0], "gone": gone, "kept": kept}
    db.execute(
        f"UPDATE {table} AS kept SET stale = 1, pinned = max(kept.pinned, gone.pinned),"
        " user_title = coalesce(kept.user_title, gone.user_title)"
        f" FROM {table} AS gone WHERE kept.id = :kept AND gone.id = :gone",
        names,
    )
    if table == "events":
        db.execute(_TOUCH_STORYLINE, {"member": gone})
    db.execute(f"DELETE FROM {table} WHERE id = :gone", names)
    db.execute("UPDATE redirects SET new = :kept WHERE kind = :kind AND new = :gone", names)
    db.execute("INSERT INTO redirects VALUES (:kind, :gone, :kept)", names)


def touch_event(db: sqlite3.Connection, article: int) -> None:
    db.execute(
        "UPDATE events SET stale = 1 WHERE id = (SELECT event FROM articles WHERE id = ?)",
        (article,),
    )


def unlink(db: sqlite3.Connection, article: int) -> None:
    """Hand an article back to the linker. Its reprints will follow it."""
    touch_event(db, article)
    db.execute("UPDATE articles SET event = NULL, copy_of = NULL WHERE id = ?", (article,))


def transfer(db: sqlite3.Connection, member: Key, group: Key) -> None:
    """Move an article with its reprints, or an event, and keep the linker's reason for it."""
    score, closest, _ = link_of(db, member)
    place = place_articles if member.kind == "a" else place_events
    place(db, [Placement(member.number, group.number, score, closest)])


def exists(db: sqlite3.Connection, key: Key) -> bool:
    return bool(db.execute(f"SELECT 1 FROM {key.table} WHERE id = ?", (key.number,)).fetchone())


def group_of(db: sqlite3.Connection, member: Key) -> Key:
    """An article's event, or an event's storyline."""
    column = "event" if member.kind == "a" else "storyline"
    query = f"SELECT {column} FROM {member.table} WHERE id = ?"
    return Key(column[0], db.execute(query, (member.number,)).fetchone()[0])


def sizes(db: sqlite3.Connection, group: Key) -> dict[int, int]:
    """An event's originals, each counting one; or a storyline's events, with their articles."""
    query = (
        "SELECT id, 1 FROM articles WHERE event = ? AND copy_of IS NULL"
        if group.kind == "e"
        else "SELECT id, articles FROM events WHERE storyline = ?"
    )
    return dict(db.execute(query, (group.number,)))


def link_of(db: sqlite3.Connection, member: Key) -> tuple[float | None, int | None, bool]:
    """The linker's score, the closest article, and whether a user placed it."""
    query = f"SELECT link_score, link_to, pinned FROM {member.table} WHERE id = ?"
    score, closest, pinned = db.execute(query, (member.number,)).fetchone()
    return score, closest, bool(pinned)


def pin(db: sqlite3.Connection, keys: Iterable[Key]) -> None:
    for key in keys:
        db.execute(f"UPDATE {key.table} SET pinned = 1 WHERE id = ?", (key.number,))


def set_name(db: sqlite3.Connection, group: Key, name: str | None) -> None:
    query = f"UPDATE {group.table} SET user_title = ?, stale = 1 WHERE id = ?"
    db.execute(query, (name, group.number))


def named(db: sqlite3.Connection) -> list[Key]:
    """The storylines, and then the events, that a user named."""
    rows = db.execute(
        "SELECT 's', id FROM storylines WHERE user_title IS NOT NULL"
        " UNION ALL SELECT 'e', id FROM events WHERE user_title IS NOT NULL"
    )
    return list(map(Key._make, rows))


def is_free(db: sqlite3.Connection, article: int) -> bool:
    """Whether it is linked, and no user has placed it or shaped or named a group that holds it."""
    row = db.execute(
        "SELECT 1 FROM articles AS a JOIN events AS e ON e.id = a.event"
        " JOIN storylines AS s ON s.id = e.storyline WHERE a.id = ?"
        " AND NOT (a.pinned OR e.pinned OR s.pinned)"
        " AND coalesce(e.user_title, s.user_title) IS NULL"
        " AND NOT EXISTS (SELECT 1 FROM articles WHERE event = e.id AND pinned)",
        (article,),
    ).fetchone()
    return row is not None
