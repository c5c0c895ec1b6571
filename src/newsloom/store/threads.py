"""Read and write the threads of large storylines."""

import sqlite3
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import orjson

from newsloom.models import Elements
from newsloom.store.articles import dump_json, load_elements


class ThreadRow(NamedTuple):
    number: int | None
    """None for one that is not stored yet."""
    title: str | None
    events: list[int]
    stamp: int
    sources: int = 0
    elements: Elements = Elements()


def of_storyline(db: sqlite3.Connection, storyline: int) -> list[ThreadRow]:
    """In order of time. Until it is divided again, those of storylines merged into it count."""
    rows = db.execute(
        "SELECT id, title, events, stamp, sources, elements FROM threads WHERE storyline IN"
        " (SELECT ?1 UNION SELECT old FROM redirects WHERE kind = 's' AND new = ?1)"
        " ORDER BY place, id",
        (storyline,),
    )
    return [
        ThreadRow(number, title, orjson.loads(events), stamp, sources, load_elements(named or "{}"))
        for number, title, events, stamp, sources, named in rows
    ]


def storyline_of(db: sqlite3.Connection, thread: int) -> int:
    return int(db.execute("SELECT storyline FROM threads WHERE id = ?", (thread,)).fetchone()[0])


def stale_storylines(db: sqlite3.Connection, fewest_events: int) -> list[int]:
    """The stale ones that have threads, or enough events to."""
    rows = db.execute(
        "SELECT id FROM storylines AS s WHERE stale AND (id IN (SELECT storyline FROM threads)"
        " OR (SELECT count(*) FROM events WHERE storyline = s.id) >= ?) ORDER BY id",
        (fewest_events,),
    )
    return [number for (number,) in rows]


def originals(db: sqlite3.Connection, events: Sequence[int]) -> list[int]:
    """These events' articles less the reprints, oldest first."""
    rows = db.execute(
        "SELECT id FROM articles WHERE event IN (SELECT value FROM json_each(?))"
        " AND +copy_of IS NULL ORDER BY time NULLS LAST, id",
        (dump_json(events),),
    )
    return [number for (number,) in rows]


def count_sources(db: sqlite3.Connection, events: Sequence[int]) -> int:
    query = (
        "SELECT count(DISTINCT source COLLATE NOCASE) FROM articles"
        " WHERE event IN (SELECT value FROM json_each(?))"
    )
    return int(db.execute(query, (dump_json(events),)).fetchone()[0])


def save(db: sqlite3.Connection, storyline: int, rows: Sequence[ThreadRow]) -> None:
    """Replace a storyline's threads. One that ends leads to whichever took most of its events."""
    kept = {row.number for row in rows}
    ended = [row for row in of_storyline(db, storyline) if row.number not in kept]
    saved = {}
    for place, (number, title, events, stamp, sources, elements) in enumerate(rows):
        columns = title, dump_json(events), stamp, place, sources, dump_json(elements)
        written = db.execute(
            "INSERT INTO threads VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT (id) DO UPDATE"
            " SET (storyline, title, events, stamp, place, sources, elements)"
            " = (?2, ?3, ?4, ?5, ?6, ?7, ?8)",
            (number, storyline, *columns),
        )
        saved[number or written.lastrowid or 0] = set(events)
    for row in ended:
        _end(db, row, saved)


def _end(db: sqlite3.Connection, row: ThreadRow, others: Mapping[int, set[int]]) -> None:
    db.execute("DELETE FROM threads WHERE id = ?", (row.number,))
    shared = {number: len(events.intersection(row.events)) for number, events in others.items()}
    if any(shared.values()):
        names = {"gone": row.number, "heir": max(shared, key=shared.__getitem__)}
        db.execute("UPDATE redirects SET new = :heir WHERE kind = 't' AND new = :gone", names)
        db.execute("INSERT INTO redirects VALUES ('t', :gone, :heir)", names)


def drop_orphans(db: sqlite3.Connection) -> None:
    db.execute("DELETE FROM threads WHERE storyline NOT IN (SELECT id FROM storylines)")


def restore(db: sqlite3.Connection, change: int) -> None:
    """Put back the storylines' titles and threads as they stood before a change."""
    for statement in (
        "UPDATE storylines SET stale = 1, title = was.title FROM undo_titles AS was"
        " WHERE change = ?1 AND storyline = id",
        "UPDATE storylines SET stale = 1 WHERE id IN (SELECT coalesce(was.storyline, now.storyline)"
        " FROM undo_threads AS was LEFT JOIN threads AS now USING (id) WHERE change = ?1)",
        "DELETE FROM threads WHERE id IN (SELECT id FROM undo_threads WHERE change = ?1)",
        "INSERT INTO threads (id, storyline, title, events, stamp)"
        " SELECT id, storyline, title, events, stamp FROM undo_threads"
        " WHERE change = ?1 AND storyline IS NOT NULL",
        # A refresh may have ended one of them since.
        "DELETE FROM redirects WHERE kind = 't' AND old IN"
        " (SELECT id FROM undo_threads WHERE change = ?1 AND storyline IS NOT NULL)",
    ):
        db.execute(statement, (change,))
