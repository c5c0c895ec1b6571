"""The titles and texts of the articles of an import, on their way to the index."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing

Words = tuple[int, str, str]
"""An article's number, title and text."""


def in_chunks(db: sqlite3.Connection, after: int, characters: int) -> Iterator[list[Words]]:
    """Those with later numbers, in order. No statement stays open between chunks."""
    query = (
        "SELECT id, title, text FROM articles JOIN contents ON article = id"
        " WHERE id > ? ORDER BY id"
    )
    while True:
        chunk, size = [], 0
        with closing(db.execute(query, (after,))) as rows:
            for row in rows:
                chunk.append(row)
                size += len(row[1]) + len(row[2]) + 100
                if size >= characters:
                    break
        if not chunk:
            return
        yield chunk
        after = chunk[-1][0]


def index(db: sqlite3.Connection, rows: Iterable[Words]) -> None:
    """`search.index` for many articles that have been through `indexable` already."""
    db.executemany("INSERT INTO search (rowid, title, text) VALUES (?, ?, ?)", rows)
