"""Time imports beside scikit-learn, and each everyday feature through the library and commands.

    python benchmarks/archive_speed.py DATA [--articles 1000000]

With --articles, it builds only one archive of that size, from varied copies of the streams.
"""

import argparse
import json
import lzma
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import date, timedelta
from functools import partial
from itertools import count, islice
from pathlib import Path
from typing import Any

import psutil
from sklearn.feature_extraction.text import TfidfVectorizer

import newsloom as nl

Row = dict[str, Any]
INPUT_FIELDS = ("id", "title", "text", "date", "source", "url")
CAPITALISED = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{3,}")


def stream(data: Path, name: str) -> list[Row]:
    with lzma.open(data / "streams" / f"{name}.jsonl.xz", "rt", encoding="utf-8") as lines:
        return [{key: row.get(key) for key in INPUT_FIELDS} for row in map(json.loads, lines)]


def varied_copies(rows: list[Row]) -> Iterator[Row]:
    """The rows over and over, each time three years earlier, with other names and sentences."""
    chance = random.Random(0)
    yield from rows
    for copy in count(1):
        rename = partial(CAPITALISED.sub, rf"\g<0>{chr(97 + copy % 26)}{chr(97 + copy // 26)}")
        for row in rows:
            day = date.fromisoformat(row["date"][:10]) - timedelta(1099 * copy)
            kept = [part for part in re.split(r"(?<=[.。])", row["text"]) if chance.random() < 0.8]
            yield row | {
                "title": rename(row["title"]),
                "text": rename("".join(kept)),
                "date": f"{day}{row['date'][10:]}",
                "url": None,
            }


def write(path: Path, rows: Iterable[Row]) -> Path:
    with path.open("w", encoding="utf-8") as out:
        out.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    return path


def command(*arguments: object) -> float:
    line = [sys.executable, "-m", "newsloom", *map(str, arguments)]
    return seconds(partial(subprocess.run, line, capture_output=True, check=True))


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def timed_add(name: str, rows: Iterable[Row], db: Path) -> float:
    """The whole process, with the peak memory of it and its workers together."""
    source = write(db.with_suffix(".jsonl"), rows)
    line = [sys.executable, "-m", "newsloom", "add", str(source), "--db", str(db)]
    began, peak = time.perf_counter(), 0
    process = psutil.Popen(line, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = (process, *process.children())
            peak = max(peak, sum(member.memory_info().rss for member in family))
        with suppress(subprocess.TimeoutExpired, psutil.TimeoutExpired):
            process.wait(0.2)
    elapsed = time.perf_counter() - began
    if process.returncode:
        raise SystemExit(f"adding {name} failed")
    print(f"add {name}: {elapsed:.1f} s, {peak / 2**20:,.0f} MB", flush=True)
    return elapsed


def time_features(db: Path, query: str) -> None:
    with nl.Archive(db) as archive:
        largest = archive.storylines(sort="size", limit=1)[0]
        print(f"{archive.count():,} articles; the largest storyline has {largest.articles:,}")
        draft = archive.summarize(largest).text
        features = {
            "storylines": partial(archive.storylines, limit=25),
            "events": partial(archive.events, limit=25),
            "articles": partial(archive.articles, limit=25),
            f"articles --query {query}": partial(archive.articles, query=query, limit=25),
            f"storylines --query {query}": partial(archive.storylines, query=query, limit=25),
            f"show {largest.id}": partial(archive.members, largest),
            f"summarize {largest.id}": partial(archive.summarize, largest),
            f"timeline {largest.id}": partial(archive.timeline, largest),
            f"check {db}.txt --sources {largest.id}": partial(archive.check, draft, largest),
            "digest": archive.digest,
            f"report -o {db}.html": partial(nl.report, archive),
        }
        Path(f"{db}.txt").write_text(draft, "utf-8")
        for line, call in features.items():
            library = min(seconds(call) for _ in range(2))
            whole = command(*line.split(), "--db", db)
            label = " ".join(word for word in line.split() if str(db) not in word)
            print(f"  {label:32} library {library:6.3f} s   command {whole:5.2f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--articles", type=int)
    given = parser.parse_args()
    english, chinese = stream(given.data, "reuters"), stream(given.data, "dtels")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        timed_add("100, to warm up", english[:100], folder / "small.db")
        if given.articles:
            rows = islice(varied_copies(english + chinese), given.articles)
            timed_add(f"{given.articles:,}", rows, folder / "huge.db")
            time_features(folder / "huge.db", "Greece")
            return
        texts = [f"{row['title']} {row['text']}" for row in english[:20_000]]
        peer = seconds(partial(TfidfVectorizer().fit_transform, texts))
        ours = timed_add("20,000 English", english[:20_000], folder / "20k.db")
        print(f"TfidfVectorizer alone: {peer:.1f} s; add has {peer / ours:.2f} of its speed")
        tenth = timed_add("a tenth of the English", english[: len(english) // 10], folder / "10.db")
        whole = timed_add(f"{len(english) - 100:,} English", english[:-100], folder / "en.db")
        print(f"ten times the articles: {whole / tenth:.1f} times the time")
        timed_add("100 more", english[-100:], folder / "en.db")
        timed_add(f"{len(chinese):,} Chinese", chinese, folder / "zh.db")
        print(f"--help: {min(command('--help') for _ in range(3)):.2f} s")
        for db, query in (("small.db", "Greece"), ("en.db", "Greece"), ("zh.db", "地震")):
            time_features(folder / db, query)


if __name__ == "__main__":
    main()
