"""The table of speed targets, each row measured beside its peer in this run.

    python benchmarks/speed.py DATA [ROW...]

The rows are add, summaries, rouge, pages, search and install; all by default. They need the
`bench` extra and idle cores. The methods are in methods/speed.md.
"""

import argparse
import tempfile
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

import search_speed
from archive_speed import beside_tfidf, first_run, five_more, stream, timed_add
from packaging.requirements import Requirement
from rouge_speed import compare_with_rouge_rust
from summaries_speed import compare_with_sumy
from web import time_pages

import newsloom

ADDED, SEARCHED = 20_000, 1_000_000

Rows = Iterator[tuple[str, str, str, str]]
"""The work, its result, the times behind that, and its target."""


def add(data: Path, folder: Path) -> Rows:
    rows = stream(data, "reuters")
    first_run(rows[:100], folder / "first.db")
    ours, peer = beside_tfidf(rows[:ADDED], folder / "add.db")
    work = f"`add` of {ADDED:,} articles, as a share of `TfidfVectorizer`'s speed"
    yield work, f"{peer / ours.seconds:.2f}", f"{ours.seconds:.1f} s against {peer:.1f} s", "0.33"
    yield "Its serial share", f"{ours.serial_share:.2f}", "", "0.25"
    yield "Five more articles", f"{five_more(rows[ADDED:], folder / 'add.db'):.2f} s", "", "0.6 s"


def summaries(data: Path, folder: Path) -> Rows:
    ours, peer = compare_with_sumy(data)
    times = f"{ours:.1f} s against {peer:.1f} s"
    yield "Default summaries, against sumy's LexRank", f"{peer / ours:.1f} times", times, "10"


def rouge(data: Path, folder: Path) -> Rows:
    best = compare_with_rouge_rust(data)
    for how, command in (("with", "newsloom"), ("without", "newsloom --no-stem")):
        ours, peer = best[command], best["rouge-rust"]
        times = f"{ours:.2f} s against {peer:.2f} s"
        yield f"ROUGE {how} stemming, against rouge-rust", f"{peer / ours:.1f} times", times, "1.5"


def pages(data: Path, folder: Path) -> Rows:
    rows = stream(data, "reuters")
    timed_add(f"{len(rows):,} English", rows, folder / "pages.db")
    shown, whole = time_pages(folder / "pages.db")
    work = "First view of any page, 95th percentile"
    yield work, f"{shown:.0f} ms", f"{whole:.0f} ms until whole", "200 ms"


def search(data: Path, folder: Path) -> Rows:
    search_speed.build(path := folder / "search.db", SEARCHED)
    slowest = max(
        search_speed.milliseconds(path, "bank", job) for job in search_speed.JOBS.values()
    )
    yield "A search that matches a third of a million articles", f"{slowest:.0f} ms", "", "300 ms"


def install(data: Path, folder: Path) -> Rows:
    own = Path(newsloom.__file__).parent.rglob("*")
    needed = (each.locate() for name in _needed("newsloom") for each in distribution(name).files)
    files = {Path(each).resolve() for each in (*own, *needed)}
    size = sum(each.stat().st_size for each in files if each.is_file())
    yield "A base install", f"{size / 1e6:.0f} MB", "", "500 MB"


def _needed(name: str, extras: set[str] | None = None) -> set[str]:
    """The installed distributions that this one requires here, directly or not."""
    found = set()
    for each in map(Requirement, distribution(name).requires or ()):
        if not each.marker or any(each.marker.evaluate({"extra": e}) for e in extras or {""}):
            found |= {each.name, *_needed(each.name, each.extras)}
    return found


def main() -> None:
    jobs = {job.__name__: job for job in (add, summaries, rouge, pages, search, install)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("rows", nargs="*", default=list(jobs))
    given = parser.parse_args()
    if unknown := set(given.rows) - set(jobs):
        parser.error(f"no row is called {unknown.pop()}; choose from {', '.join(jobs)}")
    table = ["", "| Work | Result | Times | Target |", "|---|---|---|---|"]
    with tempfile.TemporaryDirectory() as folder:
        for name in given.rows:
            print(f"\n== {name}", flush=True)
            for row in jobs[name](given.data, Path(folder)):
                table.append(f"| {' | '.join(row)} |")
                print(table[-1], flush=True)
    print(*table, sep="\n")


if __name__ == "__main__":
    main()
