"""Which articles are reprints of which."""

import sqlite3

from newsloom.store.membership import touch_event


def copies_of(db: sqlite3.Connection, number: int) -> list[int]:
    rows = db.execute("SELECT id FROM articles WHERE copy_of = ? ORDER BY id", (number,))
    return [copy for (copy,) in rows]


def attach(db: sqlite3.Connection, number: int, original: int) -> None:
    """Make an article, and its own reprints, reprints of another, in that one's event."""
    touch_event(db, number)
    db.execute(
        "UPDATE articles SET copy_of = ?2, event = (SELECT event FROM articles WHERE id = ?2)"
        " WHERE id = ?1 OR copy_of = ?1",
        (number, original),
    )
    touch_event(db, number)


def detach(db: sqlite3.Connection, number: int) -> None:
    """Make a reprint an article in its own right, in the event where it is."""
    db.execute("UPDATE articles SET copy_of = NULL WHERE id = ?", (number,))
    touch_event(db, number)


def promote_heir(db: sqlite3.Connection, number: int) -> int | None:
    """Make an article's first reprint the original of the others. Returns it, if there is one."""
    (heir,) = db.execute("SELECT min(id) FROM articles WHERE copy_of = ?", (number,)).fetchone()
    if heir is None:
        return None
    db.execute("UPDATE articles SET copy_of = nullif(?, id) WHERE copy_of = ?", (heir, number))
    touch_event(db, heir)
    return int(heir)


def lost_originals(db: sqlite3.Connection) -> list[int]:
    """The deleted articles that still have reprints."""
    rows = db.execute(
        "SELECT DISTINCT copy_of FROM articles AS copy WHERE copy_of IS NOT NULL"
        " AND NOT EXISTS (SELECT 1 FROM articles WHERE id = copy.copy_of)"
    )
    return [number for (number,) in rows]


def strays(db: sqlite3.Connection) -> list[tuple[int, int]]:
    """Each reprint that is away from its original, or hangs on a reprint; and its true original."""
    return db.execute(
        "SELECT copy.id, coalesce(original.copy_of, original.id)"
        " FROM articles AS copy CROSS JOIN articles AS original ON original.id = copy.copy_of"
        " WHERE copy.copy_of IS NOT NULL"
        " AND (original.copy_of IS NOT NULL OR original.event != copy.event)"
    ).fetchall()
