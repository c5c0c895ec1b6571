"""`history` and `undo`."""

from dataclasses import asdict
from typing import Annotated

from typer import Argument

from newsloom.archive import Archive
from newsloom.cli import options as opt
from newsloom.cli.output import note, show, write_json, write_records, write_table

_TEXT_ROWS = 25
_COLUMNS = ("id", "time", "kind", "description", "undone", "undoable")


def history(
    limit: opt.Limit = None, form: opt.TableFormat = "text", db: opt.Db = opt.DEFAULT_DB
) -> None:
    """List imports, refreshes and corrections, newest first."""
    with Archive(db, create=False) as archive:
        changes = archive.history(limit=_TEXT_ROWS if limit is None and form == "text" else limit)
    if form in ("json", "jsonl"):
        write_records(changes, form)
    elif form != "text":
        write_table(_COLUMNS, map(asdict, changes), form)
    elif not changes:
        note("The history is empty.")
    else:
        rows = [
            {
                "id": change.id,
                "time (UTC)": change.time[:16].replace("T", " "),
                "change": change.description,
                "": "undone" if change.undone else "next to undo" if change.undoable else "",
            }
            for change in changes
        ]
        write_table(list(rows[0]), rows, form)


def undo(
    change: Annotated[
        str | None, Argument(metavar="[ID]", help="Undo only if this, such as c12, is the last.")
    ] = None,
    form: opt.DataFormat = "text",
    db: opt.Db = opt.DEFAULT_DB,
) -> None:
    """Take back your last import or correction. What feeds have brought since stays."""
    with Archive(db, create=False) as archive:
        undone = archive.undo(change)
    if form == "text":
        show(f"Undid {undone.id}. It was: {undone.description}")
    else:
        write_json(undone, form)
