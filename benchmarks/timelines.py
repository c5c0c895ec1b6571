"""Time the `timeline` command, whole process, on 1,000 English and 1,000 Chinese articles.

Usage: python benchmarks/timelines.py DATA
"""

import argparse
import resource
import subprocess
import sys
import tempfile
from itertools import islice
from pathlib import Path

import orjson

from newsloom.readers.files import json_lines

ARTICLES = 1000
RUNS = 3


def cpu_seconds(path: Path) -> float:
    command = [sys.executable, "-m", "newsloom", "timeline", str(path), "--format", "json"]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    t17 = json_lines(data / "timelines" / "t17_articles.jsonl.xz")
    samples = {
        "Timeline17, bpoil": (row for row in t17 if row["topic"] == "bpoil"),
        "DTELS": json_lines(data / "streams" / "dtels.jsonl.xz"),
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "articles.jsonl")
        for name, rows in samples.items():
            kept = [
                {key: row[key] for key in ("title", "text", "date")}
                for row in islice(rows, ARTICLES)
            ]
            path.write_bytes(b"\n".join(map(orjson.dumps, kept)))
            characters = sum(len(row["text"] or "") for row in kept)
            seconds = min(cpu_seconds(path) for _ in range(RUNS))
            print(
                f"{name}: {len(kept)} articles, {characters:,} characters, {seconds:.2f} s of CPU"
            )


if __name__ == "__main__":
    main()
