"""What all of an archive's methods share: its connection, its "now", and users' filters."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Self, TypedDict

from newsloom.api import Strings
from newsloom.archive.upgrading import upgrade
from newsloom.days import Day, latest_plausible_day
from newsloom.errors import InputError
from newsloom.models import Article, Event, Progress, Storyline
from newsloom.store import articles, backups, database, removal

Target = str | Article | Event | Storyline
"""An id such as "e7", or the thing itself."""


class Filters(TypedDict, total=False):
    """The options of `Archive.view`, for callers that pass them on together."""

    query: Strings
    about: Strings
    mentions: Strings
    since: Day
    until: Day
    source: Strings
    lang: str | None
    within: Target | None


def id_of(target: Target) -> str:
    public_id = target if isinstance(target, str) else target.id
    if public_id is None:
        raise InputError("that article has no id: it is not from an archive")
    return public_id


class ArchiveFile:
    def __init__(
        self,
        path: str | PathLike[str] = "news.db",
        *,
        create: bool = True,
        wait_seconds: float = database.WAIT_SECONDS,
        progress: Progress | None = None,
    ) -> None:
        """Open the file, or ":memory:". Use one `Archive` in one thread at a time.

        A change waits `wait_seconds` for another writer, and then raises `LockedError`.
        An older format is upgraded first, which reports to `progress` or else to standard error.
        """
        self.path = Path(path).expanduser()
        self._db = database.connect(
            self.path,
            create=create,
            upgrade=partial(upgrade, path=self.path, progress=progress),
            wait_seconds=wait_seconds,
        )
        self._wipe_later = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Let go of the file."""
        if self._wipe_later:
            self._wipe()
            self._wipe_later = False
        self._db.close()

    @property
    def id(self) -> str:
        """A random name, fixed when the archive was made."""
        with self.snapshot() as db:
            return database.archive_id(db)

    @property
    def version(self) -> int:
        """A number that changes whenever another `Archive` or process writes to the file."""
        with self.snapshot() as db:
            return database.data_version(db)

    @property
    def now(self) -> str | None:
        """The newest day of publication, future dates aside. Ranks and states count from it."""
        with self.snapshot() as db:
            return articles.newest_day(db, latest_plausible_day())

    def backup(self, destination: str | PathLike[str]) -> None:
        """Copy the archive to a new file. Safe while others read and write."""
        backups.back_up(self._db, self.path, Path(destination).expanduser())

    @contextmanager
    def snapshot(self) -> Iterator[sqlite3.Connection]:
        """Reads inside this block all see one state, whatever other processes write."""
        with database.plain_errors(self.path), database.transaction(self._db, write=False):
            yield self._db

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        from newsloom.archive.linking.rollups import refresh_groups

        with database.plain_errors(self.path), database.transaction(self._db):
            yield self._db
            refresh_groups(self._db)
            self._wipe_later = removal.needs_wipe(self._db)

    def _wipe(self) -> None:
        """Clear what a removal freed. If a reader is in the way, a later writer does it."""
        with suppress(sqlite3.OperationalError):
            self._wipe_later = not removal.wipe(self._db)
