"""Read events and storylines."""

import sqlite3
from typing import Any, Literal

from newsloom.errors import InputError
from newsloom.models import Event, Storyline
from newsloom.store.articles import load_elements
from newsloom.store.selection import EVERYTHING, Selection

Order = Literal["rank", "size", "date"]

# A storyline is dormant after this many silent days, and new or revived for a week.
DORMANT_AFTER_DAYS = 14
_FRESH_DAYS = 7

_EVENT = """g.id, coalesce(g.user_title, g.title), g.storyline, g.first_day, g.last_day,
    g.articles, g.copies, g.sources, g.lang, g.elements"""
_STORYLINE = f"""g.id, coalesce(g.user_title, g.title),
    CASE WHEN julianday(?1) - julianday(g.last_day) > {DORMANT_AFTER_DAYS} THEN 'dormant'
         WHEN julianday(?1) - julianday(g.resumed_day) < {_FRESH_DAYS} THEN 'revived'
         WHEN julianday(?1) - julianday(g.first_day) >= {_FRESH_DAYS} THEN 'developing'
         ELSE 'new' END,
    g.first_day, g.last_day, g.events, g.articles, g.sources, g.lang, g.elements"""
_BY_DATE = "g.last_day DESC, g.articles DESC, g.id DESC"
_BY_SIZE = "g.articles DESC, g.id"
# An original counts two, a reprint one, and each outlet two more.
_BREADTH = "count(*) + sum(a.copy_of IS NULL) + 2 * count(DISTINCT a.source COLLATE NOCASE)"


def events(
    db: sqlite3.Connection,
    selection: Selection,
    *,
    order: Order = "date",
    limit: int | None = None,
    offset: int = 0,
) -> list[Event]:
    """Events with a selected article. For events, `rank` is the breadth of those articles."""
    where, parameters = selection.where()
    source = "events AS g"
    if selection != EVERYTHING or order == "rank":
        # The plus keeps SQLite from reading every article in order of event, to spare a sort.
        hits = _hits("+a.event", f"articles AS a WHERE {where}", order)
        source = f"{hits} CROSS JOIN events AS g USING (id)"
    rows = db.execute(
        f"SELECT {_EVENT} FROM {source} {_page(order, f'breadth DESC, {_BY_DATE}', limit, offset)}",
        parameters,
    )
    return [event_of_row(row) for row in rows]


def storylines(
    db: sqlite3.Connection,
    selection: Selection,
    *,
    now: str | None,
    order: Order = "rank",
    limit: int | None = None,
    offset: int = 0,
) -> list[Storyline]:
    """Storylines with a selected article. Under a filter, only those articles count for rank."""
    where, parameters = selection.where()
    source, by_rank = "storylines AS g", "g.rank DESC, g.id"
    if selection != EVERYTHING:
        selected = f"articles AS a CROSS JOIN events AS e ON e.id = a.event WHERE {where}"
        source = f"{_hits('e.storyline', selected, order)} CROSS JOIN storylines AS g USING (id)"
        by_rank = f"breadth DESC, {by_rank}"
    rows = db.execute(
        f"SELECT {_STORYLINE} FROM {source} {_page(order, by_rank, limit, offset)}",
        (now, *parameters),
    )
    return [_storyline(row) for row in rows]


def count(db: sqlite3.Connection, table: str, selection: Selection) -> int:
    """How many `events` or `storylines` have a selected article."""
    where, parameters = selection.where()
    query = f"SELECT count(*) FROM {table}"
    if selection != EVERYTHING and table == "events":
        query = f"SELECT count(DISTINCT +a.event) FROM articles AS a WHERE {where}"
    elif selection != EVERYTHING:
        query = (
            "SELECT count(DISTINCT e.storyline)"
            f" FROM articles AS a CROSS JOIN events AS e ON e.id = a.event WHERE {where}"
        )
    return int(db.execute(query, parameters).fetchone()[0])


def event(db: sqlite3.Connection, number: int) -> Event:
    return event_of_row(
        db.execute(f"SELECT {_EVENT} FROM events AS g WHERE id = ?", (number,)).fetchone()
    )


def storyline(db: sqlite3.Connection, number: int, *, now: str | None) -> Storyline:
    query = f"SELECT {_STORYLINE} FROM storylines AS g WHERE id = ?2"
    return _storyline(db.execute(query, (now, number)).fetchone())


def events_of(db: sqlite3.Connection, storyline: int) -> list[Event]:
    """In date order."""
    return [event_of_row(row) for row in event_rows(db, storyline)]


def event_rows(db: sqlite3.Connection, storyline: int) -> list[tuple[Any, ...]]:
    """A storyline's events as stored, which is quick to send to a worker."""
    query = (
        f"SELECT {_EVENT} FROM events AS g WHERE storyline = ? ORDER BY first_day NULLS LAST, id"
    )
    return db.execute(query, (storyline,)).fetchall()


def _hits(group: str, selected: str, order: Order) -> str:
    """The ids of the selected articles' groups, with their breadth if the order needs it."""
    if order == "rank":
        return f"(SELECT {group} AS id, {_BREADTH} AS breadth FROM {selected} GROUP BY 1)"
    return f"(SELECT DISTINCT {group} AS id FROM {selected})"


def _page(order: Order, by_rank: str, limit: int | None, offset: int) -> str:
    columns = {"rank": by_rank, "size": _BY_SIZE, "date": _BY_DATE}
    if order not in columns:
        raise InputError(f"cannot sort by {order!r}: choose from {', '.join(columns)}")
    return f"ORDER BY {columns[order]} LIMIT {-1 if limit is None else limit:d} OFFSET {offset:d}"


def event_of_row(row: tuple[Any, ...]) -> Event:
    number, title, storyline, start, end, articles, copies, sources, lang, elements = row
    counts = articles, copies, sources
    return Event(
        f"e{number}", title, f"s{storyline}", start, end, *counts, lang, load_elements(elements)
    )


def _storyline(row: tuple[Any, ...]) -> Storyline:
    number, title, state, start, end, events, articles, sources, lang, elements = row
    counts = events, articles, sources
    return Storyline(f"s{number}", title, state, start, end, *counts, lang, load_elements(elements))
