"""Read and append to what the linker keeps between imports, and read the groups it may extend."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from typing import Literal

LinkTable = Literal["link_records", "link_term_counts"]

_LISTED = "(SELECT value FROM json_each(?))"


def read_blobs(db: sqlite3.Connection, table: LinkTable) -> Iterator[bytes]:
    return (data for (data,) in db.execute(f"SELECT data FROM {table} ORDER BY id"))


def append_blob(db: sqlite3.Connection, table: LinkTable, data: bytes) -> None:
    db.execute(f"INSERT INTO {table} (data) VALUES (?)", (data,))


def replace_blobs(db: sqlite3.Connection, table: LinkTable, data: bytes) -> None:
    for emptied in (table, "undo_link_index"):
        db.execute(f"DELETE FROM {emptied}")
    append_blob(db, table, data)


def drop(db: sqlite3.Connection) -> None:
    """The next import builds the index again, from the profiles that there are by then."""
    for table in ("link_records", "link_term_counts", "undo_link_index"):
        db.execute(f"DELETE FROM {table}")


def original_articles(db: sqlite3.Connection) -> list[int]:
    """All but reprints. Both halves read an index alone."""
    (listed,) = db.execute(
        "SELECT json_group_array(id) FROM articles INDEXED BY articles_by_event"
        " WHERE id NOT IN (SELECT id FROM articles WHERE copy_of IS NOT NULL)"
    ).fetchone()
    return list(json.loads(listed))


def unlinked_articles(db: sqlite3.Connection) -> list[int]:
    """Oldest first, and the undated last."""
    rows = db.execute(
        "SELECT id FROM articles INDEXED BY articles_by_event"
        " WHERE event IS NULL AND copy_of IS NULL ORDER BY time NULLS LAST, id"
    )
    return [article for (article,) in rows]


def read_profiles(
    db: sqlite3.Connection, articles: Sequence[int]
) -> list[tuple[int, float | None, bytes]]:
    """Each article's id, time and profile, by id."""
    return db.execute(
        "SELECT id, time, coalesce(data, x'') FROM articles LEFT JOIN profiles ON article = id"
        f" WHERE id IN {_LISTED} ORDER BY id",
        (json.dumps(articles),),
    ).fetchall()


def storyline_members(db: sqlite3.Connection, articles: Sequence[int]) -> list[tuple[int, ...]]:
    """Every original in these articles' storylines: its storyline, event and id."""
    return db.execute(
        "SELECT storyline, event, articles.id FROM events JOIN articles ON event = events.id"
        " WHERE copy_of IS NULL AND storyline IN (SELECT storyline FROM articles JOIN events"
        f" ON events.id = event WHERE articles.id IN {_LISTED})",
        (json.dumps(articles),),
    ).fetchall()


def read_membership(db: sqlite3.Connection, articles: Sequence[int]) -> list[tuple[int, int]]:
    """Each article's event and storyline, or 0 where it has none yet, by id."""
    return db.execute(
        "SELECT coalesce(event, 0), coalesce(storyline, 0)"
        " FROM articles LEFT JOIN events ON events.id = event"
        f" WHERE articles.id IN {_LISTED} ORDER BY articles.id",
        (json.dumps(articles),),
    ).fetchall()


def pinned_events(db: sqlite3.Connection) -> list[int]:
    """Events that a user shaped, named or moved an article to, and those of a named storyline.

    Merging one of the last would take it out of its storyline, or bring strangers in.
    """
    rows = db.execute(
        "SELECT id FROM events WHERE pinned UNION ALL SELECT event FROM articles WHERE pinned"
        " UNION ALL SELECT id FROM events WHERE user_title IS NOT NULL"
        " UNION ALL SELECT id FROM events"
        " WHERE storyline IN (SELECT id FROM storylines WHERE user_title IS NOT NULL)"
    )
    return [event for (event,) in rows]


def pinned_storylines(db: sqlite3.Connection) -> list[int]:
    """Storylines that a user shaped, named or moved an event to."""
    rows = db.execute(
        "SELECT id FROM storylines WHERE pinned UNION ALL SELECT storyline FROM events WHERE pinned"
        " UNION ALL SELECT id FROM storylines WHERE user_title IS NOT NULL"
    )
    return [storyline for (storyline,) in rows]
