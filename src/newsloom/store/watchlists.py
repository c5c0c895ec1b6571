"""Saved filters, and how far each reader of digests has read."""

import sqlite3
from dataclasses import astuple, dataclass

import orjson

from newsloom.errors import NotFoundError
from newsloom.store.articles import dump_json


@dataclass(frozen=True, slots=True)
class Watchlist:
    """A filter with its own "last seen". One without a name is known by its conditions."""

    name: str
    query: tuple[str, ...] = ()
    source: tuple[str, ...] = ()
    lang: str | None = None
    about: tuple[str, ...] = ()
    mentions: tuple[str, ...] = ()

    @property
    def conditions(self) -> tuple[object, ...]:
        """Equal for two filters that differ only in their order."""
        # Without names, a reader's key is what it was before there were any.
        names = (sorted(self.about), sorted(self.mentions)) if self.about or self.mentions else ()
        return sorted(self.query), sorted(self.source), self.lang, *names

    @property
    def reader(self) -> str:
        """What its place is kept under."""
        return f"name:{self.name.lower()}" if self.name else f"filter:{dump_json(self.conditions)}"


def save(db: sqlite3.Connection, watchlist: Watchlist) -> None:
    name, *conditions = astuple(watchlist)
    db.execute("INSERT INTO watchlists VALUES (?, ?)", (name, dump_json(conditions)))


def all_saved(db: sqlite3.Connection) -> list[Watchlist]:
    rows = db.execute("SELECT name, filter FROM watchlists ORDER BY name")
    return [_watchlist(*row) for row in rows]


def find(db: sqlite3.Connection, name: str) -> Watchlist | None:
    """In any letter case, as with places. SQLite would fold ASCII letters only."""
    alike = [each for each in all_saved(db) if each.name.lower() == name.strip().lower()]
    return max(alike, key=lambda each: each.name == name, default=None)


def get(db: sqlite3.Connection, name: str) -> Watchlist:
    if found := find(db, name):
        return found
    raise NotFoundError(f"no watchlist named {name!r}: make one with `newsloom watch`")


def delete(db: sqlite3.Connection, watchlist: Watchlist) -> None:
    db.execute("DELETE FROM watchlists WHERE name = ?", (watchlist.name,))
    db.execute("DELETE FROM bookmarks WHERE reader = ?", (watchlist.reader,))


def last_seen(db: sqlite3.Connection, reader: str) -> int | None:
    row = db.execute("SELECT arrival FROM bookmarks WHERE reader = ?", (reader,)).fetchone()
    return int(row[0]) if row else None


def mark_seen(db: sqlite3.Connection, reader: str, arrival: int) -> None:
    db.execute(
        "INSERT INTO bookmarks VALUES (?, ?)"
        " ON CONFLICT (reader) DO UPDATE SET arrival = max(arrival, excluded.arrival)",
        (reader, arrival),
    )


def move_back(db: sqlite3.Connection, reader: str, arrival: int) -> None:
    db.execute("UPDATE bookmarks SET arrival = min(arrival, ?) WHERE reader = ?", (arrival, reader))


def _watchlist(name: str, conditions: str) -> Watchlist:
    query, source, lang, *names = orjson.loads(conditions)
    return Watchlist(name, tuple(query), tuple(source), lang, *map(tuple, names))
