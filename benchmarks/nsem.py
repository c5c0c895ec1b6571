"""Score NSEM's storylines on half a year of DTELS, with and without its departures.

Usage: python benchmarks/nsem.py DATA [--since 2023-03 --before 2023-09] [--only NAME...]
"""

import argparse
import time
from pathlib import Path

from newsloom import Archive
from newsloom.metrics.clustering import b_cubed
from newsloom.readers.files import json_lines

VARIANTS = {
    "nsem": {},
    "untrained": {"steps": 0},
    "paper": {"slots": 100, "novelty": 0, "follow": 0, "coverage": 7},
    "learned": None,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--since", default="2023-03")
    parser.add_argument("--before", default="2023-09")
    parser.add_argument("--only", nargs="+", choices=VARIANTS, default=VARIANTS)
    given = parser.parse_args()
    stream = json_lines(given.data / "streams" / "dtels.jsonl.xz")
    rows = [row for row in stream if given.since <= row["date"] < given.before]
    gold = {row["id"]: row["gold_storyline"] for row in rows}
    unlabelled = [{key: row[key] for key in ("id", "title", "text", "date")} for row in rows]
    print(f"{len(rows)} articles, {len(set(gold.values()))} storylines")
    for name in given.only:
        linker, start = "learned" if VARIANTS[name] is None else "nsem", time.process_time()
        with Archive(":memory:") as archive:
            archive.add(unlabelled, linker=linker, linker_settings=VARIANTS[name], workers=1)
            seconds, articles = time.process_time() - start, archive.articles()
        found = [article.storyline for article in articles]
        score = b_cubed(found, [gold[article.external_id] for article in articles])
        print(
            f"{name}: precision {score.precision:.3f}, recall {score.recall:.3f},"
            f" F1 {score.f1:.3f}, {len(set(found))} storylines, {seconds:.0f} s of CPU",
            flush=True,
        )


if __name__ == "__main__":
    main()
