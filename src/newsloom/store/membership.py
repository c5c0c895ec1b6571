"""Change who belongs where. Each change marks the groups it touches as stale."""

import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

_TOUCH_STORYLINE = (
    "UPDATE storylines SET stale = 1 WHERE id = (SELECT storyline FROM events WHERE id = :member)"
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
    rows = [placement._asdict() for placement in placements]
    db.executemany(
        "UPDATE events SET stale = 1 WHERE id = (SELECT event FROM articles WHERE id = :member)",
        rows,
    )
    db.executemany(
        "INSERT INTO events (id) VALUES (:group) ON CONFLICT DO UPDATE SET stale = 1", rows
    )
    db.executemany(
        "UPDATE articles SET event = :group, link_score = :score, link_to = :closest_article"
        " WHERE id = :member",
        rows,
    )
    db.executemany("UPDATE articles SET event = :group WHERE copy_of = :member", rows)


def place_events(db: sqlite3.Connection, placements: Iterable[Placement]) -> None:
    """Put events in storylines. A storyline id not yet in use is created."""
    rows = [placement._asdict() for placement in placements]
    db.executemany(_TOUCH_STORYLINE, rows)
    db.executemany(
        "INSERT INTO storylines (id) VALUES (:group) ON CONFLICT DO UPDATE SET stale = 1", rows
    )
    db.executemany(
        "UPDATE events SET storyline = :group, link_score = :score, link_to = :closest_article"
        " WHERE id = :member",
        rows,
    )


def merge_events(db: sqlite3.Connection, first: int, second: int) -> int:
    """The older id stays, with its storyline, and is returned; the other redirects to it."""
    kept, gone = sorted((first, second))
    rows = db.execute("SELECT storyline FROM events WHERE id IN (?, ?) ORDER BY id", (kept, gone))
    (kept_storyline,), (left_storyline,) = rows.fetchall()
    db.execute("UPDATE articles SET event = ? WHERE event = ?", (kept, gone))
    redirect(db, "events", gone, kept)
    emptied = not db.execute(
        "SELECT 1 FROM events WHERE storyline = ?", (left_storyline,)
    ).fetchone()
    if emptied and kept_storyline and left_storyline:
        merge_storylines(db, kept_storyline, left_storyline)
    return kept


def merge_storylines(db: sqlite3.Connection, first: int, second: int) -> int:
    """The older id stays and is returned; the other redirects to it."""
    kept, gone = sorted((first, second))
    db.execute("UPDATE events SET storyline = ? WHERE storyline = ?", (kept, gone))
    redirect(db, "storylines", gone, kept)
    return kept


def redirect(db: sqlite3.Connection, table: str, gone: int, kept: int) -> None:
    """Retire an emptied event or storyline, so that its id leads to another."""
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
