"""Open an archive for a command that may create one."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from newsloom.archive import Archive


@contextmanager
def creating(path: Path) -> Iterator[Archive]:
    """If the command fails, an archive that it created and left empty is removed."""
    path = path.expanduser()
    is_new = not path.exists()
    with Archive(path) as archive:
        try:
            yield archive
        except BaseException:
            if is_new and not archive.count("articles") and not archive.feeds():
                archive.close()
                # The log outlives this connection only if another process has the archive open.
                if not path.with_name(f"{path.name}-wal").exists():
                    path.unlink(missing_ok=True)
            raise
