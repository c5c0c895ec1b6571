"""Answers that a page needs for many groups at once, each from one pass over the articles."""

import sqlite3
from collections.abc import Sequence

from newsloom.store.articles import dump_json
from newsloom.store.ids import Key
from newsloom.store.selection import Selection

_WITH_EVENTS = "articles AS a CROSS JOIN events AS e ON e.id = a.event"


def totals(db: sqlite3.Connection, selection: Selection) -> dict[str, int]:
    where, parameters = selection.where()
    counts = db.execute(
        "SELECT count(DISTINCT e.storyline), count(DISTINCT e.id), count(*)"
        f" FROM {_WITH_EVENTS} WHERE {where}",
        parameters,
    ).fetchone()
    return dict(zip(("storylines", "events", "articles"), counts, strict=True))


def matching_events(
    db: sqlite3.Connection, selection: Selection, storylines: Sequence[int]
) -> set[int]:
    """Those events of the storylines that have a selected article."""
    where, parameters = selection.where()
    rows = db.execute(
        f"SELECT DISTINCT e.id FROM {_WITH_EVENTS} WHERE {where}"
        " AND e.storyline IN (SELECT value FROM json_each(?))",
        (*parameters, dump_json(storylines)),
    )
    return {number for (number,) in rows}


def membership(db: sqlite3.Connection, group: Key) -> list[tuple[int | None, ...]]:
    """Each article's id, revision, event and original."""
    where, parameters = Selection(within=group).where()
    query = f"SELECT id, revision, event, copy_of FROM articles AS a WHERE {where} ORDER BY id"
    return db.execute(query, parameters).fetchall()
