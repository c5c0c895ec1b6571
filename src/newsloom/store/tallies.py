"""What a selection holds, in all and of given groups, each from one pass over the articles."""

import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from newsloom.models import Elements
from newsloom.store.articles import dump_json, load_elements
from newsloom.store.groups import Table
from newsloom.store.selection import Selection

_COLUMN_OF = {"events": "e.id", "storylines": "e.storyline"}


class Pick(NamedTuple):
    """A selected article's number, that of its original, and what its event is described by."""

    number: int
    copy_of: int | None
    source: str | None
    day: str | None
    lang: str | None


def totals(
    db: sqlite3.Connection, selection: Selection, *, with_outlets: bool = False
) -> dict[str, int]:
    from newsloom.store.picked import Picked

    picked = Picked(db, selection)
    groups: tuple[Table, ...] = ("storylines", "events")
    counts: dict[str, int] = {table: picked.count(table) for table in groups}
    return (
        counts | {"articles": len(picked)} | ({"outlets": picked.outlets()} if with_outlets else {})
    )


def over_time(
    db: sqlite3.Connection, selection: Selection, runs: Sequence[tuple[str, str]]
) -> list[tuple[int, int, int]]:
    """The articles, events and outlets in each of these runs of days, which follow one another."""
    from newsloom.store.picked import Picked

    return Picked(db, selection).over_time(runs) if runs else []


def numbers(db: sqlite3.Connection, selection: Selection) -> list[int]:
    """Those of the selected articles, rising."""
    from newsloom.store.picked import Picked

    return list(Picked(db, selection).ids.tolist())


def first_day(db: sqlite3.Connection) -> str | None:
    (day,) = db.execute("SELECT min(day) FROM articles").fetchone()
    return str(day) if day else None


def picks_by_event(
    db: sqlite3.Connection, selection: Selection, table: Table, numbers: Sequence[int]
) -> dict[int, list[Pick]]:
    """The selected articles of these groups, oldest first. The cost follows the groups' size."""
    test, parameters = selection.test()
    picks = defaultdict(list)
    for event, *pick in db.execute(
        "SELECT e.id, a.id, a.copy_of, a.source, a.day, a.lang FROM events AS e"
        " CROSS JOIN articles AS a ON a.event = e.id"
        f" WHERE {_COLUMN_OF[table]} IN (SELECT value FROM json_each(?)) AND {test}"
        " ORDER BY a.time NULLS LAST, a.id",
        (dump_json(numbers), *parameters),
    ):
        picks[event].append(Pick(*pick))
    return dict(picks)


def elements_of(db: sqlite3.Connection, numbers: Sequence[int]) -> list[Elements]:
    """Those of each article, in the order given."""
    rows = db.execute(
        "SELECT c.elements FROM json_each(?) AS listed"
        " CROSS JOIN contents AS c ON c.article = listed.value ORDER BY listed.key",
        (dump_json(numbers),),
    )
    return [load_elements(stored) for (stored,) in rows]


def spans_until(db: sqlite3.Connection, storyline: int, day: str) -> list[tuple[str, str]]:
    """The first and last day of each of a storyline's events, as they stood on a day."""
    return db.execute(
        "SELECT first_day, CASE WHEN last_day <= ?2 THEN last_day ELSE"
        " (SELECT max(+day) FROM articles WHERE event = events.id AND +day <= ?2) END"
        " FROM events WHERE storyline = ?1 AND first_day <= ?2 ORDER BY 1",
        (storyline, day),
    ).fetchall()


def among(db: sqlite3.Connection, selection: Selection, numbers: Sequence[int]) -> set[int]:
    """Those of these articles that exist and are selected."""
    test, parameters = selection.test()
    rows = db.execute(
        f"SELECT a.id FROM articles AS a WHERE a.id IN (SELECT value FROM json_each(?)) AND {test}",
        (dump_json(numbers), *parameters),
    )
    return {number for (number,) in rows}


def extra_columns(db: sqlite3.Connection, selection: Selection) -> list[str]:
    """The names of the columns that came in beside the known ones."""
    where, parameters = selection.where()
    rows = db.execute(
        "SELECT DISTINCT field.key FROM articles AS a CROSS JOIN contents AS c ON c.article = a.id"
        f" CROSS JOIN json_each(c.extra) AS field WHERE {where} AND c.extra != '{{}}'",
        parameters,
    )
    return [name for (name,) in rows]


def membership(db: sqlite3.Connection, selection: Selection) -> list[tuple[object, ...]]:
    """Each article's id, revision, event and original, and what an import can mend in place."""
    where, parameters = selection.where()
    return db.execute(
        "SELECT id, revision, event, copy_of, date, source, url FROM articles AS a"
        f" WHERE {where} ORDER BY id",
        parameters,
    ).fetchall()
