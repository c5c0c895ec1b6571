"""Open an archive file and run transactions on it."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from newsloom.errors import ArchiveError, LockedError
from newsloom.store import matches, packed_columns
from newsloom.store.formats import APPLICATION_ID, format_version, migrate
from newsloom.store.names import name_phrases
from newsloom.text.tagging import straddles_words

PAGE_BYTES = 16_384
"""An article fills most of SQLite's default page, and what is left of each is wasted."""
WAIT_SECONDS = 600.0

Upgrade = Callable[[sqlite3.Connection], object]
"""Brings an older or an empty file to the current format, within the caller's transaction."""


def connect(
    path: Path, *, create: bool, upgrade: Upgrade = migrate, wait_seconds: float = WAIT_SECONDS
) -> sqlite3.Connection:
    """A file that cannot be written, or whose folder cannot, is opened for reading alone."""
    if not create and not path.exists():
        raise ArchiveError(f"no archive at {path}: make one with `newsloom add FILE`")
    read_only = is_read_only(path)
    with plain_errors(path):
        db = _open(_read_only_address(path) if read_only else path, wait_seconds)
        try:
            if _checked_version(db, path, create=create) < format_version():
                if read_only:
                    db = _temporary_copy(db)
                db.execute(f"PRAGMA page_size = {PAGE_BYTES}")  # Only a new file takes it.
                db.execute("PRAGMA journal_mode = WAL")
                with transaction(db):
                    upgrade(db)
            db.execute("PRAGMA cache_size = -131072")
            db.execute(f"PRAGMA query_only = {read_only:d}")
        except BaseException:
            db.close()
            raise
    return db


def is_read_only(path: Path) -> bool:
    """The write-ahead log lies beside the file, so writing needs the folder as well."""
    real = path.resolve()
    return real.is_file() and not all(os.access(each, os.W_OK) for each in (real, real.parent))


@contextmanager
def transaction(db: sqlite3.Connection, *, write: bool = True) -> Iterator[None]:
    """All or nothing when writing; one consistent view when reading. It may be nested."""
    if db.in_transaction:
        yield
        return
    db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
    with db:
        yield
        if write:
            packed_columns.pack_missing(db)


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    """Report a full disk, or a locked, read-only or damaged file, as an `ArchiveError`."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        if type(error) not in (sqlite3.DatabaseError, sqlite3.OperationalError):
            raise
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_NOTADB:
            raise _foreign(path) from error
        if code == sqlite3.SQLITE_READONLY:
            raise ArchiveError(f"{path} or its folder is read-only: nothing changed") from error
        kind = LockedError if code == sqlite3.SQLITE_BUSY else ArchiveError
        raise kind(f"{path}: {error}") from error


def archive_id(db: sqlite3.Connection) -> str:
    return str(db.execute("SELECT id FROM archive").fetchone()[0])


def data_version(db: sqlite3.Connection) -> int:
    """Differs from its last value once another connection has written."""
    return int(db.execute("PRAGMA data_version").fetchone()[0])


def _open(address: Path | str, wait_seconds: float) -> sqlite3.Connection:
    db = sqlite3.connect(
        address,
        timeout=wait_seconds,
        isolation_level=None,
        check_same_thread=False,
        uri=isinstance(address, str),
    )
    db.create_function("casefold", 1, lambda text: text and text.casefold(), deterministic=True)
    db.create_function("name_phrases", 3, name_phrases, deterministic=True)
    db.create_function("straddles_words", 2, straddles_words, deterministic=True)
    matches.install(db)
    return db


def _read_only_address(path: Path) -> str:
    """Without a log there is no writer to follow, and `immutable` makes no files beside it."""
    real = path.resolve()
    log, index = (real.with_name(real.name + ending) for ending in ("-wal", "-shm"))
    logged = log.exists() and (index.exists() or log.stat().st_size > 0)
    return f"{real.as_uri()}?{'mode=ro' if logged else 'immutable=1'}"


def _temporary_copy(db: sqlite3.Connection) -> sqlite3.Connection:
    copy = _open("", 0)  # SQLite deletes this file, even after a crash.
    with closing(db):
        db.backup(copy)
    return copy


def _foreign(path: Path) -> ArchiveError:
    return ArchiveError(f"{path} is not a Newsloom archive; it was left untouched")


def _checked_version(db: sqlite3.Connection, path: Path, *, create: bool) -> int:
    owner, version, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if owner != APPLICATION_ID and (owner or tables or not create):
        raise _foreign(path)
    if version > format_version():
        raise ArchiveError(
            f"{path} was written by a newer Newsloom (format {version}): upgrade to open it"
        )
    return int(version)
