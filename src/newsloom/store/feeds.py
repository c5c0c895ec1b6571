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
    moved_to: str | None
    gone: bool

    @property
    def address(self) -> str:
        """Where to ask for it. Only `url` is the user's word, and so has their trust."""
        return self.moved_to or self.url


_COLUMNS = ", ".join(field.name for field in fields(Subscription))


def subscribe(
    db: sqlite3.Connection, url: str, *, title: str | None, timezone: str | None
) -> Subscription:
    """Following an address again keeps its id, tries it afresh, and changes any zone given."""
    same = "url = :url OR moved_to = :url"
    given = {"url": url, "title": title, "timezone": timezone}
    again = f"UPDATE feeds SET timezone = coalesce(:timezone, timezone), gone = 0 WHERE {same}"
    if not db.execute(again, given).rowcount:
        db.execute(
            "INSERT INTO feeds (url, title, timezone) VALUES (:url, :title, :timezone)", given
        )
    return Subscription(*db.execute(f"SELECT {_COLUMNS} FROM feeds WHERE {same}", given).fetchone())


def unsubscribe(db: sqlite3.Connection, number: int) -> None:
    db.execute("DELETE FROM feeds WHERE id = ?", (number,))


def subscriptions(db: sqlite3.Connection) -> list[Subscription]:
    return [Subscription(*row) for row in db.execute(f"SELECT {_COLUMNS} FROM feeds ORDER BY id")]


def outlets(db: sqlite3.Connection) -> list[tuple[str, str | None]]:
    """Every outlet's name in order of first use, with the link of its first article."""
    firsts = "SELECT min(id) FROM articles WHERE source IS NOT NULL GROUP BY source COLLATE NOCASE"
    return db.execute(
        f"SELECT source, url FROM articles WHERE id IN ({firsts}) ORDER BY id"
    ).fetchall()


def record_check(db: sqlite3.Connection, checked: Subscription) -> None:
    db.execute(
        "UPDATE feeds SET title = :title, etag = :etag, modified = :modified, seen = :seen,"
        " checked = :checked, error = :error, retry_at = :retry_at,"
        " moved_to = :moved_to, gone = :gone WHERE id = :id",
        asdict(checked),
    )
