"""Write articles: add, revise and remove them, and find the ones a newcomer may repeat."""

import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from newsloom.models import Article, Elements
from newsloom.store import articles, search
from newsloom.store.articles import dump_json

# A site's front page may be the URL of every row, and a cookie notice the text of thousands.
_MOST_AT_ONE_URL = 20
_MOST_FROM_ONE_BUCKET = 4


@dataclass(frozen=True, slots=True)
class Analysis:
    """What is worked out once for each article, away from the database."""

    lang: str
    elements: Elements
    profile: bytes
    buckets: tuple[int, ...]


def seconds(date: str | None) -> float | None:
    """A moment to order by. A bare day counts as its noon, and a local time as UTC."""
    if date is None:
        return None
    moment = datetime.fromisoformat(date if "T" in date else f"{date}T12:00")
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()


def begin_import(db: sqlite3.Connection) -> int:
    return int(
        db.execute("UPDATE archive SET imports = imports + 1 RETURNING imports").fetchall()[0][0]
    )


def last_import(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT imports FROM archive").fetchone()[0])


def find_fingerprint(db: sqlite3.Connection, fingerprint: bytes) -> tuple[int, bool] | None:
    """The article that once had this very content, and whether it was since removed."""
    row = db.execute(
        "SELECT f.article, a.id IS NULL FROM fingerprints AS f"
        " LEFT JOIN articles AS a ON a.id = f.article WHERE fingerprint = ?",
        (fingerprint,),
    ).fetchone()
    return (row[0], bool(row[1])) if row else None


def remember_fingerprint(db: sqlite3.Connection, fingerprint: bytes, number: int) -> None:
    db.execute("INSERT INTO fingerprints VALUES (?, ?)", (fingerprint, number))


def at_url(db: sqlite3.Connection, url_key: str | None) -> list[int]:
    query = "SELECT id FROM articles WHERE url_key = ? ORDER BY id DESC LIMIT ?"
    return [number for (number,) in db.execute(query, (url_key, _MOST_AT_ONE_URL))]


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


def insert(
    db: sqlite3.Connection,
    article: Article,
    analysis: Analysis,
    *,
    arrival: int,
    url_key: str | None,
    copy_of: int | None,
) -> int:
    """A reprint joins its original's event at once; any other article awaits the linker."""
    number = db.execute(
        "INSERT INTO articles (external_id, title, date, day, time, source, url, url_key, lang,"
        " arrival, copy_of, event) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?,"
        " (SELECT event FROM articles WHERE id = ?))",
        (
            *(article.external_id, article.title, article.date, article.day, seconds(article.date)),
            *(article.source, article.url, url_key, analysis.lang, arrival, copy_of, copy_of),
        ),
    ).lastrowid
    assert number is not None
    _write_contents(db, number, article, analysis)
    if copy_of:
        _touch_event(db, number)
    else:
        fill_buckets(db, number, analysis.buckets)
    return number


def revise(
    db: sqlite3.Connection, number: int, article: Article, analysis: Analysis, *, arrival: int
) -> None:
    """Make `article` the current revision; the one it supersedes stays reachable."""
    old = articles.get(db, number)
    db.execute(
        "INSERT INTO revisions SELECT id, revision, arrival, date, title, ? FROM articles"
        " WHERE id = ?",
        (old.text, number),
    )
    db.execute(
        "UPDATE articles SET external_id = ?, title = ?, date = ?, day = ?, time = ?, source = ?,"
        " lang = ?, arrival = ?, revision = ? WHERE id = ?",
        (
            *(article.external_id, article.title, article.date, article.day, seconds(article.date)),
            *(article.source, analysis.lang, arrival, _next_revision(db, number), number),
        ),
    )
    search.unindex(db, number, old.title, old.text)
    _write_contents(db, number, article, analysis)
    if not old.copy_of:
        fill_buckets(db, number, analysis.buckets)
    _touch_event(db, number)


def keep_earlier_version(
    db: sqlite3.Connection, number: int, article: Article, *, arrival: int
) -> None:
    """Store a version that came late, without displacing the current one."""
    db.execute(
        "INSERT INTO revisions VALUES (?, ?, ?, ?, ?, ?)",
        (number, _next_revision(db, number), arrival, article.date, article.title, article.text),
    )


def detach_copy(db: sqlite3.Connection, number: int) -> None:
    """Make a reprint an article in its own right, in the event where it is."""
    db.execute("UPDATE articles SET copy_of = NULL WHERE id = ?", (number,))
    _touch_event(db, number)


def set_extra(db: sqlite3.Connection, number: int, extra: Mapping[str, Any]) -> None:
    db.execute("UPDATE contents SET extra = ? WHERE article = ?", (dump_json(dict(extra)), number))


def delete(db: sqlite3.Connection, number: int) -> int | None:
    """Remove all but its fingerprints. Returns the reprint that takes its place, if any."""
    old = articles.get(db, number)
    _touch_event(db, number)
    search.unindex(db, number, old.title, old.text)
    (heir,) = db.execute("SELECT min(id) FROM articles WHERE copy_of = ?", (number,)).fetchone()
    db.execute("UPDATE articles SET copy_of = nullif(?, id) WHERE copy_of = ?", (heir, number))
    db.execute("DELETE FROM articles WHERE id = ?", (number,))
    for table in ("contents", "revisions", "profiles"):
        db.execute(f"DELETE FROM {table} WHERE article = ?", (number,))
    return int(heir) if heir else None


def exists(db: sqlite3.Connection, number: int) -> bool:
    return db.execute("SELECT 1 FROM articles WHERE id = ?", (number,)).fetchone() is not None


def _write_contents(
    db: sqlite3.Connection, number: int, article: Article, analysis: Analysis
) -> None:
    db.execute(
        "INSERT OR REPLACE INTO contents VALUES (?, ?, ?, ?)",
        (number, dump_json(analysis.elements), dump_json(dict(article.extra)), article.text),
    )
    db.execute("INSERT OR REPLACE INTO profiles VALUES (?, ?)", (number, analysis.profile))
    search.index(db, number, article.title, article.text)


def _next_revision(db: sqlite3.Connection, number: int) -> int:
    (highest,) = db.execute(
        "SELECT max(revision) FROM (SELECT revision FROM articles WHERE id = :id"
        " UNION ALL SELECT revision FROM revisions WHERE article = :id)",
        {"id": number},
    ).fetchone()
    return int(highest) + 1


def _touch_event(db: sqlite3.Connection, number: int) -> None:
    db.execute(
        "UPDATE events SET stale = 1 WHERE id = (SELECT event FROM articles WHERE id = ?)",
        (number,),
    )
