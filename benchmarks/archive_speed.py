"""Time imports as whole processes, beside BERTopic. `speed.py` sets them beside scikit-learn.

    python benchmarks/archive_speed.py DATA FOLDER [--articles 1000000]

The archives stay in FOLDER, which must be new, for `feature_speed.py` and `web.py`. With
--articles it builds only huge.db, of that size, from varied copies of the streams.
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
from statistics import median
from threading import Thread
from typing import Any, NamedTuple

import psutil
from feature_speed import command, seconds
from sklearn.feature_extraction.text import TfidfVectorizer

import newsloom

Row = dict[str, Any]
REPEATS = 7
INPUT_FIELDS = ("id", "title", "text", "date", "source", "url")
CAPITALISED = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{3,}")


class Timing(NamedTuple):
    seconds: float
    serial_share: float
    """Of all the CPU time, what the calling thread took: no number of workers shortens that."""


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


def timed_add(name: str, rows: Iterable[Row], db: Path) -> Timing:
    """The whole process, with the peak memory of it and its workers together."""
    source = write(db.with_suffix(".jsonl"), rows)
    line = [sys.executable, "-m", "newsloom", "add", str(source), "--db", str(db)]
    began, cpu, peak, own = time.perf_counter(), children_cpu_seconds(), 0, 0.0
    child = subprocess.Popen(line, stdout=subprocess.DEVNULL)
    process = psutil.Process(child.pid)
    # Waiting with a timeout would poll, and see the end up to 50 ms late.
    (waiter := Thread(target=child.wait)).start()
    while waiter.is_alive():
        with suppress(psutil.NoSuchProcess):
            own = max([own, *(each.user_time + each.system_time for each in process.threads())])
            family = (process, *process.children())
            peak = max(peak, sum(member.memory_info().rss for member in family))
        waiter.join(0.2)
    elapsed = time.perf_counter() - began
    if child.returncode:
        raise SystemExit(f"adding {name} failed")
    cpu = children_cpu_seconds() - cpu
    print(f"add {name}: {elapsed:.2f} s ({cpu:.2f} s of CPU), {peak / 2**20:,.0f} MB", flush=True)
    if elapsed > 5:
        print(f"  serial share: {own / cpu:.2f} of the CPU time is in the calling thread")
    return Timing(elapsed, own / cpu)


def texts_of(rows: list[Row]) -> list[str]:
    return [f"{row['title']} {row['text']}" for row in rows]


def beside_tfidf(rows: list[Row], db: Path) -> tuple[Timing, float]:
    """The peer runs before and after, and its better time counts."""
    vectorize = partial(TfidfVectorizer().fit_transform, texts_of(rows))
    before = seconds(vectorize)
    ours = timed_add(f"{len(rows):,} English", rows, db)
    peer = min(before, seconds(vectorize))
    print(f"  TfidfVectorizer alone: {peer:.1f} s; add has {peer / ours.seconds:.2f} of its speed")
    return ours, peer


def five_more(rows: list[Row], db: Path) -> float:
    """The median of several imports, each of the next five rows."""
    starts = range(0, 5 * REPEATS, 5)
    return median(timed_add("5 more", rows[at : at + 5], db).seconds for at in starts)


def first_run(rows: list[Row], db: Path) -> None:
    """Compile the bytecode, as installing a wheel does, and then any kernel that needs it."""
    compileall.compile_dir(Path(newsloom.__file__).parent, quiet=1)
    timed_add(f"{len(rows)} English, with any compilation", rows, db)


def beside_bertopic(rows: list[Row], folder: Path) -> None:
    """BERTopic's defaults. Its imports, model download and compilation are not counted."""
    ours = timed_add(f"{len(rows):,} English", rows, folder / "bertopic.db").seconds
    from bertopic import BERTopic

    BERTopic(min_topic_size=2).fit([row["title"] for row in rows[:100]])
    peer = seconds(partial(BERTopic().fit, texts_of(rows)))
    print(f"  BERTopic: {peer:.1f} s; add has {peer / ours:.0f} times its speed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--articles", type=int)
    given = parser.parse_args()
    english, chinese = stream(given.data, "reuters"), stream(given.data, "dtels")
    folder = given.folder
    folder.mkdir(parents=True)
    first_run(english[:100], folder / "small-en.db")
    if given.articles:
        rows = islice(varied_copies(english + chinese), given.articles)
        timed_add(f"{given.articles:,}", rows, folder / "huge.db")
        return
    timed_add("100 Chinese", chinese[:100], folder / "small-zh.db")
    tenth = timed_add("a tenth of the English", english[: len(english) // 10], folder / "tenth.db")
    whole = timed_add(f"{len(english) - 100:,} English", english[:-100], folder / "large-en.db")
    print(f"  ten times the articles: {whole.seconds / tenth.seconds:.1f} times the time")
    timed_add("100 more", english[-100:], folder / "large-en.db")
    timed_add(f"{len(chinese):,} Chinese", chinese, folder / "large-zh.db")
    print(f"--help: {min(command('--help') for _ in range(3)):.2f} s")
    beside_bertopic(english[:1500], folder)


if __name__ == "__main__":
    main()
