"""Score the name taggers on held-out rows, and time the elements of whole articles.

Usage: python benchmarks/elements.py DATA
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from newsloom.models import Article
from newsloom.text.elements import combine_elements, extract_elements, prose_elements
from newsloom.text.entities import find_entities
from newsloom.text.prose import without_furniture

sys.path.append(str(Path(__file__).parents[1] / "training" / "names"))

from examples import GOLD, gold_rows
from news_text import read_rows

Span = tuple[int, int, str]

_JIEBA_TYPES = {"nr": "PER", "ns": "LOC", "nt": "ORG"}


def newsloom_names(text: str) -> Iterator[Span]:
    return ((name.start, name.end, name.type[:3].upper()) for name in find_entities(text))


def jieba_names(text: str) -> Iterator[Span]:
    import rjieba

    start = 0
    for word, tag in rjieba.tag(text):
        if tag[:2] in _JIEBA_TYPES:
            yield start, start + len(word), _JIEBA_TYPES[tag[:2]]
        start += len(word)


def score(label: str, rows: list[dict], find: Callable[[str], Iterator[Span]]) -> None:
    right, found, wanted = Counter[str](), Counter[str](), Counter[str]()
    for row in rows:
        gold, guessed = set(map(tuple, row["entities"])), set(find(row["text"]))
        for counter, spans in ((right, gold & guessed), (found, guessed), (wanted, gold)):
            counter.update(kind for _, _, kind in spans)
    by_type = (f"{kind} {2 * right[kind] / (found[kind] + wanted[kind]):.3f}" for kind in wanted)
    print(
        f"{label}: {len(rows)} rows, {wanted.total()} names,",
        f"precision {right.total() / found.total():.3f},",
        f"recall {right.total() / wanted.total():.3f},",
        f"F1 {2 * right.total() / (found.total() + wanted.total()):.3f}",
        f"({', '.join(sorted(by_type))})",
    )


def time_stream(data: Path, name: str, count: int = 3000) -> None:
    rows = list(islice(read_rows(data / "streams" / f"{name}.jsonl.xz"), count))
    extract_elements(rows[0]["title"], rows[0]["text"])  # Loads the model.
    began = time.process_time()
    articles = [Article(title=row["title"], text=row["text"]) for row in rows]
    found = list(map(prose_elements, without_furniture(articles)))
    extracted = time.process_time()
    for start in range(0, len(found), 5):
        combine_elements(found[start : start + 5])
    print(
        f"{name}: {1000 * (extracted - began) / len(rows):.2f} ms an article,",
        f"{5000 * (time.process_time() - extracted) / len(rows):.2f} ms to combine five",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    for lang, name in GOLD.items():
        score(name, gold_rows(data, lang, held_out=True), newsloom_names)
    score("peoples_daily, jieba's tags", gold_rows(data, "zh", held_out=True), jieba_names)
    for name in ("reuters", "allsides", "dtels", "xinwenlianbo"):
        time_stream(data, name)


if __name__ == "__main__":
    main()
