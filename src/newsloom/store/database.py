"""Open an archive file, bring its format up to date, and run transactions on it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from newsloom.errors import ArchiveError

APPLICATION_ID = int.from_bytes(b"NwLm")
MIGRATIONS = Path(__file__).parent / "migrations"
"""One folder of SQL files for each format version, named by its number."""
PAGE_BYTES = 16_384
"""An article fills most of SQLite's default page, and what is left of each is wasted."""

_WAIT_FOR_WRITER_SECONDS = 600


def connect(path: Path, *, create: bool) -> sqlite3.Connection:
    if not create and not path.exists():
        raise ArchiveError(f"no archive at {path}: make one with `newsloom add FILE`")
    with plain_errors(path):
        db = sqlite3.connect(
            path, timeout=_WAIT_FOR_WRITER_SECONDS, isolation_level=None, check_same_thread=False
        )
        try:
            if _checked_version(db, path, create=create) < format_version():
                db.execute(f"PRAGMA page_size = {PAGE_BYTES}")  # Only a new file takes it.
                db.execute("PRAGMA journal_mode = WAL")
                _migrate(db)
            db.execute("PRAGMA cache_size = -131072")
        except BaseException:
            db.close()
            raise
    return db


def format_version() -> int:
    return max(int(folder.name) for folder in MIGRATIONS.iterdir() if folder.name.isdigit())


@contextmanager
def transaction(db: sqlite3.Connection, *, write: bool = True) -> Iterator[None]:
    """All or nothing when writing; one consistent view when reading. It may be nested."""
    if db.in_transaction:
        yield
        return
    db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
    with db:
        yield


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    """Report a full disk, a locked or a damaged file as an `ArchiveError`."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if type(error) not in (sqlite3.DatabaseError, sqlite3.OperationalError):
            raise
        if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
            raise _foreign(path) from error
        raise ArchiveError(f"{path}: {error}") from error


def back_up(db: sqlite3.Connection, destination: Path) -> None:
    """Write a consistent copy, even while another process is writing."""
    if destination.exists():
        raise ArchiveError(f"{destination} already exists: name a new file for the backup")
    partial = destination.with_name(destination.name + ".partial")
    try:
        with plain_errors(destination), closing(sqlite3.connect(partial)) as copy:
            db.backup(copy)
        partial.rename(destination)
    finally:
        partial.unlink(missing_ok=True)


def _foreign(path: Path) -> ArchiveError:
    return ArchiveError(f"{path} is not a Newsloom archive; it was left untouched")


def _checked_version(db: sqlite3.Connection, path: Path, *, create: bool) -> int:
    owner, version, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_schema)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if owner != APPLICATION_ID and (owner or tables or not create):
        raise _foreign(path)
    if version > format_version():
        raise ArchiveError(
            f"{path} was written by a newer Newsloom (format {version}): upgrade to open it"
        )
    return int(version)


def _migrate(db: sqlite3.Connection) -> None:
    with transaction(db):
        # Read again under the lock: another process may have migrated it meanwhile.
        (current,) = db.execute("PRAGMA user_version").fetchone()
        db.execute("CREATE TEMP TABLE rebuild (what TEXT PRIMARY KEY)")
        for version in range(current + 1, format_version() + 1):
            for script in sorted((MIGRATIONS / str(version)).glob("*.sql")):
                for statement in _statements(script.read_text("utf-8")):
                    db.execute(statement)
            db.execute(f"PRAGMA user_version = {version}")
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")


def _statements(script: str) -> Iterator[str]:
    """`executescript` would commit first, so the statements run one by one."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
