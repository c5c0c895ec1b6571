"""Public ids such as `e7`, and the rows they lead to."""

import re
import sqlite3
from typing import NamedTuple

from newsloom.errors import InputError, NotFoundError

NOUNS = {"a": "article", "e": "event", "s": "storyline", "t": "thread"}
_ID = re.compile(r"([aest])([0-9]{1,18})", re.IGNORECASE)


class Key(NamedTuple):
    kind: str
    number: int

    def __str__(self) -> str:
        return f"{self.kind}{self.number}"

    @property
    def table(self) -> str:
        return NOUNS[self.kind] + "s"


def is_id(text: str) -> bool:
    return _ID.fullmatch(text.strip()) is not None


def number_of(stored_id: str) -> int:
    """The row of an id that the archive itself gave out. A user's id goes through `resolve`."""
    return int(stored_id[1:])


def resolve(db: sqlite3.Connection, public_id: str, kinds: str = "aest") -> Key:
    """The row that an id names, following a merge. `kinds` are the letters allowed."""
    match = _ID.fullmatch(public_id.strip())
    if not match:
        raise NotFoundError(f"{public_id!r} is not an id: ids look like a12, e7 or s3")
    key = Key(match[1].lower(), int(match[2]))
    if key.kind not in kinds:
        wanted = " or ".join(NOUNS[kind] for kind in kinds)
        raise InputError(f"{key} is not the id of any {wanted}: those start with {'/'.join(kinds)}")
    if moved := db.execute("SELECT new FROM redirects WHERE kind = ? AND old = ?", key).fetchone():
        key = Key(key.kind, moved[0])
    if not db.execute(f"SELECT 1 FROM {key.table} WHERE id = ?", (key.number,)).fetchone():
        raise NotFoundError(f"no {NOUNS[key.kind]} {public_id} in this archive")
    return key
