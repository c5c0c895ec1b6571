"""Incoming articles wait in a temporary file, to come out by date and then by content."""

import pickle
import sqlite3
from collections.abc import Iterator

from newsloom.models import Article
from newsloom.store.database import PAGE_BYTES
from newsloom.store.intake import seconds
from newsloom.store.lookalikes import Keys


class Staging:
    def __init__(self) -> None:
        self._db = sqlite3.connect("")  # SQLite deletes this file, even after a crash.
        self._db.execute(f"PRAGMA page_size = {PAGE_BYTES}")
        self._db.execute("PRAGMA journal_mode = OFF")
        self._db.execute(
            "CREATE TABLE waiting (time, fingerprint, external_id, url_key, title_key, text_key,"
            " article)"
        )
        self.size = 0

    def add(self, fingerprint: bytes, article: Article, keys: Keys) -> None:
        order = _time(article), fingerprint, article.external_id
        row = (*order, *keys, pickle.dumps(article))
        self._db.execute("INSERT INTO waiting VALUES (?, ?, ?, ?, ?, ?, ?)", row)
        self.size += 1

    def in_order(self) -> Iterator[tuple[bytes, Article, Keys]]:
        self._db.execute("CREATE INDEX in_order ON waiting (time, fingerprint, external_id)")
        rows = self._db.execute(
            "SELECT fingerprint, article, url_key, title_key, text_key FROM waiting"
            " ORDER BY time, fingerprint, external_id"
        )
        return ((row[0], pickle.loads(row[1]), Keys(*row[2:])) for row in rows)

    def position(self, fingerprint: bytes, article: Article) -> int | None:
        """Where in the input this very row last came, if it did."""
        query = "SELECT max(rowid) FROM waiting WHERE time = ? AND fingerprint = ?"
        (position,) = self._db.execute(query, (_time(article), fingerprint)).fetchone()
        return int(position) if position else None

    def text_recurs(self, keys: Keys) -> bool:
        """Whether a row has this text under another title."""
        self._db.execute("CREATE INDEX IF NOT EXISTS by_text ON waiting (text_key, title_key)")
        query = "SELECT 1 FROM waiting WHERE text_key = ? AND title_key != ?"
        return self._db.execute(query, (keys.text, keys.title)).fetchone() is not None

    def close(self) -> None:
        self._db.close()


def _time(article: Article) -> float | None:
    return seconds(article.date) if article.date else float("inf")
