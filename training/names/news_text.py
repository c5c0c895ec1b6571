"""The unlabelled news that the teachers label and the word statistics are counted on."""

import json
import lzma
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

# File -> take every nth article, so that no one publisher drowns the others.
_FILES = {
    "en": {
        "streams/allsides": 1,
        "streams/gva": 2,
        "streams/reuters": 6,
        "summaries/allsides": 1,
        "summaries/multi_news_raw": 1,
        "timelines/t17_articles": 3,
        "timelines/entities_articles": 2,
    },
    "zh": {
        "streams/dtels": 1,
        "streams/eventmonitor": 2,
        "streams/xinwenlianbo": 3,
        "summaries/lcsts": 1,
        "faithfulness/uhgeval": 1,
    },
}


def read_rows(path: Path) -> Iterator[dict]:
    with lzma.open(path) if path.suffix == ".xz" else path.open("rb") as lines:
        yield from map(json.loads, lines)


def articles(data: Path, lang: str) -> Iterator[tuple[str, str]]:
    """Each article's title and text."""
    for name, step in _FILES[lang].items():
        for row in islice(read_rows(data / f"{name}.jsonl.xz"), 0, None, step):
            for document in row.get("documents", [row]):
                yield document.get("title") or "", document["text"]
