"""Write the name index: articles' mentions, their sums, and what follows from those."""

import json
import sqlite3
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import orjson

from newsloom.models import EntityType
from newsloom.text.names.evidence import ABOUT, MENTIONED, Evidence, Mention, Verdict

_LISTED = "(SELECT value FROM json_each(?))"
_COUNT = f"""
    INSERT INTO name_evidence SELECT *, :each * count(*), 1 FROM (
        SELECT key, '', iif(about, '{ABOUT}', '{MENTIONED}'), written, kind
        FROM mentions WHERE article BETWEEN :first AND :last
        UNION ALL
        SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]'),
            json_extract(value, '$[2]'), json_extract(value, '$[3]'), kind
        FROM mentions, json_each(ties) WHERE article BETWEEN :first AND :last AND ties != '[]'
    ) WHERE true GROUP BY 1, 2, 3, 4, 5
    ON CONFLICT (key, fuller, tie, written, kind)
    DO UPDATE SET articles = articles + excluded.articles, stale = 1
"""


class Alias(NamedTuple):
    """A row of `aliases`."""

    change: int
    key: str
    written: str
    kind: EntityType
    joins: str | None


Row = tuple[str, int, str, str, str]
"""A mention as it is stored. Plain tuples pass between processes several times faster."""


def rows_of(mentions: Iterable[Mention]) -> list[Row]:
    return [
        (key, int(about), written, kind, orjson.dumps(ties).decode() if ties else "[]")
        for key, about, written, kind, ties in mentions
    ]


def index(
    db: sqlite3.Connection, article: int, rows: Sequence[Row], *, counted: bool = True
) -> None:
    """The article must have none yet. If they are not `counted` now, `count_new` must follow."""
    query = "INSERT INTO mentions VALUES (?1, ?2, ?6, ?3, ?4, ?5)"
    db.executemany(query, [(*row, article) for row in rows])
    if counted:
        db.execute(_COUNT, {"first": article, "last": article, "each": 1})


def count_new(db: sqlite3.Connection, *, after: int) -> None:
    """Add the mentions of all later articles to the evidence: far faster than one at a time."""
    db.execute(_COUNT, {"first": after + 1, "last": 2**62, "each": 1})


def unindex(db: sqlite3.Connection, article: int, *, counted: bool = True) -> None:
    if counted:
        db.execute(_COUNT, {"first": article, "last": article, "each": -1})
    db.execute("DELETE FROM mentions WHERE article = ?", (article,))


def take_stale(db: sqlite3.Connection) -> list[str]:
    """The keys whose evidence has changed since they were last taken."""
    stale = "name_evidence INDEXED BY stale_name_evidence"
    keys = [key for (key,) in db.execute(f"SELECT DISTINCT key FROM {stale} WHERE stale")]
    if keys:
        db.execute(f"DELETE FROM {stale} WHERE stale AND NOT articles")
        db.execute(f"UPDATE {stale} SET stale = 0 WHERE stale")
    return keys


def evidence_of(db: sqlite3.Connection, keys: Collection[str]) -> list[Evidence]:
    """In the order of their keys."""
    rows = db.execute(
        f"SELECT {', '.join(Evidence._fields)} FROM name_evidence WHERE key IN {_LISTED}"
        " ORDER BY key",
        (json.dumps(list(keys)),),
    )
    return list(map(Evidence._make, rows))


def shorter_than(db: sqlite3.Connection, keys: Collection[str]) -> list[str]:
    """The spellings that some article ties to one of these."""
    query = f"SELECT DISTINCT key FROM name_evidence WHERE fuller IN {_LISTED} AND fuller != ''"
    return [key for (key,) in db.execute(query, (json.dumps(list(keys)),))]


def roots_of(db: sqlite3.Connection, keys: Collection[str]) -> dict[str, str]:
    """A key that has no row is its own root."""
    query = f"SELECT key, root FROM spellings WHERE key IN {_LISTED}"
    return {key: key for key in keys} | dict(db.execute(query, (json.dumps(list(keys)),)))


def save_verdicts(db: sqlite3.Connection, verdicts: Iterable[Verdict]) -> None:
    db.executemany("REPLACE INTO spellings VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?6)", verdicts)


def drop_spellings(db: sqlite3.Connection, keys: Collection[str]) -> None:
    if keys:
        db.execute(f"DELETE FROM spellings WHERE key IN {_LISTED}", (json.dumps(list(keys)),))


def part_names(db: sqlite3.Connection) -> None:
    """Take back what `join_names` did."""
    db.execute("UPDATE spellings INDEXED BY joined_spellings SET name = root WHERE name != root")


def join_names(db: sqlite3.Connection, names: Iterable[tuple[str, str]]) -> None:
    """Each pair is a root and the name that it takes."""
    db.executemany("UPDATE spellings SET name = ?2 WHERE name = ?1", names)


def aliases(db: sqlite3.Connection) -> list[Alias]:
    """Oldest first."""
    rows = db.execute(f"SELECT {', '.join(Alias._fields)} FROM aliases ORDER BY id")
    return list(map(Alias._make, rows))


def add_aliases(db: sqlite3.Connection, rows: Iterable[Alias]) -> None:
    db.executemany("INSERT INTO aliases VALUES (NULL, ?, ?, ?, ?, ?)", rows)


def drop_aliases(db: sqlite3.Connection, rows: Iterable[Alias]) -> None:
    db.executemany("DELETE FROM aliases WHERE change = ? AND key = ?", [row[:2] for row in rows])
