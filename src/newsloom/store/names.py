"""Look names up in the index, and select the articles that are about one or mention it."""

import json
import sqlite3
from collections.abc import Collection
from typing import NamedTuple

from newsloom.models import EntityType
from newsloom.store.search import match_expression
from newsloom.text.names.keys import typed_keys

_PHRASES = 8
_NEAREST = 2000


class Spelling(NamedTuple):
    """A row of `spellings`."""

    key: str
    written: str
    kind: EntityType
    articles: int
    about: int
    root: str
    meant: str
    name: str


_SELECT = f"SELECT {', '.join(Spelling._fields)} FROM spellings"
_LISTED = "(SELECT value FROM json_each(?))"
# A root need not have a row of its own, but some spelling that leads to it has.
_MEANT = """(SELECT iif(s.meant = s.root OR s.name != s.root, s.name, coalesce(
    (SELECT name FROM spellings WHERE key = s.meant), s.meant
)) FROM spellings AS s WHERE s.key = ?)"""


def name_condition(typed: str, *, about: bool) -> tuple[str, list[object]]:
    """A condition on `articles AS a`. A name that is unknown or ambiguous selects nothing."""
    name, keys = _name_of(typed)
    indexed = (
        f"SELECT article FROM mentions WHERE key IN (SELECT key FROM spellings WHERE name = {name})"
    )
    if about:
        return f"a.id IN ({indexed} AND about = 1)", [*keys]
    # The index knows an article's opening. Further down, only a telling spelling can be trusted.
    phrases = (
        "SELECT name_phrases(json_group_array(json_array(written, kind, articles)))"
        f" FROM spellings WHERE name = {name}"
    )
    searched = f"SELECT rowid FROM search WHERE search MATCH ({phrases})"
    return f"a.id IN ({indexed} UNION ALL {searched})", [*keys, *keys]


def name_phrases(spellings: str) -> str:
    """The SQL function that turns a name's spellings into a search for them."""
    from newsloom.text.names.aliases import is_telling

    ranked = sorted(json.loads(spellings), key=lambda row: (-row[2], row[0]))
    seen = [row for row in ranked if row[2] or " " in row[0]]
    telling = [written for written, kind, _ in seen if is_telling(written, kind)]
    return match_expression(
        [f'"{each.replace(chr(34), " ")}"' for each in telling[:_PHRASES]] or [""]
    )


def name_meant(db: sqlite3.Connection, typed: str) -> str:
    """The key of the name that a user means; empty if there are several."""
    name, keys = _name_of(typed)
    return str(db.execute(f"SELECT {name}", keys).fetchone()[0])


def spellings_of(db: sqlite3.Connection, names: Collection[str]) -> list[Spelling]:
    rows = db.execute(f"{_SELECT} WHERE name IN {_LISTED}", (json.dumps(list(names)),))
    return list(map(Spelling._make, rows))


def spellings_keyed(db: sqlite3.Connection, keys: Collection[str]) -> list[Spelling]:
    rows = db.execute(f"{_SELECT} WHERE key IN {_LISTED}", (json.dumps(list(keys)),))
    return list(map(Spelling._make, rows))


def spellings_holding(db: sqlite3.Connection, part: str) -> list[Spelling]:
    """The commonest whose key has this in it."""
    query = f"{_SELECT} WHERE instr(key, ?) ORDER BY about DESC, articles DESC LIMIT {_NEAREST}"
    return list(map(Spelling._make, db.execute(query, (part,))))


def spellings_near(db: sqlite3.Connection, key: str) -> list[Spelling]:
    """The commonest that open with the same character and are about as long."""
    rows = db.execute(
        f"{_SELECT} WHERE key > ?1 AND key < ?1 || char(1114111) AND abs(length(key) - ?2) < 3"
        f" ORDER BY articles DESC LIMIT {_NEAREST}",
        (key[0], len(key)),
    )
    return list(map(Spelling._make, rows))


def _name_of(typed: str) -> tuple[str, list[str]]:
    keys = typed_keys(typed)
    return f"coalesce({', '.join([_MEANT] * len(keys))}, ?)", [*keys, keys[0]]
