"""Put events and storylines in order, and read them as they are stored: whole."""

import sqlite3
from collections.abc import Sequence
from typing import Any, Literal, get_args

from newsloom.errors import InputError
from newsloom.grouping.states import state_on
from newsloom.models import Elements, Event, Storyline
from newsloom.store.articles import dump_json, load_elements
from newsloom.store.selection import EVERYTHING, Selection

Order = Literal["rank", "size", "date", "relevance"]
Table = Literal["events", "storylines"]

_OUTLINE = """g.id, g.title, g.user_title, g.storyline, g.first_day, g.last_day,
    g.articles, g.copies, g.sources, g.lang"""
_EVENT = f"{_OUTLINE}, g.elements"
_NO_ELEMENTS = Elements()
_STORYLINE = """g.id, coalesce(g.user_title, g.title), g.resumed_day,
    g.first_day, g.last_day, g.events, g.articles, g.sources, g.lang, g.elements"""
_LISTED = "json_each(?) AS listed CROSS JOIN {table} AS g ON g.id = listed.value"

_STORED_ORDER = {
    "rank": "rank DESC, id",
    "size": "articles DESC, id",
    "date": "last_day DESC, articles DESC, id DESC",
}


def in_order(
    db: sqlite3.Connection,
    table: Table,
    selection: Selection,
    *,
    order: Order,
    limit: int | None = None,
    offset: int = 0,
) -> list[int]:
    """The groups that have a selected article, ordered by those articles alone."""
    if order not in get_args(Order):
        raise InputError(f"cannot sort by {order!r}: choose from {', '.join(get_args(Order))}")
    if order == "relevance" and not selection.query:
        order = "rank"
    if selection == EVERYTHING and (table, order) != ("events", "rank"):
        query = f"SELECT id FROM {table} ORDER BY {_STORED_ORDER[order]} LIMIT ? OFFSET ?"
        return [number for (number,) in db.execute(query, (-1 if limit is None else limit, offset))]
    from newsloom.store import relevance
    from newsloom.store.picked import Picked

    picked = Picked(db, selection)
    scores = relevance.of_query(db, selection.query, picked.ids) if order == "relevance" else None
    most = None if limit is None else offset + limit
    return list(picked.groups_in_order(table, order, most, scores)[offset:].tolist())


def last_reported(db: sqlite3.Connection, selection: Selection, limit: int) -> list[int]:
    """Events by the time of their newest selected article."""
    where, parameters = selection.where()
    found: dict[int, None] = {}
    for (number,) in db.execute(
        f"SELECT a.event FROM articles AS a WHERE {where}"
        " ORDER BY a.day DESC, a.time DESC, a.id DESC",
        parameters,
    ):
        if len(found) == limit:
            break
        found[number] = None
    return list(found)


def count(db: sqlite3.Connection, table: Table, selection: Selection) -> int:
    """How many groups have a selected article."""
    if selection == EVERYTHING:
        return int(db.execute(f"SELECT count(*) FROM {table}").fetchone()[0])
    from newsloom.store.picked import Picked

    return Picked(db, selection).count(table)


def read_events(
    db: sqlite3.Connection, numbers: Sequence[int], *, named: bool = True
) -> list[Event]:
    """In the order given."""
    return [event_of_row(row, named=named) for row in _listed(db, "events", _EVENT, numbers)]


def read_outlines(db: sqlite3.Connection, numbers: Sequence[int]) -> list[Event]:
    """As `read_events`, under their automatic titles and without their elements, which is quick."""
    return [
        Event(f"e{number}", title, f"s{storyline}", *rest, _NO_ELEMENTS)  # type: ignore[call-arg]
        for number, title, _, storyline, *rest in _listed(db, "events", _OUTLINE, numbers)
    ]


def read_storylines(
    db: sqlite3.Connection, numbers: Sequence[int], *, now: str | None
) -> list[Storyline]:
    """In the order given."""
    return [_storyline(row, now) for row in _listed(db, "storylines", _STORYLINE, numbers)]


def user_titles(db: sqlite3.Connection, table: Table, numbers: Sequence[int]) -> dict[int, str]:
    """The names that users gave to any of these groups."""
    rows = _listed(db, table, "g.id, g.user_title", numbers)
    return {number: title for number, title in rows if title is not None}


def events_of(db: sqlite3.Connection, storyline: int) -> list[Event]:
    """In date order."""
    return [event_of_row(row) for row in event_rows(db, storyline)]


def event_rows(db: sqlite3.Connection, storyline: int) -> list[tuple[Any, ...]]:
    """A storyline's events as stored, which is quick to send to a worker."""
    query = (
        f"SELECT {_EVENT} FROM events AS g WHERE storyline = ? ORDER BY first_day NULLS LAST, id"
    )
    return db.execute(query, (storyline,)).fetchall()


def event_of_row(row: tuple[Any, ...], *, named: bool = True) -> Event:
    """Unless `named`, it has its automatic title, whatever a user has called it."""
    number, title, name, storyline, start, end, articles, copies, sources, lang, elements = row
    title = name if named and name else title
    counts = articles, copies, sources
    return Event(
        f"e{number}", title, f"s{storyline}", start, end, *counts, lang, load_elements(elements)
    )


def _storyline(row: tuple[Any, ...], now: str | None) -> Storyline:
    number, title, resumed, start, end, events, articles, sources, lang, elements = row
    state = state_on(now, start=start, end=end, resumed=resumed)
    counts = events, articles, sources
    return Storyline(f"s{number}", title, state, start, end, *counts, lang, load_elements(elements))


def _listed(
    db: sqlite3.Connection, table: Table, columns: str, numbers: Sequence[int]
) -> sqlite3.Cursor:
    query = f"SELECT {columns} FROM {_LISTED.format(table=table)} ORDER BY listed.key"
    return db.execute(query, (dump_json(numbers),))
