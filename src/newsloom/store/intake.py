"""Write articles: add, revise, mend and delete them."""

import json
import sqlite3
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from newsloom.models import Article, Elements
from newsloom.store import articles, name_index, search
from newsloom.store.articles import dump_json
from newsloom.store.lookalikes import Keys, fill_buckets
from newsloom.store.membership import touch_event


class Analysis(NamedTuple):
    """What is worked out once for each article, away from the database."""

    lang: str
    elements: Elements
    profile: bytes
    buckets: tuple[int, ...]
    mentions: Sequence[name_index.Row] = ()


def seconds(date: str | None) -> float | None:
    """A moment to order by. A bare day counts as its noon, and a local time as UTC."""
    if date is None:
        return None
    moment = datetime.fromisoformat(date if "T" in date else f"{date}T12:00")
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()


def begin_import(db: sqlite3.Connection) -> int:
    db.execute("UPDATE archive SET imports = imports + 1")
    return last_import(db)


def last_import(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT imports FROM archive").fetchone()[0])


def all_numbers(db: sqlite3.Connection) -> list[int]:
    return [number for (number,) in db.execute("SELECT id FROM articles ORDER BY id")]


def exists(db: sqlite3.Connection, number: int) -> bool:
    return db.execute("SELECT 1 FROM articles WHERE id = ?", (number,)).fetchone() is not None


def insert(
    db: sqlite3.Connection,
    article: Article,
    analysis: Analysis,
    keys: Keys,
    *,
    arrival: int,
    copy_of: int | None,
) -> int:
    """A reprint joins its original's event at once; any other article awaits the linker.

    It is left to the caller to put it in the search index, and to count its names.
    """
    # OR FAIL spares SQLite a copy of each page that it touches. A failure undoes the import.
    number = db.execute(
        "INSERT OR FAIL INTO articles (external_id, title, date, day, time, source, url, guid,"
        " url_key, title_key, text_key, lang, arrival, copy_of, event)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?,"
        " (SELECT event FROM articles WHERE id = ?))",
        (*_columns(article, keys), analysis.lang, arrival, copy_of, copy_of),
    ).lastrowid
    assert number is not None
    _write_words(db, number, article, analysis, counted=False)
    if copy_of:
        touch_event(db, number)
    else:
        fill_buckets(db, number, analysis.buckets)
    return number


def mend(db: sqlite3.Connection, number: int, article: Article, keys: Keys) -> None:
    """Write all of an article but its text. That makes no new revision: citations still hold."""
    db.execute(
        "UPDATE articles SET external_id = ?, title = ?, date = ?, day = ?, time = ?, source = ?,"
        " url = ?, guid = ?, url_key = ?, title_key = ?, text_key = ?, lang = coalesce(?, lang),"
        " revision = revision WHERE id = ?",  # Naming the revision has the old row kept for undo.
        (*_columns(article, keys), article.lang, number),
    )
    extra = dump_json(dict(article.extra))
    db.execute("UPDATE contents SET extra = ? WHERE article = ?", (extra, number))
    touch_event(db, number)


def revise(
    db: sqlite3.Connection,
    number: int,
    article: Article,
    analysis: Analysis,
    keys: Keys,
    *,
    arrival: int,
    indexed: bool,
) -> None:
    """Make `article` the current revision; the one it supersedes stays reachable.

    `indexed` is false for an article that is still as `insert` leaves one.
    """
    old, revision = articles.get(db, number), _next_revision(db, number)
    db.execute(
        "INSERT INTO revisions SELECT id, revision, arrival, date, title, ? FROM articles"
        " WHERE id = ?",
        (old.text, number),
    )
    _replace(db, number, old, article, analysis, keys, indexed=indexed)
    query = "UPDATE articles SET revision = ?, arrival = ? WHERE id = ?"
    db.execute(query, (revision, arrival, number))


def revert(
    db: sqlite3.Connection,
    number: int,
    former: Article,
    analysis: Analysis,
    keys: Keys,
    *,
    arrival: int,
) -> None:
    """Make an earlier revision current again, and drop the one that is."""
    _replace(db, number, articles.get(db, number), former, analysis, keys, indexed=True)
    db.execute(
        "UPDATE articles SET undone_revision = max(undone_revision, revision), revision = ?,"
        " arrival = ? WHERE id = ?",
        (former.revision, arrival, number),
    )


def keep_aside(db: sqlite3.Connection, number: int, article: Article, *, arrival: int) -> None:
    """Store a version without displacing the current one."""
    db.execute(
        "INSERT INTO revisions VALUES (?, ?, ?, ?, ?, ?)",
        (number, _next_revision(db, number), arrival, article.date, article.title, article.text),
    )


def other_versions(db: sqlite3.Connection, number: int) -> list[Article]:
    """The date, title and text of each revision but the current one."""
    rows = db.execute("SELECT text, title, date FROM revisions WHERE article = ?", (number,))
    return [Article(*row) for row in rows]


def mark_fed(db: sqlite3.Connection, number: int, arrival: int) -> None:
    db.execute("UPDATE articles SET fed = ? WHERE id = ?", (arrival, number))


def delete(db: sqlite3.Connection, numbers: Sequence[int], *, keep_fingerprints: bool) -> None:
    """Their reprints are left without an original: see `reprints.lost_originals`."""
    for number in sorted(numbers):  # The index gathers changes only while their ids rise.
        old = articles.get(db, number)
        touch_event(db, number)
        search.unindex(db, number, old.title, old.text)
        name_index.unindex(db, number)
    listed = (json.dumps(numbers),)
    db.execute("DELETE FROM articles WHERE id IN (SELECT value FROM json_each(?))", listed)
    tables = ["contents", "revisions", "profiles", "reprint_buckets", "undo_versions"]
    for table in tables if keep_fingerprints else [*tables, "fingerprints"]:
        db.execute(f"DELETE FROM {table} WHERE article IN (SELECT value FROM json_each(?))", listed)


def save_keys(db: sqlite3.Connection, number: int, keys: Keys) -> None:
    query = "UPDATE articles SET url_key = ?, title_key = ?, text_key = ? WHERE id = ?"
    db.execute(query, (*keys, number))


def save_analysis(db: sqlite3.Connection, number: int, analysis: Analysis) -> None:
    elements = dump_json(analysis.elements)
    db.execute("UPDATE contents SET elements = ? WHERE article = ?", (elements, number))
    db.execute("INSERT OR REPLACE INTO profiles VALUES (?, ?)", (number, analysis.profile))
    name_index.unindex(db, number)
    name_index.index(db, number, analysis.mentions)


def empty_search_index(db: sqlite3.Connection) -> None:
    db.execute("INSERT INTO search (search) VALUES ('delete-all')")


def empty_reprint_buckets(db: sqlite3.Connection) -> None:
    db.execute("DELETE FROM reprint_buckets")


def _columns(article: Article, keys: Keys) -> tuple[object, ...]:
    return (
        *(article.external_id, article.title, article.date, article.day, seconds(article.date)),
        *(article.source, article.url, article.guid, *keys),
    )


def _replace(
    db: sqlite3.Connection,
    number: int,
    old: Article,
    new: Article,
    analysis: Analysis,
    keys: Keys,
    *,
    indexed: bool,
) -> None:
    mend(db, number, new, keys)
    db.execute("UPDATE articles SET lang = ? WHERE id = ?", (analysis.lang, number))
    if indexed:
        search.unindex(db, number, old.title, old.text)
        search.index(db, number, new.title, new.text)
    name_index.unindex(db, number, counted=indexed)
    _write_words(db, number, new, analysis, counted=indexed)
    if not old.copy_of:
        fill_buckets(db, number, analysis.buckets)


def _write_words(
    db: sqlite3.Connection, number: int, article: Article, analysis: Analysis, *, counted: bool
) -> None:
    db.execute(
        "INSERT OR REPLACE INTO contents VALUES (?, ?, ?, ?)",
        (number, dump_json(analysis.elements), dump_json(dict(article.extra)), article.text),
    )
    db.execute("INSERT OR REPLACE INTO profiles VALUES (?, ?)", (number, analysis.profile))
    name_index.index(db, number, analysis.mentions, counted=counted)


def _next_revision(db: sqlite3.Connection, number: int) -> int:
    (highest,) = db.execute(
        "SELECT max(revision) FROM (SELECT max(revision, undone_revision) AS revision"
        " FROM articles WHERE id = :id"
        " UNION ALL SELECT revision FROM revisions WHERE article = :id)",
        {"id": number},
    ).fetchone()
    return int(highest) + 1
