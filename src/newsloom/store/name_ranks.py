"""The names of some articles, in the order of how many are about each."""

import json
import sqlite3
from collections.abc import Collection

from newsloom.models import EntityType
from newsloom.store.names import name_condition
from newsloom.store.selection import EVERYTHING, Selection

# A lone surname is no name of its own.
_WANTED = """s.articles AND (s.meant = s.root OR s.name != s.root) AND s.kind = coalesce(?, s.kind)
    AND (? IS NULL OR s.name IN (SELECT value FROM json_each(?)))"""
_SPELLINGS_A_NAME = 20


def ranked(
    db: sqlite3.Connection,
    selection: Selection,
    *,
    kind: EntityType | None,
    among: Collection[str] | None,
    limit: int | None,
    offset: int,
) -> list[str]:
    """The keys of one page of them."""
    listed = None if among is None else json.dumps(list(among))
    parameters: list[object] = [kind, listed, listed]
    if selection == EVERYTHING:  # The sums are stored, and the heaviest spellings settle the top.
        depth = -1 if limit is None else min(_SPELLINGS_A_NAME * (offset + limit), 1 << 60)
        rows = f"SELECT name, about, articles FROM spellings AS s WHERE {_WANTED}"
        rows += f" ORDER BY about DESC, articles DESC LIMIT {depth}"
    else:
        where, values = selection.where()
        rows = (
            "SELECT s.name, m.about, 1 AS articles FROM articles AS a CROSS JOIN mentions AS m"
            " ON m.article = a.id CROSS JOIN spellings AS s ON s.key = m.key"
            f" WHERE {_WANTED} AND {where}"
        )
        parameters += values
    found = db.execute(
        f"SELECT name FROM ({rows}) GROUP BY 1"
        " ORDER BY sum(about) DESC, sum(articles) DESC, 1 LIMIT ? OFFSET ?",
        (*parameters, -1 if limit is None else limit, offset),
    )
    return [name for (name,) in found]


def count(db: sqlite3.Connection, selection: Selection, name: str, *, about: bool) -> int:
    """How many of the selected articles are about a name, or mention it."""
    named, keys = name_condition(name, about=about)
    where, values = selection.test()
    query = f"SELECT count(*) FROM articles AS a WHERE {named} AND {where}"
    return int(db.execute(query, (*keys, *values)).fetchone()[0])
