"""List and count the articles that a search finds, which may be very many."""

import sqlite3
from collections.abc import Iterable, Iterator

from newsloom.models import Article
from newsloom.store import articles
from newsloom.store.selection import Selection


def in_order(
    db: sqlite3.Connection, selection: Selection, *, order: str, limit: int | None, offset: int
) -> list[int]:
    """Their numbers, by "relevance" or else newest first."""
    from newsloom.store import relevance
    from newsloom.store.picked import Picked

    picked = Picked(db, selection)
    scores = relevance.of_query(db, selection.query, picked.ids) if order == "relevance" else None
    places = picked.newest_first(None if limit is None else offset + limit, scores)
    return list(picked.ids[places[offset:]].tolist())


def read(db: sqlite3.Connection, numbers: Iterable[int]) -> Iterator[Article]:
    """One at a time, less any that has been removed meanwhile."""
    # While this statement runs, it keeps one snapshot for all the look-ups.
    existing = db.execute(
        "SELECT a.id FROM json_each(?) CROSS JOIN articles AS a ON a.id = value",
        (articles.dump_json(list(numbers)),),
    )
    return (articles.get(db, number) for (number,) in existing)


def count(db: sqlite3.Connection, selection: Selection) -> int:
    if not selection.query:
        return articles.count(db, selection)
    from newsloom.store.picked import Picked

    return len(Picked(db, selection))


def coverage(db: sqlite3.Connection, selection: Selection) -> dict[str, int]:
    """Articles for each day that has any, in date order."""
    if not selection.query:
        return articles.count_by(db, "day", selection)
    from newsloom.store.picked import Picked

    return Picked(db, selection).coverage()
