"""Look names up in the index, and select the articles that are about one or mention it."""

import json
import sqlite3
from collections.abc import Collection
from typing import NamedTuple

from newsloom.models import EntityType
from newsloom.store.search import any_phrase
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
# A name's key need not have a row of its own.
_NAME_MEANT = """coalesce((
    SELECT iif(s.meant = s.root OR s.name != s.root, s.name,
               coalesce((SELECT name FROM spellings WHERE key = s.meant), s.meant))
    FROM json_each(?) AS typed CROSS JOIN spellings AS s ON s.key = typed.value
    ORDER BY typed.id LIMIT 1
), ?)"""
_INDEXED = """SELECT article FROM meant CROSS JOIN spellings USING (name)
    CROSS JOIN mentions AS m ON m.key = spellings.key"""
# News of Acme Cloud is news of Acme. A short form in Latin letters will not do for this: Deutsche
# Bank goes by "Deutsche", and does not own Deutsche Telekom.
_IS_ON_A_UNIT = """EXISTS (
    SELECT 1 FROM own CROSS JOIN mentions AS unit
    WHERE own.kind = 'organization' AND own.articles AND (own.is_root OR unicode(own.key) > 127)
    AND unit.article = search.rowid AND unit.about AND unit.kind = 'organization'
    AND instr('"' || unit.key || unit.ties, '"' || own.key)
)"""
# The tagger misses many a short form in a Chinese headline, and the article was judged without it.
_IS_HEADLINED_UNSEEN = """EXISTS (
    SELECT 1 FROM own CROSS JOIN articles AS headed
    WHERE own.kind = 'organization' AND own.articles AND unicode(own.key) > 127
    AND headed.id = search.rowid AND instr(headed.title, own.written) AND NOT EXISTS (
        SELECT 1 FROM mentions AS seen WHERE seen.article = headed.id AND (
            seen.key = own.key OR instr(seen.ties, json_quote(own.key))
            OR (instr(seen.key, own.key) AND instr(headed.title, seen.written))
        )
    )
)"""
_IS_AN_ACCIDENT = """EXISTS (
    SELECT 1 FROM (SELECT written FROM own UNION ALL SELECT ?) AS sought
    CROSS JOIN articles AS headed WHERE unicode(sought.written) > 127
    AND headed.id = search.rowid AND straddles_words(headed.title, sought.written)
)"""
# The index knows only what the tagger found in an opening, so telling spellings are searched for
# too. Those found do not count where they are part of another name, or stand for one.
_NAMED = f"""a.id IN (
    WITH meant AS (SELECT {_NAME_MEANT} AS name), own AS (
        SELECT key, written, kind, key = root AS is_root,
        articles + (key IN (SELECT key FROM aliases)) + EXISTS (
            SELECT 1 FROM name_evidence AS e
            WHERE e.key = spellings.key AND e.kind = 'organization'
            AND (tie = 'formed' OR (tie = 'defined' AND unicode(e.key) > 127))
        ) AS articles FROM meant CROSS JOIN spellings USING (name)
    )
    {_INDEXED} {{indexed}} UNION ALL SELECT rowid FROM search WHERE search MATCH (
        SELECT name_phrases(
            json_group_array(json_array(written, kind, articles)),
            iif((SELECT name FROM meant) = '', '', ?), {{headlines}}
        ) FROM own
    ) AND (+rowid NOT IN ({_INDEXED}) AND NOT EXISTS (
        SELECT 1 FROM mentions AS other CROSS JOIN own WHERE other.article = search.rowid
        AND own.articles AND instr(other.key || other.ties, own.key)
    ) OR {_IS_ON_A_UNIT} OR {_IS_HEADLINED_UNSEEN}) AND NOT {_IS_AN_ACCIDENT}
)"""
_CONDITIONS = {
    True: _NAMED.format(indexed="AND m.about = 1", headlines=1),
    False: _NAMED.format(indexed="", headlines=0),
}


def name_condition(typed: str, *, about: bool) -> tuple[str, list[object]]:
    """A condition on `articles AS a`. A name that could be several selects nothing."""
    return _CONDITIONS[about], [*_keys(typed), typed, typed]


def name_phrases(spellings: str, typed: str, headlines: int) -> str:
    """The SQL function that turns a name's spellings, or else what was typed, into a search."""
    from newsloom.text.names.aliases import is_telling

    ranked = sorted(json.loads(spellings), key=lambda row: (-row[2], row[0]))
    # A surname alone may be anyone's, unless it is how the headlines know someone.
    seen = [row[0] for row in ranked if row[2] or " " in row[0]] if ranked else [typed]
    phrases = [*filter(is_telling, seen)][:_PHRASES]
    people = {written for written, kind, _ in ranked if kind == "person" and written.isascii()}
    anywhere = [each for each in phrases if not headlines and (" " in each or each not in people)]
    in_title = any_phrase(each for each in phrases if each not in anywhere)
    return f"title : ({in_title}) OR {any_phrase(anywhere)}"


def name_meant(db: sqlite3.Connection, typed: str) -> str:
    """The key of the name that a user means; empty if there are several."""
    return str(db.execute(f"SELECT {_NAME_MEANT}", _keys(typed)).fetchone()[0])


def is_written(db: sqlite3.Connection, typed: str) -> bool:
    """Whether some article has these words, and they could be a name."""
    query = "SELECT 1 FROM search WHERE search MATCH ? LIMIT 1"
    return db.execute(query, (name_phrases("[]", typed, False),)).fetchone() is not None


def is_headlined_alone(db: sqlite3.Connection, typed: str, key: str) -> bool:
    """Whether, under most of the headlines that have these words, no name holds them."""
    (share,) = db.execute(
        "SELECT avg(NOT EXISTS (SELECT 1 FROM mentions WHERE article = found AND instr(key, ?)))"
        f" FROM (SELECT rowid AS found FROM search WHERE search MATCH ? LIMIT {_NEAREST})",
        (key, name_phrases("[]", typed, True)),
    ).fetchone()
    return share is not None and bool(share > 0.5)


def spellings_of(db: sqlite3.Connection, names: Collection[str]) -> list[Spelling]:
    rows = db.execute(f"{_SELECT} WHERE name IN {_LISTED}", (json.dumps(list(names)),))
    return list(map(Spelling._make, rows))


def spellings_keyed(db: sqlite3.Connection, keys: Collection[str]) -> list[Spelling]:
    rows = db.execute(f"{_SELECT} WHERE key IN {_LISTED}", (json.dumps(list(keys)),))
    return list(map(Spelling._make, rows))


def written_somewhere(db: sqlite3.Connection, keys: Collection[str]) -> set[str]:
    """Those that some article uses, as against those that are only formed by rule."""
    rows = db.execute(
        f"SELECT value FROM {_LISTED} WHERE EXISTS (SELECT 1 FROM name_evidence WHERE key = value"
        " AND tie NOT IN ('formed', 'possible', 'apart'))",
        (json.dumps(list(keys)),),
    )
    return {key for (key,) in rows}


def spellings_holding(db: sqlite3.Connection, *parts: str) -> list[Spelling]:
    """The commonest whose key has each of these in it, in any order."""
    holds = " AND ".join(["instr(key, ?)"] * len(parts))
    query = f"{_SELECT} WHERE {holds} ORDER BY +about DESC, articles DESC LIMIT {_NEAREST}"
    return list(map(Spelling._make, db.execute(query, parts)))


def spellings_near(db: sqlite3.Connection, key: str) -> list[Spelling]:
    """The commonest that open with the same character and are about as long."""
    rows = db.execute(
        f"{_SELECT} WHERE key > ?1 AND key < ?1 || char(1114111) AND abs(length(key) - ?2) < 3"
        f" ORDER BY articles DESC LIMIT {_NEAREST}",
        (key[0], len(key)),
    )
    return list(map(Spelling._make, rows))


def _keys(typed: str) -> tuple[str, str]:
    keys = typed_keys(typed)
    return json.dumps(keys), keys[0]
