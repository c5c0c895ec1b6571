"""Record each import and correction, and tell of it afterwards."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

from newsloom.errors import NotFoundError
from newsloom.models import Change, ChangeKind, Receipt
from newsloom.store import history
from newsloom.store.history import Entry

_ID = re.compile(r"c([0-9]{1,18})", re.IGNORECASE)
_IDS_NAMED = 6


@contextmanager
def recording(db: sqlite3.Connection, kind: ChangeKind) -> Iterator[int]:
    """What is written inside this block is one change. Gives its number."""
    now = datetime.now(UTC).isoformat(timespec="seconds")
    number = history.begin(db, kind, now, undoable=kind not in ("refresh", "remove"))
    yield number
    history.finish(db, number)


def find(db: sqlite3.Connection, change: Change | str) -> Entry:
    public_id = change if isinstance(change, str) else change.id
    match = _ID.fullmatch(public_id.strip())
    entry = history.entry(db, int(match[1])) if match else None
    if not entry:
        raise NotFoundError(f"no change {public_id!r} in this archive: see `newsloom history`")
    return entry


def change_of(db: sqlite3.Connection, entry: Entry) -> Change:
    return Change(
        *(f"c{entry.id}", entry.kind, entry.time, description(entry)),
        *(tuple(entry.subjects.split()), entry.target, entry.label, entry.tag),
        *(entry.added, entry.updated, entry.unchanged, entry.skipped, entry.removed),
        undone=bool(entry.undone),
        undoable=entry.id == history.next_to_undo(db),
    )


def receipt_of(db: sqlite3.Connection, entry: Entry) -> Receipt:
    skips = history.skips_of(db, entry.id)
    return Receipt(entry.added, entry.updated, entry.unchanged, skips, change=f"c{entry.id}")


def description(entry: Entry) -> str:
    ids, target = entry.subjects.split(), entry.target
    counts = {name: getattr(entry, name) for name in ("added", "updated", "unchanged", "skipped")}
    outcome = ", ".join(f"{count:,} {name}" for name, count in counts.items() if count) or "no rows"
    match entry.kind:
        case "import":
            return f"Imported {entry.label or 'rows'}: {outcome}"
        case "refresh":
            return f"Refreshed the feeds: {outcome}"
        case "merge":
            return f"Merged {_listed([each for each in ids if each != target])} into {target}"
        case "split":
            return f"Split {_listed(ids)} from {target}"
        case "move":
            return f"Moved {_listed(ids)} to {target}"
        case "rename" if entry.label:
            return f'Renamed {target} "{entry.label}"'
        case "rename":
            return f"Gave {target} its automatic title"
        case "alias":
            return f"Joined the spellings {entry.label}"
        case "part":
            return f"Parted {entry.label} from its other spellings"
        case "remove":
            return f"Removed {entry.removed:,} article{'' if entry.removed == 1 else 's'}"


def _listed(ids: list[str]) -> str:
    more = f" and {len(ids) - _IDS_NAMED:,} more" if len(ids) > _IDS_NAMED else ""
    return ", ".join(ids[:_IDS_NAMED]) + more
