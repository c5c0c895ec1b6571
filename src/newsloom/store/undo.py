"""Put back the rows that a change overwrote, around whatever has come since."""

import sqlite3
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import orjson

from newsloom.models import Article
from newsloom.store import articles


class Point(NamedTuple):
    """A row of `undo_points`: how the archive stood before a change."""

    change: int
    last_article: int
    last_event: int
    last_storyline: int
    last_import: int
    encoder: str | None
    last_added: int


def _now(kind: str, column: str) -> str:
    """Where a group's id leads: a refresh may have merged it since."""
    return (
        f"coalesce((SELECT new FROM redirects WHERE kind = '{kind}' AND old = {column}), {column})"
    )


_TOUCH = (
    "UPDATE events SET stale = 1 WHERE id IN (SELECT event FROM articles"
    " WHERE id IN (SELECT article FROM undo_places WHERE change = :change))",
    "UPDATE storylines SET stale = 1 WHERE id IN (SELECT storyline FROM events"
    " WHERE id IN (SELECT id FROM undo_events WHERE change = :change))",
)
_RESTORE = (
    "DELETE FROM redirects"
    " WHERE (kind, old) IN (SELECT kind, old FROM undo_redirects WHERE change = :change)",
    "INSERT INTO redirects SELECT kind, old, coalesce((SELECT new FROM redirects AS since"
    " WHERE since.kind = was.kind AND since.old = was.new), new)"
    " FROM undo_redirects AS was WHERE change = :change AND new IS NOT NULL",
    "INSERT INTO storylines (id, pinned, user_title) SELECT id, pinned, user_title"
    f" FROM undo_storylines WHERE change = :change AND id = {_now('s', 'id')}"
    " ON CONFLICT (id) DO UPDATE"
    " SET stale = 1, pinned = excluded.pinned, user_title = excluded.user_title",
    "INSERT INTO events (id, storyline, link_score, link_to, pinned, user_title)"
    f" SELECT id, {_now('s', 'storyline')}, link_score, link_to, pinned, user_title"
    f" FROM undo_events WHERE change = :change AND id = {_now('e', 'id')}"
    " ON CONFLICT (id) DO UPDATE SET stale = 1, storyline = excluded.storyline,"
    " link_score = excluded.link_score, link_to = excluded.link_to, pinned = excluded.pinned,"
    " user_title = excluded.user_title",
    f"UPDATE articles SET event = {_now('e', 'was.event')}, link_score = was.link_score,"
    " link_to = was.link_to, pinned = was.pinned, copy_of = was.copy_of"
    " FROM undo_places AS was WHERE change = :change AND article = articles.id",
    # A refresh may have merged a group into one that a removal then emptied.
    "INSERT OR IGNORE INTO events (id, storyline)"
    f" SELECT {_now('e', 'id')}, {_now('s', 'storyline')} FROM undo_events WHERE change = :change",
    "INSERT OR IGNORE INTO storylines (id) SELECT storyline FROM events WHERE stale",
)


def point(db: sqlite3.Connection, change: int) -> Point:
    query = f"SELECT {', '.join(Point._fields)} FROM undo_points WHERE change = ?"
    return Point._make(db.execute(query, (change,)).fetchone())


def added_articles(db: sqlite3.Connection, before: Point) -> list[int]:
    """Those that the change added and no feed has brought since, newest first."""
    rows = db.execute(
        "SELECT id FROM articles WHERE id > :last_article AND id <= :last_added"
        " AND fed <= :last_import ORDER BY id DESC",
        before._asdict(),
    )
    return [number for (number,) in rows]


def former_versions(db: sqlite3.Connection, before: Point) -> Iterator[tuple[int, Article, int]]:
    """Each article that the change revised or mended, as it was, with its arrival."""
    rows = db.execute(
        "SELECT article, revision, arrival, external_id, date, source, url, guid, lang, extra"
        " FROM undo_versions WHERE change = ?",
        (before.change,),
    ).fetchall()
    for number, revision, arrival, external_id, date, source, url, guid, lang, extra in rows:
        words = articles.get_revision(db, number, revision)
        known = replace(words, external_id=external_id, date=date, source=source, url=url)
        yield number, replace(known, guid=guid, lang=lang, extra=orjson.loads(extra)), arrival


def drop_new_versions(db: sqlite3.Connection, before: Point) -> None:
    """Forget the revisions and rows that the change brought to older articles."""
    for statement in (
        "UPDATE articles SET undone_revision = max(undone_revision, brought.revision)"
        " FROM (SELECT article, max(revision) AS revision FROM undo_revisions"
        " WHERE change = :change GROUP BY 1) AS brought WHERE article = id",
        "DELETE FROM revisions WHERE (article, revision) IN"
        " (SELECT article, revision FROM undo_revisions WHERE change = :change)",
        "DELETE FROM fingerprints WHERE fingerprint IN"
        " (SELECT fingerprint FROM undo_fingerprints WHERE change = :change)",
    ):
        db.execute(statement, before._asdict())


def later_articles(db: sqlite3.Connection, before: Point) -> list[tuple[int, int]]:
    """Each original that has come since, and the member of its event that it was linked to."""
    return db.execute(
        "SELECT late.id, late.link_to FROM articles AS late CROSS JOIN articles AS closest"
        " ON closest.id = late.link_to AND closest.event = late.event"
        " WHERE late.id > :last_article AND late.copy_of IS NULL ORDER BY late.id",
        before._asdict(),
    ).fetchall()


def later_events(db: sqlite3.Connection, before: Point) -> list[tuple[int, int]]:
    """Each event that has come since, and the article of its storyline that it was linked to."""
    return db.execute(
        "SELECT late.id, late.link_to FROM events AS late"
        " CROSS JOIN articles ON articles.id = late.link_to CROSS JOIN events AS closest"
        " ON closest.id = articles.event AND closest.storyline = late.storyline"
        " WHERE late.id > :last_event ORDER BY late.id",
        before._asdict(),
    ).fetchall()


def restore_groups(db: sqlite3.Connection, before: Point) -> None:
    """Members, ids, names, pins and redirects. Both ends of every move become stale."""
    for statement in (*_TOUCH, *_RESTORE, *_TOUCH):
        db.execute(statement, before._asdict())


def restore_linker(db: sqlite3.Connection, before: Point) -> None:
    """Take an import out of what the linkers keep between imports."""
    query = "SELECT last_record, last_counts FROM undo_link_index WHERE change = ?"
    ends = db.execute(query, (before.change,)).fetchone()
    (fed,) = db.execute(
        "SELECT count(*) FROM changes WHERE id > ? AND kind = 'refresh'", (before.change,)
    ).fetchone()
    if not ends or fed:  # What is dropped whole is built again by the next import.
        ends = 0, 0
        db.execute("DELETE FROM undo_link_index")
    db.execute("DELETE FROM link_records WHERE id > ?", ends[:1])
    db.execute("DELETE FROM link_term_counts WHERE id > ?", ends[1:])
    db.execute("UPDATE grouping_choice SET encoder = ?", (before.encoder,))
    if before.encoder is None:
        db.execute("DELETE FROM event_vectors")
    if not db.execute("SELECT 1 FROM articles").fetchone():
        for table in ("grouping_choice", "nsem_arrays", "nsem_words"):
            db.execute(f"DELETE FROM {table}")
