"""Find the stored articles that an incoming row may repeat."""

import json
import sqlite3
from collections.abc import Collection, Sequence
from typing import NamedTuple

# A site's front page may be the URL of every row, and a cookie notice the text of thousands.
_MOST_CANDIDATES = 20
_MOST_COMPARED = 500
_MOST_FROM_ONE_BUCKET = 4


class Keys(NamedTuple):
    """What an article is looked up by. Each is None where it has no such field."""

    url: str | None
    title: int | None
    text: int | None


def find_fingerprint(db: sqlite3.Connection, fingerprint: bytes) -> tuple[int, bool] | None:
    """The article that once had this very content, and whether it was since removed."""
    row = db.execute(
        "SELECT f.article, a.id IS NULL FROM fingerprints AS f"
        " LEFT JOIN articles AS a ON a.id = f.article WHERE fingerprint = ?",
        (fingerprint,),
    ).fetchone()
    return (row[0], bool(row[1])) if row else None


def remember_fingerprint(db: sqlite3.Connection, fingerprint: bytes, number: int) -> None:
    db.execute("INSERT OR IGNORE INTO fingerprints VALUES (?, ?)", (fingerprint, number))


def with_guid(db: sqlite3.Connection, guid: str) -> list[int]:
    query = "SELECT id FROM articles WHERE guid = ? ORDER BY id DESC LIMIT ?"
    return [number for (number,) in db.execute(query, (guid, _MOST_CANDIDATES))]


def at_url(db: sqlite3.Connection, url_key: str) -> list[int]:
    query = "SELECT id FROM articles WHERE url_key = ? ORDER BY id DESC LIMIT ?"
    return [number for (number,) in db.execute(query, (url_key, _MOST_CANDIDATES))]


def with_same_words(
    db: sqlite3.Connection, keys: Keys, *, source: str | None, days: Collection[str], up_to: int
) -> list[int]:
    """Articles with this title or this text, undated or of these days (any, if none is given).

    Of two with different URLs neither is offered. The closest match comes first.
    """
    table = "json_each(:days) CROSS JOIN articles ON day IS value" if days else "articles"
    found = " UNION ".join(
        f"SELECT * FROM (SELECT articles.id, title_key, text_key, source, url_key FROM {table}"
        f" WHERE {field}_key = :{field} AND articles.id <= :up_to LIMIT {_MOST_COMPARED})"
        for field in ("title", "text")
    )
    rows = db.execute(
        f"SELECT id FROM ({found}) WHERE :url IS NULL OR url_key IS NULL OR url_key = :url"
        " ORDER BY (title_key IS :title) + (text_key IS :text) + (source IS :source) DESC, id"
        f" LIMIT {_MOST_CANDIDATES}",
        {**keys._asdict(), "source": source, "days": json.dumps([None, *days]), "up_to": up_to},
    )
    return [number for (number,) in rows]


def title_recurs(db: sqlite3.Connection, title_key: int | None, source: str | None) -> bool:
    """Whether the outlet has several articles under this title."""
    query = "SELECT 1 FROM articles WHERE title_key = ? AND +source IS ? LIMIT 1 OFFSET 1"
    return db.execute(query, (title_key, source)).fetchone() is not None


def text_recurs(db: sqlite3.Connection, keys: Keys) -> bool:
    """Whether an article has this text under another title."""
    query = "SELECT 1 FROM articles WHERE text_key = ? AND +title_key != ?"
    return db.execute(query, (keys.text, keys.title)).fetchone() is not None


def in_buckets(db: sqlite3.Connection, buckets: Sequence[int]) -> list[int]:
    """The newest articles of each bucket; one that is in several comes several times."""
    newest = (
        "SELECT * FROM (SELECT article FROM reprint_buckets WHERE bucket = ?"
        f" ORDER BY article DESC LIMIT {_MOST_FROM_ONE_BUCKET})"
    )
    rows = db.execute(" UNION ALL ".join([newest] * len(buckets)), buckets)
    return [number for (number,) in rows]


def fill_buckets(db: sqlite3.Connection, number: int, buckets: Sequence[int]) -> None:
    rows = [(bucket, number) for bucket in buckets]
    db.executemany("INSERT OR IGNORE INTO reprint_buckets VALUES (?, ?)", rows)
