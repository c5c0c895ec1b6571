"""Time searches on a synthetic archive of a million articles, of which a third say "bank".

The rows go straight into the tables and the index, with no analysis or linking, so this takes a
minute or two and not an hour. Texts are short: a search's cost follows its matches and the times
that its words occur, which are as in a business wire. Groups are as many as in the million-article
import. Each figure is the least CPU time of three runs, each on a new connection.

Usage: python benchmarks/search_speed.py FOLDER [--articles N]
"""

import argparse
import random
import time
from collections.abc import Callable
from datetime import date, timedelta
from pathlib import Path

import newsloom as nl
from newsloom.store import database, groups

_ELEMENTS = '{"locations":[],"persons":[],"organizations":[],"keywords":[]}'
# Each word, the share of articles that have it, and how often each of those does.
_WORDS = [("bank", 0.26, 3), ("banks", 0.16, 2), ("banking", 0.06, 1), ("analyst", 0.2, 1)]
_WORDS += [("rate", 0.15, 2), ("greece", 0.028, 3), ("olympus", 0.0036, 4)]
_QUERIES = ["Olympus", "Greece", "bank", "bank -analyst", "bank NEAR/5 rate", "bank*"]


def build(path: Path, total: int) -> None:
    rng = random.Random(0)
    days = [str(date(2015, 1, 1) + timedelta(n)) for n in range(2000)]
    events, storylines = int(0.735 * total), int(0.274 * total)
    db = database.connect(path, create=True)
    db.execute("PRAGMA synchronous = OFF")
    with database.transaction(db):
        db.executemany(
            "INSERT INTO events (id, storyline, stale) VALUES (?, ?, 0)",
            ((n, _near(rng, n * storylines // events)) for n in range(1, events + 1)),
        )
        for n in range(1, total + 1):
            is_on_banks = rng.random() < 0.36
            words = [
                word
                for word, share, times in _WORDS
                if rng.random() < (share / 0.36 * is_on_banks if "bank" in word else share)
                for _ in range(times)
            ]
            title, text = " ".join(words[: rng.random() < 0.2]), " ".join(words)
            day, event = days[(n - 1) * len(days) // total], _near(rng, n * events // total)
            db.execute(
                "INSERT INTO articles (id, title, date, day, time, source, lang, event)"
                " VALUES (?, ?, ?3, ?3, ?1, ?, 'en', ?)",
                (n, title, day, f"Outlet {rng.randrange(40)}", event),
            )
            db.execute("INSERT INTO contents VALUES (?, ?, '{}', ?)", (n, _ELEMENTS, text))
            db.execute("INSERT INTO search (rowid, title, text) VALUES (?, ?, ?)", (n, title, text))
    db.close()


def _near(rng: random.Random, number: int) -> int:
    return max(1, number - rng.randrange(300))


def milliseconds(path: Path, query: str, job: Callable[[nl.View], object]) -> float:
    runs = []
    for _ in range(3):
        with nl.Archive(path, create=False) as archive:
            start = time.process_time()
            job(archive.view(query=query))
            runs.append(time.process_time() - start)
    return 1000 * min(runs)


def _top(view: nl.View, table: groups.Table) -> object:
    with view.snapshot() as db:
        return groups.in_order(db, table, view._selection, order="rank", limit=25), view.count(
            table
        )


JOBS: dict[str, Callable[[nl.View], object]] = {
    "newest": lambda view: (view.matches(view.articles(limit=25)), view.count()),
    "relevant": lambda view: (view.articles(sort="relevance", limit=25), view.count()),
    "events": lambda view: _top(view, "events"),
    "storylines": lambda view: _top(view, "storylines"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--articles", type=int, default=1_000_000)
    arguments = parser.parse_args()
    path = arguments.folder / f"search-{arguments.articles}.db"
    if not path.exists():
        build(path, arguments.articles)
    print("query", "matches", *JOBS, sep="\t")
    for query in _QUERIES:
        with nl.Archive(path, create=False) as archive:
            matches = archive.count(query=query)
        times = (f"{milliseconds(path, query, job):.0f} ms" for job in JOBS.values())
        print(query, f"{matches:,}", *times, sep="\t", flush=True)


if __name__ == "__main__":
    main()
