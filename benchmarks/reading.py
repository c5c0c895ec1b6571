"""How well articles are extracted from pages, and how fast and in how much memory files are read.

Usage: python benchmarks/reading.py DATA [--megabytes 1000]
"""

import argparse
import csv
import hashlib
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import cycle
from pathlib import Path
from typing import Any

import lxml.etree

from newsloom.models import Article
from newsloom.readers import read_rows
from newsloom.readers.files import json_lines, open_file
from newsloom.readers.markup import parse_html

STREAMS = ("gva", "dtels")
COLUMNS = ("id", "title", "text", "date", "source", "url", "lang")


def word_f1(found: str, expected: str) -> float:
    one, other = (Counter(re.findall(r"\w+", text.lower())) for text in (found, expected))
    return 2 * (one & other).total() / (one.total() + other.total())


def score_pages(formats: Path) -> None:
    expected = json.loads((formats / "pages_expected.json").read_text("utf-8"))
    scores, seconds = [], []
    for name, truth in expected.items():
        started = time.process_time()
        (row,) = read_rows(formats / "pages" / f"{name}.html.gz")
        seconds.append(time.process_time() - started)
        scores.append(word_f1(row.text if isinstance(row, Article) else "", truth["text"]))
    print(
        f"{len(scores)} pages: mean word F1 {statistics.mean(scores):.3f},"
        f" lowest {min(scores):.3f}, median {statistics.median(seconds) * 1000:.0f} ms a page"
    )


def character_f1(found: str, expected: str) -> float:
    one, other = (Counter("".join(text.split())) for text in (found, expected))
    return 2 * (one & other).total() / (one.total() + other.total())


def chinese_truths(formats: Path) -> Iterator[tuple[Path, dict[str, Any]]]:
    """Model-labelled. Offsets count the characters of a page's body, white space aside."""
    for truth in json_lines(Path(__file__).with_name("chinese_pages.jsonl")):
        path = formats / "pages_zh" / f"{truth['page']}.html.xz"
        with open_file(path) as file:
            page = parse_html(file.whole_text())
        lxml.etree.strip_elements(page, "script", "style", "head", with_tail=False)
        shown = "".join("".join(page.itertext()).split())
        if not hashlib.sha1(shown.encode()).hexdigest().startswith(truth["sha1"]):
            raise SystemExit(f"{path} is not the page that was labelled")
        yield path, truth | {field: shown[slice(*truth[field])] for field in ("title", "text")}


def score_chinese_pages(formats: Path) -> None:
    scores, right = [], Counter[str]()
    for path, truth in chinese_truths(formats):
        (row,) = read_rows(path)
        found = row if isinstance(row, Article) else Article()
        scores.append(character_f1(found.text, truth["text"]))
        right["title"] += "".join(found.title.split()) == truth["title"]
        right["day"] += found.day == truth["day"]
        right["outlet"] += found.source in truth["outlets"]
    print(
        f"{len(scores)} Chinese pages: mean character F1 {statistics.mean(scores):.3f},"
        f" lowest {min(scores):.3f}; right: {dict(right)}"
    )


def write_file(path: Path, rows: Iterable[dict[str, Any]], megabytes: int) -> None:
    with path.open("w", encoding="utf-8", newline="") as out:
        table = csv.DictWriter(out, COLUMNS, extrasaction="ignore")
        if path.suffix == ".csv":
            table.writeheader()
        for row in cycle(rows):
            if path.suffix == ".csv":
                table.writerow(row)
            else:
                out.write(json.dumps(row, ensure_ascii=False) + "\n")
            if out.buffer.tell() > megabytes * 1_000_000:
                return


def measure(path: Path) -> None:
    """Runs in a process of its own, so that the peak memory is the reader's alone."""
    csv.field_size_limit(sys.maxsize)
    started = time.process_time()
    rows = sum(isinstance(row, Article) for row in read_rows(path))
    seconds = time.process_time() - started
    status = Path("/proc/self/status").read_text()  # Unlike getrusage, not inherited on Linux.
    peak = int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) / 1024
    started = time.process_time()
    with path.open(encoding="utf-8", newline="") as lines:
        deque(csv.DictReader(lines) if path.suffix == ".csv" else map(json.loads, lines), 0)
    bare = time.process_time() - started
    megabytes = path.stat().st_size / 1e6
    print(
        f"{path.name}: {megabytes:,.0f} MB, {rows:,} rows, {seconds / rows * 1e6:.0f} µs a row,"
        f" {megabytes / seconds:.0f} MB/s, peak {peak:.0f} MB;"
        f" the standard library only parses it in {bare / rows * 1e6:.0f} µs a row"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder")
    parser.add_argument("--megabytes", type=int, default=100, help="the size of each file read")
    parser.add_argument("--measure", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.measure:
        measure(arguments.data)
        return
    score_pages(arguments.data / "formats")
    score_chinese_pages(arguments.data / "formats")
    streams = (arguments.data / "streams" / f"{name}.jsonl.xz" for name in STREAMS)
    rows = [row for stream in streams for row in json_lines(stream)]
    for name in ("news.jsonl", "news.csv"):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, name)
            write_file(path, rows, arguments.megabytes)
            subprocess.run([sys.executable, __file__, "--measure", path], check=True)


if __name__ == "__main__":
    main()
