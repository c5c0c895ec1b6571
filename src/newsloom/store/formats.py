"""The file's formats, and the SQL that takes an archive from each to the next."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path

import orjson

APPLICATION_ID = int.from_bytes(b"NwLm")
MIGRATIONS = Path(__file__).parent / "migrations"
"""One folder of SQL files for each format version, named by its number."""


def format_version() -> int:
    return max(int(folder.name) for folder in MIGRATIONS.iterdir() if folder.name.isdigit())


def migrate(db: sqlite3.Connection) -> set[str]:
    """Run the missing formats' SQL. Returns what they ask to be worked out again from the text.

    A script asks with `INSERT OR IGNORE INTO rebuild VALUES ('search')`.
    """
    # Read under the caller's lock: another process may have migrated it meanwhile.
    (current,) = db.execute("PRAGMA user_version").fetchone()
    db.create_function("with_queries_upgraded", -1, _with_queries_upgraded)
    db.execute("CREATE TEMP TABLE rebuild (what TEXT PRIMARY KEY)")
    for version in range(current + 1, format_version() + 1):
        for script in sorted((MIGRATIONS / str(version)).glob("*.sql")):
            for statement in _statements(script.read_text("utf-8")):
                db.execute(statement)
        db.execute(f"PRAGMA user_version = {version}")
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    wanted = {what for (what,) in db.execute("SELECT what FROM rebuild")}
    db.execute("DROP TABLE rebuild")
    return wanted


def _with_queries_upgraded(stored: str, order: str | None = None) -> str:
    """A saved filter of format 2. The key of a reader's place has its queries "sorted"."""
    from newsloom.text.search.older_queries import upgraded

    queries, *others = orjson.loads(stored)
    reworded = [upgraded(query) for query in queries]
    return orjson.dumps([sorted(reworded) if order else reworded, *others]).decode()


def _statements(script: str) -> Iterator[str]:
    """`executescript` would commit first, so the statements run one by one."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
