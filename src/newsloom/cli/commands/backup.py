"""`backup`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from newsloom.archive import Archive
from newsloom.cli import options as opt
from newsloom.cli.output import note


def backup(
    destination: Annotated[Path, Argument(metavar="FILE", help="A file that does not exist yet.")],
    db: opt.Db = opt.DEFAULT_DB,
) -> None:
    """Copy the archive. Safe while it is being read or written."""
    with Archive(db, create=False) as archive:
        archive.backup(destination)
    note(f"Copied {db} to {destination}.")
