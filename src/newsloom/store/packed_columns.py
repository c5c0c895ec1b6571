"""The short columns of articles and events as arrays, so that many matches are counted at once.

SQLite takes about a second to look up and group a third of a million rows. The arrays are only a
copy: triggers drop a block that has changed, and a block that is not stored is read from its rows.
"""

import sqlite3
from array import array
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import orjson
from xxhash import xxh32_intdigest

from newsloom.days import day_number

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from newsloom.arrays import Ints

Origin = Literal["articles", "events"]

_BITS = 10
"""The triggers in migrations/3/packed_columns.sql count blocks in the same way."""
_ROWS = 1 << _BITS


@lru_cache(maxsize=4096)
def label_code(label: str | None) -> int:
    """A number for an outlet or a language, in any letter case. 0 stands for none."""
    return xxh32_intdigest(label.lower().encode()) >> 1 or 1 if label else 0


class _Column(NamedTuple):
    type: str
    """As both `array` and NumPy spell it."""
    value: Callable[[Any], float]


_ID = _Column("i", lambda number: number or 0)
_COLUMNS: dict[Origin, dict[str, _Column]] = {
    "articles": {
        "event": _ID,
        "copy_of": _ID,
        "day": _Column("i", day_number),
        "time": _Column("d", lambda seconds: float("-inf") if seconds is None else seconds),
        "source": _Column("i", label_code),
        "lang": _Column("i", label_code),
    },
    "events": {"storyline": _ID},
}


def pack_missing(db: sqlite3.Connection) -> None:
    """Store each block that is not stored, but for the last, which is still filling."""
    for origin, columns in _COLUMNS.items():
        (full,) = db.execute(f"SELECT coalesce(max(id), 0) >> {_BITS} FROM {origin}").fetchone()
        stored = db.execute("SELECT DISTINCT block FROM packed_columns WHERE origin = ?", (origin,))
        for block in set(range(full)).difference(number for (number,) in stored):
            db.executemany(
                "INSERT INTO packed_columns VALUES (?, ?, ?, ?)",
                [(origin, block, name, _packed(db, origin, block, name)) for name in columns],
            )


def values(db: sqlite3.Connection, origin: Origin, name: str, ids: "Ints") -> "NDArray[Any]":
    """One column of these rows. A day is its ordinal, and what is missing sorts first."""
    import numpy as np

    blocks = ids >> _BITS
    is_needed = np.bincount(blocks) > 0
    needed = np.flatnonzero(is_needed).tolist()
    stored = dict(
        db.execute(
            "SELECT block, data FROM json_each(?) CROSS JOIN packed_columns"
            " ON origin = ? AND block = value AND name = ?",
            (orjson.dumps(needed).decode(), origin, name),
        )
    )
    data = b"".join(stored.get(block) or _packed(db, origin, block, name) for block in needed)
    shift = (np.cumsum(is_needed) - 1 - np.arange(len(is_needed))) << _BITS
    values: NDArray[Any] = np.frombuffer(data, _COLUMNS[origin][name].type)
    return values.take(np.asarray(ids + shift[blocks], np.intp))


def _packed(db: sqlite3.Connection, origin: Origin, block: int, name: str) -> bytes:
    column, first = _COLUMNS[origin][name], block << _BITS
    packed: array[Any] = array(column.type, [0]) * _ROWS
    query = f"SELECT id, {name} FROM {origin} WHERE id BETWEEN ? AND ?"
    for number, value in db.execute(query, (first, first + _ROWS - 1)):
        packed[number - first] = column.value(value)
    return packed.tobytes()
