"""The followed feeds and the state of each."""

import sqlite3
from dataclasses import asdict, dataclass, fields


@dataclass(frozen=True, slots=True)
class Subscription:
    """A row of the `feeds` table. Its `url` may hold secrets."""

    id: int
    url: str
    title: str | None
    timezone: str | None
    etag: str | None
    modified: str | None
    seen: str
    checked: str | None
    error: str | None
    retry_at: float


_COLUMNS = ", ".join(field.name for field in fields(Subscription))


def subscribe(
    db: sqlite3.Connection, url: str, *, title: str | None, timezone: str | None
) -> Subscription:
    """Following an address again keeps its id, and changes only its zone, if one is given."""
    rows = db.execute(
        f"UPDATE feeds SET timezone = coalesce(?, timezone) WHERE url = ? RETURNING {_COLUMNS}",
        (timezone, url),
    ).fetchall()
    if not rows:
        rows = db.execute(
            f"INSERT INTO feeds (url, title, timezone) VALUES (?, ?, ?) RETURNING {_COLUMNS}",
            (url, title, timezone),
        ).fetchall()
    return Subscription(*rows[0])


def unsubscribe(db: sqlite3.Connection, number: int) -> None:
    db.execute("DELETE FROM feeds WHERE id = ?", (number,))


def subscriptions(db: sqlite3.Connection) -> list[Subscription]:
    return [Subscription(*row) for row in db.execute(f"SELECT {_COLUMNS} FROM feeds ORDER BY id")]


def record_check(db: sqlite3.Connection, checked: Subscription) -> None:
    db.execute(
        "UPDATE feeds SET title = :title, etag = :etag, modified = :modified, seen = :seen,"
        " checked = :checked, error = :error, retry_at = :retry_at WHERE id = :id",
        asdict(checked),
    )
