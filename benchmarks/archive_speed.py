"""Time imports as whole processes, beside scikit-learn and BERTopic.

    python benchmarks/archive_speed.py DATA FOLDER [--articles 1000000] [--quick]

The archives stay in FOLDER, which must be new, for `feature_speed.py` and `web.py`. With
--articles it builds only huge.db, of that size, from varied copies of the streams.

The package is first compiled to bytecode, as installing a wheel does.
"""

import argparse
import compileall
import json
import lzma
import random
import re
import resource
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, timedelta
from functools import partial
from itertools import count, islice
from pathlib import Path
from typing import Any

import psutil
from feature_speed import command, seconds
from sklearn.feature_extraction.text import TfidfVectorizer

import newsloom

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


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed_add(name: str, rows: Iterable[Row], db: Path) -> float:
    """The whole process, with the peak memory of it and its workers together."""
    source = write(db.with_suffix(".jsonl"), rows)
    line = [sys.executable, "-m", "newsloom", "add", str(source), "--db", str(db)]
    began, cpu, peak, own = time.perf_counter(), children_cpu_seconds(), 0, 0.0
    process = psutil.Popen(line, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            own = sum(process.cpu_times()[:2])
            family = (process, *process.children())
            peak = max(peak, sum(member.memory_info().rss for member in family))
        with suppress(subprocess.TimeoutExpired, psutil.TimeoutExpired):
            process.wait(0.2)
    elapsed = time.perf_counter() - began
    if process.returncode:
        raise SystemExit(f"adding {name} failed")
    cpu = children_cpu_seconds() - cpu
    print(f"add {name}: {elapsed:.2f} s ({cpu:.2f} s of CPU), {peak / 2**20:,.0f} MB", flush=True)
    if elapsed > 5:
        print(f"  serial share: {own / cpu:.2f} of the CPU time is in the calling process")
    return elapsed


def texts_of(rows: list[Row]) -> list[str]:
    return [f"{row['title']} {row['text']}" for row in rows]


def beside_tfidf(rows: list[Row], folder: Path) -> None:
    """The peer runs before and after, and its better time counts."""
    vectorize = partial(TfidfVectorizer().fit_transform, texts_of(rows))
    before = seconds(vectorize)
    ours = timed_add(f"{len(rows):,} English", rows, folder / "tfidf.db")
    peer = min(before, seconds(vectorize))
    print(f"  TfidfVectorizer alone: {peer:.1f} s; add has {peer / ours:.2f} of its speed")


def beside_bertopic(rows: list[Row], folder: Path) -> None:
    """BERTopic's defaults. Its imports, model download and compilation are not counted."""
    ours = timed_add(f"{len(rows):,} English", rows, folder / "bertopic.db")
    from bertopic import BERTopic

    BERTopic(min_topic_size=2).fit([row["title"] for row in rows[:100]])
    peer = seconds(partial(BERTopic().fit, texts_of(rows)))
    print(f"  BERTopic: {peer:.1f} s; add has {peer / ours:.0f} times its speed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--articles", type=int)
    parser.add_argument("--quick", action="store_true", help="stop after 20,000 and five more")
    given = parser.parse_args()
    english, chinese = stream(given.data, "reuters"), stream(given.data, "dtels")
    folder = given.folder
    folder.mkdir(parents=True)
    compileall.compile_dir(Path(newsloom.__file__).parent, quiet=1)
    timed_add("100 English, with any compilation", english[:100], folder / "small-en.db")
    if given.articles:
        rows = islice(varied_copies(english + chinese), given.articles)
        timed_add(f"{given.articles:,}", rows, folder / "huge.db")
        return
    timed_add("100 Chinese", chinese[:100], folder / "small-zh.db")
    beside_tfidf(english[:20_000], folder)
    for start in range(20_000, 20_015, 5):
        timed_add("5 more", english[start : start + 5], folder / "tfidf.db")
    if given.quick:
        return
    tenth = timed_add("a tenth of the English", english[: len(english) // 10], folder / "tenth.db")
    whole = timed_add(f"{len(english) - 100:,} English", english[:-100], folder / "large-en.db")
    print(f"  ten times the articles: {whole / tenth:.1f} times the time")
    timed_add("100 more", english[-100:], folder / "large-en.db")
    timed_add(f"{len(chinese):,} Chinese", chinese, folder / "large-zh.db")
    print(f"--help: {min(command('--help') for _ in range(3)):.2f} s")
    beside_bertopic(english[:1500], folder)


if __name__ == "__main__":
    main()
