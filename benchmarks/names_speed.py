"""Time the names' share of an import, and look-ups in a synthetic archive of a million articles.

The share is the CPU time of resolving, scoring, indexing and settling names while Reuters' last
three months are added by one worker. The archive is that of `search_speed.py`, with half a million
names beside three that are timed. Each look-up is the least CPU time of three new connections.

Usage: python benchmarks/names_speed.py DATA FOLDER
"""

import argparse
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from typing import Any
from unittest.mock import patch

from search_speed import build

import newsloom as nl
from newsloom.store import database

sys.path.append(str(Path(__file__).parents[1] / "training" / "names"))

from news_text import read_rows

_ARTICLES = 1_000_000
_NAMES = ("Olympus", "Greece")
_STEPS = (
    "newsloom.text.elements.find_referents",
    "newsloom.text.names.mentions.mentions_of",
    "newsloom.archive.importing.analysis.rows_of",
    "newsloom.store.name_index.index",
    "newsloom.store.name_index.count_new",
    "newsloom.archive.importing.ingest.settle_names",
)
_OTHER_NAMES = """
    WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 500000)
    SELECT printf('%c%xx', char(97 + n % 26), n) AS key, n FROM numbers"""


def import_share(data: Path) -> None:
    seconds = dict.fromkeys(_STEPS, 0.0)

    def timed(step: str, function: Callable[..., Any], *given: Any, **options: Any) -> Any:
        start = time.process_time()
        result = function(*given, **options)
        seconds[step] += time.process_time() - start
        return result

    rows = [r for r in read_rows(data / "streams/reuters.jsonl.xz") if r["date"] >= "2013-08-15"]
    for step in _STEPS:
        patch(step, partial(timed, step, resolve_name(step))).start()
    with nl.Archive(":memory:") as archive:
        start = time.process_time()
        archive.add(rows, workers=1)
        total = time.process_time() - start
    patch.stopall()
    steps = ", ".join(f"{step.rpartition('.')[2]} {each:.2f} s" for step, each in seconds.items())
    print(f"{len(rows):,} articles in {total:.1f} s, {sum(seconds.values()) / total:.1%}: {steps}")


def add_names(path: Path) -> None:
    """Two in three of the articles that have a timed name open with it, and one is about it."""
    with closing(database.connect(path, create=False)) as db, database.transaction(db):
        if db.execute("SELECT 1 FROM spellings").fetchone():
            return
        db.execute(
            "INSERT INTO mentions SELECT key, n % 2, 2 * n, key, 'person', '[]'"
            f" FROM ({_OTHER_NAMES}) ORDER BY 1"
        )
        for name in _NAMES:
            db.execute(
                "INSERT INTO mentions SELECT lower(?1), rowid % 3 = 1, rowid, ?1, 'organization',"
                " '[]' FROM search WHERE search MATCH ?1 AND rowid % 3",
                (name,),
            )
        db.execute(
            "INSERT INTO spellings SELECT key, written, kind, count(*), sum(about), key, key, key"
            " FROM mentions GROUP BY key"
        )


def milliseconds(path: Path, job: Callable[[nl.Archive], object]) -> str:
    runs = []
    for _ in range(3):
        with nl.Archive(path, create=False) as archive, suppress(nl.NotFoundError):
            start = time.process_time()
            job(archive)
        runs.append(time.process_time() - start)
    return f"{1000 * min(runs):.0f} ms"


def newest(archive: nl.Archive, **filters: str) -> object:
    return archive.articles(limit=25, **filters), archive.count(**filters)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    asked = parser.parse_args()
    import_share(asked.data)
    path = asked.folder / f"search-{_ARTICLES}.db"
    if not path.exists():
        build(path, _ARTICLES)
    add_names(path)
    for name in _NAMES:
        for scope in ("about", "mentions"):
            with nl.Archive(path, create=False) as archive:
                found = archive.count(**{scope: name})
            took = milliseconds(path, partial(newest, **{scope: name}))
            print(f"{scope} {name}: {found:,} articles, the newest 25 and their count in {took}")
    print("the top 25 names:", milliseconds(path, lambda archive: archive.names(limit=25)))
    print("a misspelt name:", milliseconds(path, lambda archive: archive.name("Olympos")))


if __name__ == "__main__":
    main()
