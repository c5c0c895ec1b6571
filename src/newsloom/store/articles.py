"""Read articles."""

import sqlite3
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import orjson

from newsloom.errors import NotFoundError
from newsloom.models import Article, Elements
from newsloom.store.ids import Key
from newsloom.store.selection import Selection

_SELECT = """
    SELECT c.text, a.title, a.date, a.source, a.url, a.lang, a.external_id,
           c.extra, a.id, a.revision, a.event, e.storyline, a.copy_of, a.guid
    FROM articles AS a CROSS JOIN contents AS c ON c.article = a.id
    LEFT JOIN events AS e ON e.id = a.event
"""
_NEWEST_FIRST = "a.day DESC, a.time DESC, a.id DESC"
_OLDEST_FIRST = "a.time NULLS LAST, a.id"


def select(
    db: sqlite3.Connection,
    selection: Selection,
    *,
    newest_first: bool = False,
    limit: int | None = None,
    offset: int = 0,
) -> Iterator[Article]:
    where, parameters = selection.where()
    order = _NEWEST_FIRST if newest_first else _OLDEST_FIRST
    # Sorting ids alone keeps the texts out of the sorter.
    ids = db.execute(
        f"SELECT a.id FROM articles AS a WHERE {where} ORDER BY {order} LIMIT ? OFFSET ?",
        (*parameters, -1 if limit is None else limit, offset),
    )
    return (get(db, number) for (number,) in ids)


def count(db: sqlite3.Connection, selection: Selection) -> int:
    if selection == Selection(copies=False):  # Two indexes answer this, without reading a row.
        reprints = "SELECT count(*) FROM articles WHERE copy_of IS NOT NULL"
        return int(
            db.execute(f"SELECT (SELECT count(*) FROM articles) - ({reprints})").fetchone()[0]
        )
    where, parameters = selection.where()
    query = f"SELECT count(*) FROM articles AS a WHERE {where}"
    return int(db.execute(query, parameters).fetchone()[0])


def count_by(db: sqlite3.Connection, column: str, selection: Selection) -> dict[Any, int]:
    """Articles for each `day`, `source` or `lang`, in that column's order. None is left out."""
    where, parameters = selection.where()
    query = f"SELECT a.{column}, count(*) FROM articles AS a WHERE {where} GROUP BY 1 ORDER BY 1"
    return {value: total for value, total in db.execute(query, parameters) if value is not None}


def get(db: sqlite3.Connection, number: int) -> Article:
    row = db.execute(f"{_SELECT} WHERE a.id = ?", (number,)).fetchone()
    text, title, date, source, url, lang, external_id, extra, _, revision, *groups, guid = row
    event, storyline, original = (
        f"{kind}{group}" if group else None for kind, group in zip("esa", groups, strict=True)
    )
    return Article(
        *(text, title, date, source, url, lang, external_id, orjson.loads(extra)),
        *(f"a{number}", revision, event, storyline, original, guid),
    )


def get_revision(db: sqlite3.Connection, number: int, revision: int) -> Article:
    current = get(db, number)
    if revision == current.revision:
        return current
    row = db.execute(
        "SELECT date, title, text FROM revisions WHERE article = ? AND revision = ?",
        (number, min(max(revision, 0), 2**62)),
    ).fetchone()
    if not row:
        raise NotFoundError(f"{Key('a', number)} has no revision {revision}")
    return replace(current, date=row[0], title=row[1], text=row[2], revision=revision)


def revision_seen(db: sqlite3.Connection, number: int, arrival: int) -> Article | None:
    """A since revised article as it stood after the given import, if it was there by then."""
    (revision,) = db.execute(
        "SELECT max(revision) FROM revisions WHERE article = ? AND arrival <= ?", (number, arrival)
    ).fetchone()
    return get_revision(db, number, revision) if revision else None


def elements_of(db: sqlite3.Connection, number: int) -> Elements:
    query = "SELECT elements FROM contents WHERE article = ?"
    return load_elements(db.execute(query, (number,)).fetchone()[0])


def load_elements(stored: str) -> Elements:
    return Elements(**{kind: tuple(names) for kind, names in orjson.loads(stored).items()})


def dump_json(value: object) -> str:
    return orjson.dumps(value, str).decode()


def newest_day(db: sqlite3.Connection, not_after: str) -> str | None:
    (day,) = db.execute("SELECT max(day) FROM articles WHERE day <= ?", (not_after,)).fetchone()
    return str(day) if day else None
