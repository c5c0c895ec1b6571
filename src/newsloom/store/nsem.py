"""What NSEM keeps between imports, and the groups that it may extend."""

import json
import sqlite3
from collections.abc import Iterable, Mapping, Sequence

WordRow = tuple[str, int, bytes | None]
"""A word, how many articles have it, and its vectors."""


def read_arrays(db: sqlite3.Connection) -> dict[str, bytes]:
    return dict(db.execute("SELECT name, data FROM nsem_arrays"))


def save_arrays(db: sqlite3.Connection, arrays: Mapping[str, bytes]) -> None:
    db.executemany("INSERT OR REPLACE INTO nsem_arrays VALUES (?, ?)", arrays.items())


def read_words(db: sqlite3.Connection, words: Sequence[str]) -> list[WordRow]:
    query = "SELECT * FROM nsem_words WHERE word IN (SELECT value FROM json_each(?))"
    return db.execute(query, (json.dumps(words),)).fetchall()


def save_words(db: sqlite3.Connection, rows: Iterable[WordRow]) -> None:
    db.executemany(
        "INSERT INTO nsem_words VALUES (?, ?, ?)"
        " ON CONFLICT (word) DO UPDATE"
        " SET articles = excluded.articles, vectors = excluded.vectors",
        rows,
    )


def unlinked_by_day(db: sqlite3.Connection) -> list[tuple[int, str | None]]:
    """Each new original and its day. Oldest first, and the undated last."""
    return db.execute(
        "SELECT id, day FROM articles INDEXED BY articles_by_event"
        " WHERE event IS NULL AND copy_of IS NULL ORDER BY day NULLS LAST, time, id"
    ).fetchall()


def linked_articles(db: sqlite3.Connection) -> list[int]:
    query = "SELECT id FROM articles WHERE event IS NOT NULL AND copy_of IS NULL ORDER BY id"
    return [article for (article,) in db.execute(query)]


def current_storyline(db: sqlite3.Connection, storyline: int) -> int | None:
    """Where the id leads after any merge; None if that storyline was removed."""
    row = db.execute(
        "SELECT id FROM storylines"
        " WHERE id = coalesce((SELECT new FROM redirects WHERE kind = 's' AND old = :id), :id)",
        {"id": storyline},
    ).fetchone()
    return int(row[0]) if row else None


def events_in_period(db: sqlite3.Connection, days: tuple[str, str] | None) -> dict[int, int]:
    """For each storyline, its oldest event with an original from these days, or an undated one."""
    return dict(
        db.execute(
            "SELECT storyline, min(event) FROM articles CROSS JOIN events ON events.id = event"
            f" WHERE copy_of IS NULL AND day {'BETWEEN ? AND ?' if days else 'IS NULL'} GROUP BY 1",
            days or (),
        )
    )
