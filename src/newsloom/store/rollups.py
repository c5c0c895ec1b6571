"""Read the members of stale groups, and write what was worked out from them."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from typing import Any

from newsloom.models import Article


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


def forget_titles(db: sqlite3.Connection) -> None:
    """Have the storylines that lost articles titled anew, as if those had never been there."""
    touch_storylines(db)
    db.execute("UPDATE storylines SET title = NULL WHERE stale")
    stale = "SELECT id FROM storylines WHERE stale"
    db.execute(f"UPDATE threads SET title = NULL WHERE storyline IN ({stale})")


def member_rows(db: sqlite3.Connection, events: Sequence[int]) -> list[Any]:
    """By event and date: event, original, elements, and then an `Article`'s first fields."""
    return db.execute(
        "SELECT a.event, a.copy_of, c.elements, substr(c.text, 1, 400), a.title, a.date,"
        " a.source, a.url, a.lang FROM articles AS a CROSS JOIN contents AS c"
        " ON c.article = a.id WHERE a.event IN (SELECT value FROM json_each(?))"
        " ORDER BY a.event, a.time NULLS LAST, a.id",
        (json.dumps(events),),
    ).fetchall()


def originals(db: sqlite3.Connection, storyline: int) -> list[int]:
    """A storyline's articles less the reprints, oldest first."""
    rows = db.execute(
        "SELECT a.id FROM events AS e CROSS JOIN articles AS a ON a.event = e.id"
        " WHERE e.storyline = ? AND +a.copy_of IS NULL ORDER BY a.time NULLS LAST, a.id",
        (storyline,),
    )
    return [number for (number,) in rows]


def by_time(db: sqlite3.Connection, numbers: Sequence[int]) -> list[int]:
    """These articles, oldest first."""
    rows = db.execute(
        "SELECT id FROM articles WHERE id IN (SELECT value FROM json_each(?))"
        " ORDER BY time NULLS LAST, id",
        (json.dumps(numbers),),
    )
    return [number for (number,) in rows]


def openings(db: sqlite3.Connection, numbers: Sequence[int], chars: int) -> list[Article]:
    """In the order given, with so many characters of their text."""
    if not numbers:
        return []
    rows = db.execute(
        "SELECT substr(c.text, 1, ?), a.title, a.date, a.source, a.url, a.lang"
        " FROM json_each(?) AS listed CROSS JOIN articles AS a ON a.id = listed.value"
        " CROSS JOIN contents AS c ON c.article = a.id ORDER BY listed.key",
        (chars, json.dumps(numbers)),
    )
    return [Article(*row) for row in rows]


def automatic_title(db: sqlite3.Connection, storyline: int) -> str | None:
    (title,) = db.execute("SELECT title FROM storylines WHERE id = ?", (storyline,)).fetchone()
    return str(title) if title else None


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
