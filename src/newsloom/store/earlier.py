"""The articles that came before a digest's own, and so decide what in it is new."""

import sqlite3
from collections.abc import Collection

from newsloom.store.articles import dump_json
from newsloom.store.selection import Selection


def latest_of_each(
    db: sqlite3.Connection, selection: Selection, storylines: Collection[int], *, most: int
) -> list[tuple[int, int]]:
    """Each storyline's newest selected articles, as (storyline, article), newest ones first."""
    where, parameters = selection.test()
    query = f"""
        SELECT storyline, id FROM (
            SELECT e.storyline, a.id, row_number() OVER (
                PARTITION BY e.storyline ORDER BY a.day DESC, a.time DESC, a.id DESC
            ) AS place
            FROM events AS e CROSS JOIN articles AS a ON a.event = e.id
            WHERE e.storyline IN (SELECT value FROM json_each(?)) AND {where}
        ) WHERE place <= ? ORDER BY place, id DESC
    """
    return db.execute(query, (dump_json(list(storylines)), *parameters, most)).fetchall()
