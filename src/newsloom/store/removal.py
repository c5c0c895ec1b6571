"""Keep removed articles out, and clear the file of every trace of them."""

import json
import sqlite3
from collections.abc import Callable, Collection, Iterable

from newsloom.store.search import any_phrase

_WAIT_FOR_READERS_MS = 5000


def remember(db: sqlite3.Connection, number: int, marks: Iterable[tuple[int, str | None]]) -> None:
    """Each mark comes with the date near which it holds, or None if it always does."""
    rows = [(mark, number, date) for mark, date in marks]
    db.executemany("INSERT OR IGNORE INTO removed_marks VALUES (?, ?, ?)", rows)


def any_marks(db: sqlite3.Connection) -> bool:
    return db.execute("SELECT 1 FROM removed_marks").fetchone() is not None


def marked(db: sqlite3.Connection, marks: Collection[int]) -> list[tuple[int, str | None]]:
    """The removed articles that left one of these marks, each with the mark's date."""
    query = "SELECT article, date FROM removed_marks WHERE mark IN (SELECT value FROM json_each(?))"
    return db.execute(query, (json.dumps(list(marks)),)).fetchall()


def is_indexed(db: sqlite3.Connection, word: str) -> bool:
    """Whether any article has this word."""
    query = "SELECT rowid FROM search WHERE search MATCH ? LIMIT 1"
    return db.execute(query, (any_phrase([word]),)).fetchone() is not None


def blank_names(db: sqlite3.Connection, is_trace: Callable[[str], bool]) -> None:
    """Forget the former names and the file names that would give an article away."""
    for table, column in (
        ("changes", "label"),
        ("undo_events", "user_title"),
        ("undo_storylines", "user_title"),
    ):
        names = db.execute(f"SELECT DISTINCT {column} FROM {table} WHERE {column} IS NOT NULL")
        db.execute(
            f"UPDATE {table} SET {column} = ? WHERE {column} IN (SELECT value FROM json_each(?))",
            (
                "…" if table == "changes" else None,
                json.dumps([name for (name,) in names.fetchall() if is_trace(name)]),
            ),
        )
    db.execute("DELETE FROM skips")  # A skipped row's place may be its headline or its link.


def drop_nsem_words(db: sqlite3.Connection, is_trace: Callable[[str], object]) -> None:
    words = [row for row in db.execute("SELECT word FROM nsem_words") if is_trace(row[0])]
    db.executemany("DELETE FROM nsem_words WHERE word = ?", words)


def blank_names_of_lost_groups(db: sqlite3.Connection, lost: Iterable[str]) -> None:
    """Forget what the groups that went with their articles, and those merged in, were called."""
    for group in lost:
        kind, number = group[0], int(group[1:])
        merged = db.execute("SELECT old FROM redirects WHERE kind = ? AND new = ?", (kind, number))
        table = "undo_events" if kind == "e" else "undo_storylines"
        for each in (number, *(old for (old,) in merged.fetchall())):
            db.execute(f"UPDATE {table} SET user_title = NULL WHERE id = ?", (each,))
            db.execute(
                "UPDATE changes SET label = '…' WHERE target = ? AND label IS NOT NULL",
                (f"{kind}{each}",),
            )


def purge_index(db: sqlite3.Connection) -> None:
    """The search index keeps a deleted article's words until its segments are merged."""
    db.execute("INSERT INTO search (search) VALUES ('optimize')")
    db.execute("UPDATE archive SET to_wipe = 1")


def needs_wipe(db: sqlite3.Connection) -> bool:
    return bool(db.execute("SELECT to_wipe FROM archive").fetchone()[0])


def wipe(db: sqlite3.Connection) -> bool:
    """Rewrite the file and empty its log: freed pages keep their bytes. Returns whether it is done.

    It cannot be while a reader still looks at the old pages; the flag stays for another try.
    """
    if not needs_wipe(db):
        return True
    (wait,) = db.execute("PRAGMA busy_timeout").fetchone()
    db.execute(f"PRAGMA busy_timeout = {min(wait, _WAIT_FOR_READERS_MS)}")
    try:
        db.execute("VACUUM")
        (held, *_) = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if not held:
            db.execute("UPDATE archive SET to_wipe = 0")
    finally:
        db.execute(f"PRAGMA busy_timeout = {wait}")
    return not held
