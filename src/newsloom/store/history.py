"""The list of imports and corrections, and the points to which they can be taken back."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from newsloom.models import Article, ChangeKind, Skip
from newsloom.store import membership

REACH = 100
"""How many of a user's changes can be undone, one after another."""
_SKIPS_KEPT = 100


class Entry(NamedTuple):
    """A row of `changes`."""

    id: int
    kind: ChangeKind
    time: str
    subjects: str
    target: str | None
    label: str | None
    tag: str | None
    added: int
    updated: int
    unchanged: int
    skipped: int
    removed: int
    undone: int


_SELECT = f"SELECT {', '.join(Entry._fields)} FROM changes"
_JOURNALS = ("places", "events", "storylines", "redirects", "versions", "revisions", "fingerprints")


def begin(db: sqlite3.Connection, kind: ChangeKind, time: str, *, undoable: bool) -> int:
    """Until `finish`, triggers keep each older row as it stood. Returns the change's number."""
    number = db.execute("INSERT INTO changes (kind, time) VALUES (?, ?)", (kind, time)).lastrowid
    assert number is not None
    if undoable:
        db.execute(
            "INSERT INTO undo_points SELECT ?, ?, ?, ?, imports,"
            " (SELECT encoder FROM grouping_choice), NULL FROM archive",
            (number, *(membership.last_id(db, t) for t in ("articles", "events", "storylines"))),
        )
        db.execute(
            "INSERT INTO undo_link_index SELECT ?, (SELECT coalesce(max(id), 0) FROM link_records),"
            " (SELECT coalesce(max(id), 0) FROM link_term_counts)",
            (number,),
        )
    return number


def describe(db: sqlite3.Connection, number: int, **columns: str | int | None) -> None:
    """Set some of an entry's fields."""
    settings = ", ".join(f"{column} = :{column}" for column in columns)
    db.execute(f"UPDATE changes SET {settings} WHERE id = :id", {**columns, "id": number})


def finish(db: sqlite3.Connection, number: int) -> None:
    """Stop recording, and let go of the changes that are now out of reach."""
    # A group that members left may be gone by the time that they return to it.
    db.execute(
        "INSERT OR IGNORE INTO undo_events"
        " SELECT ?1, id, storyline, link_score, link_to, pinned, user_title FROM events"
        " WHERE id IN (SELECT event FROM undo_places WHERE change = ?1)",
        (number,),
    )
    db.execute(
        "INSERT OR IGNORE INTO undo_storylines SELECT ?1, id, pinned, user_title FROM storylines"
        " WHERE id IN (SELECT storyline FROM undo_events WHERE change = ?1)",
        (number,),
    )
    db.execute(
        "UPDATE undo_points SET last_added = ? WHERE change = ?",
        (membership.last_id(db, "articles"), number),
    )
    query = "SELECT change FROM undo_points ORDER BY change DESC LIMIT -1 OFFSET ?"
    for (old,) in db.execute(query, (REACH,)).fetchall():
        drop_journal(db, old)


def drop_journal(db: sqlite3.Connection, number: int) -> None:
    for journal in ("points", "link_index", *_JOURNALS):
        db.execute(f"DELETE FROM undo_{journal} WHERE change = ?", (number,))


def former_versions(db: sqlite3.Connection, article: int) -> list[Article]:
    """The text, title and date of each version that an undo could make current again."""
    rows = db.execute(
        "SELECT text, title, revisions.date FROM undo_versions JOIN revisions"
        " USING (article, revision) WHERE article = ?",
        (article,),
    )
    return [Article(*row) for row in rows]


def forget_versions(db: sqlite3.Connection, article: int) -> None:
    """No undo will bring back an earlier text of this article: a feed vouches for the current."""
    dropped = db.execute(
        "DELETE FROM undo_versions WHERE article = ?1"
        " AND revision != (SELECT revision FROM articles WHERE id = ?1)",
        (article,),
    )
    if dropped.rowcount:
        db.execute("DELETE FROM undo_revisions WHERE article = ?", (article,))


def entries(
    db: sqlite3.Connection, *, tag: str | None, limit: int | None, offset: int
) -> list[Entry]:
    """Newest first."""
    where = "true" if tag is None else "tag = :tag"
    rows = db.execute(
        f"{_SELECT} WHERE {where} ORDER BY id DESC LIMIT :limit OFFSET :offset",
        {"tag": tag, "limit": -1 if limit is None else limit, "offset": offset},
    )
    return list(map(Entry._make, rows))


def entry(db: sqlite3.Connection, number: int) -> Entry | None:
    row = db.execute(f"{_SELECT} WHERE id = ?", (number,)).fetchone()
    return Entry._make(row) if row else None


def last_by_user(db: sqlite3.Connection) -> Entry | None:
    """The newest change that is no refresh and still stands."""
    query = f"{_SELECT} WHERE kind != 'refresh' AND NOT undone ORDER BY id DESC LIMIT 1"
    row = db.execute(query).fetchone()
    return Entry._make(row) if row else None


def next_to_undo(db: sqlite3.Connection) -> int | None:
    (number,) = db.execute("SELECT max(change) FROM undo_points").fetchone()
    return int(number) if number else None


def in_reach(db: sqlite3.Connection, number: int) -> bool:
    return bool(db.execute("SELECT 1 FROM undo_points WHERE change = ?", (number,)).fetchone())


def save_skips(db: sqlite3.Connection, number: int, skips: Sequence[Skip]) -> None:
    rows = [(number, skip.where, skip.reason) for skip in skips[:_SKIPS_KEPT]]
    db.executemany("INSERT INTO skips VALUES (?, ?, ?)", rows)
    db.execute("DELETE FROM skips WHERE change <= ?", (number - REACH,))


def skips_of(db: sqlite3.Connection, number: int) -> tuple[Skip, ...]:
    rows = db.execute("SELECT place, reason FROM skips WHERE change = ? ORDER BY rowid", (number,))
    return tuple(Skip(*row) for row in rows)
