"""Copy an archive."""

import os
import sqlite3
import stat
import tempfile
from contextlib import closing
from pathlib import Path

from newsloom.errors import ArchiveError
from newsloom.store import removal
from newsloom.store.database import plain_errors


def back_up(db: sqlite3.Connection, source: Path, destination: Path) -> None:
    """Write a consistent copy, even while another process is writing.

    It is as private as the archive, and holds nothing that was deleted from it.
    """
    if os.path.lexists(destination):
        raise ArchiveError(f"{destination} already exists: name a new file for the backup")
    try:
        handle, name = tempfile.mkstemp(".partial", f"{destination.name}.", destination.parent)
    except OSError as error:
        raise ArchiveError(f"{destination}: {error.strerror}") from error
    os.close(handle)
    partial = Path(name)
    try:
        with plain_errors(destination), closing(sqlite3.connect(partial)) as copy:
            db.backup(copy)
            copy.isolation_level = None
            removal.wipe(copy)
        if source.is_file():
            partial.chmod(stat.S_IMODE(source.stat().st_mode) | stat.S_IWUSR)
        partial.rename(destination)
    finally:
        partial.unlink(missing_ok=True)
