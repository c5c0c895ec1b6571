"""The articles that match a search, found once however many statements then ask."""

import sqlite3
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Sequence

    from newsloom.arrays import Ints

IS_MATCH = "substr(matches(?), a.id + 1, 1) = x'01'"
"""A condition on `articles AS a` that takes an FTS5 expression. No index can serve it."""


def install(db: sqlite3.Connection) -> None:
    """Give the connection `matches(expression)`: a byte for each article, 1 if it matches."""

    @lru_cache(maxsize=8)
    def flags(match: str, state: object) -> bytes:
        import numpy as np

        found = numbers(db, "SELECT rowid AS id FROM search WHERE search MATCH ?", [match])
        (last,) = db.execute("SELECT coalesce(max(id), 0) FROM articles").fetchone()
        marked = np.zeros(last + 1, np.bool_)
        marked[found] = True
        return marked.tobytes()

    def matches(match: str) -> bytes:
        return flags(match, (db.total_changes, db.execute("PRAGMA data_version").fetchone()))

    # Being deterministic, it is called once for a statement and not for each row.
    db.create_function("matches", 1, matches, deterministic=True)


def matching(db: sqlite3.Connection, match: str) -> "Ints":
    """The articles' numbers, rising."""
    import numpy as np

    (flags,) = db.execute("SELECT matches(?)", (match,)).fetchone()
    return np.flatnonzero(np.frombuffer(flags, np.bool_))


def numbers(db: sqlite3.Connection, query: str, parameters: "Sequence[object]") -> "Ints":
    """A query's `id` column. One long string crosses into Python far faster than many rows."""
    import numpy as np

    (listed,) = db.execute(f"SELECT group_concat(id) FROM ({query})", parameters).fetchone()
    return np.fromstring(listed or "", np.int64, sep=",")
