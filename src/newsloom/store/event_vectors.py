"""The encoder's vectors for the reports that stand for their events."""

import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

# An event's first report in each language stands for it; a large event adds a few later ones.
_RANKS = "1, 4, 16, 64"


class StoredVector(NamedTuple):
    article: int
    event: int
    lang: str
    time: float | None
    vector: bytes


def to_encode(db: sqlite3.Connection, *, everything: bool) -> list[tuple[int, float | None]]:
    """The id and time of each report that needs a vector, in all events or just changed ones."""
    events = "SELECT id FROM events" if everything else "SELECT id FROM events WHERE stale"
    return db.execute(
        "SELECT id, time FROM (SELECT id, time,"
        " row_number() OVER (PARTITION BY event, lang ORDER BY time NULLS LAST, id) AS rank"
        f" FROM articles WHERE copy_of IS NULL AND event IN ({events}))"
        f" WHERE rank IN ({_RANKS}) AND id NOT IN (SELECT article FROM event_vectors) ORDER BY id"
    ).fetchall()


def save(db: sqlite3.Connection, vectors: Iterable[tuple[int, bytes]]) -> None:
    db.executemany("INSERT INTO event_vectors VALUES (?, ?)", vectors)


def read(db: sqlite3.Connection, earliest: float, latest: float) -> list[StoredVector]:
    """Those of this time, and all that are undated."""
    rows = db.execute(
        "SELECT id, event, lang, time, vector FROM articles CROSS JOIN event_vectors"
        " ON article = id WHERE time BETWEEN ? AND ? OR time IS NULL",
        (earliest, latest),
    )
    return sorted(map(StoredVector._make, rows))


def languages(db: sqlite3.Connection, event: int) -> set[str]:
    query = "SELECT DISTINCT lang FROM articles WHERE event = ? AND copy_of IS NULL"
    return {lang for (lang,) in db.execute(query, (event,))}
