"""Read the members of stale groups, and write what was worked out from them."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from typing import Any


def stale_events(db: sqlite3.Connection) -> list[int]:
    return [number for (number,) in db.execute("SELECT id FROM events WHERE stale")]


def stale_storylines(db: sqlite3.Connection) -> list[int]:
    return [number for (number,) in db.execute("SELECT id FROM storylines WHERE stale")]


def touch_storylines(db: sqlite3.Connection) -> None:
    """A storyline is stale when one of its events is."""
    db.execute(
        "UPDATE storylines SET stale = 1 WHERE id IN (SELECT storyline FROM events WHERE stale)"
    )


def touch_all(db: sqlite3.Connection) -> None:
    db.execute("UPDATE events SET stale = 1")


def member_rows(db: sqlite3.Connection, events: Sequence[int]) -> list[Any]:
    """By event and date: event, original, elements, and then an `Article`'s first fields."""
    return db.execute(
        "SELECT a.event, a.copy_of, c.elements, substr(c.text, 1, 400), a.title, a.date,"
        " a.source, a.url, a.lang FROM articles AS a CROSS JOIN contents AS c"
        " ON c.article = a.id WHERE a.event IN (SELECT value FROM json_each(?))"
        " ORDER BY a.event, a.time NULLS LAST, a.id",
        (json.dumps(events),),
    ).fetchall()


def count_sources(db: sqlite3.Connection, storyline: int) -> int:
    query = (
        "SELECT count(DISTINCT source COLLATE NOCASE)"
        " FROM events JOIN articles ON event = events.id WHERE storyline = ?"
    )
    return int(db.execute(query, (storyline,)).fetchone()[0])


def save_events(db: sqlite3.Connection, rows: Iterable[Sequence[object]]) -> None:
    """A stale event that gets no row has no members left, and is dropped."""
    db.executemany(
        "UPDATE events SET stale = 0, title = ?, first_day = ?, last_day = ?, articles = ?,"
        " copies = ?, sources = ?, lang = ?, elements = ? WHERE id = ?",
        rows,
    )
    db.execute("DELETE FROM events WHERE stale")


def save_storylines(db: sqlite3.Connection, rows: Iterable[Sequence[object]]) -> None:
    db.executemany(
        "UPDATE storylines SET stale = 0, title = ?, first_day = ?, last_day = ?, resumed_day = ?,"
        " events = ?, articles = ?, sources = ?, lang = ?, rank = ?, elements = ? WHERE id = ?",
        rows,
    )
    db.execute("DELETE FROM storylines WHERE stale")
