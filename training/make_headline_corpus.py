"""Write a Chinese body -> title corpus: python training/make_headline_corpus.py DATA FOLDER"""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path
from random import Random

from chinese_streams import STREAMS, rows

from newsloom.render.data import to_json
from newsloom.text.headlines import clean_headline
from newsloom.text.tokens import fold

_TITLE_CHARS = range(8, 51)
_SHORTEST_BODY = 80
_LONGEST_BODY = 1500
_LETTERS = re.compile(r"[^\W_]+")


def headline_rows(data: Path, split: str, seen: set[str]) -> Iterator[dict[str, object]]:
    """Each title once, and no line of a body that merely repeats the title."""
    for stream in STREAMS:
        for row in rows(data, stream, split):
            title = clean_headline(row["title"] or "")
            key = _letters(title)
            lines = [
                line
                for line in row["text"][:_LONGEST_BODY].splitlines()
                if line.strip() and not (key in _letters(line) and len(line) < len(title) + 10)
            ]
            body = "\n".join(lines)
            if len(title) in _TITLE_CHARS and len(body) >= _SHORTEST_BODY and key not in seen:
                seen.add(key)
                documents = [{"text": body}]
                yield {"id": f"{stream}-{row['id']}", "documents": documents, "references": [title]}


def _letters(text: str) -> str:
    return "".join(_LETTERS.findall(fold(text)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    seen: set[str] = set()
    for split in ("test", "val", "train"):
        found = list(headline_rows(arguments.data, split, seen))
        Random(0).shuffle(found)  # So that the first rows of a file are a fair sample of it.
        lines = "".join(to_json(row) + "\n" for row in found)
        (arguments.folder / f"{split}.jsonl").write_text(lines, encoding="utf-8")
        print(f"{split}: {len(found):,} rows")


if __name__ == "__main__":
    main()
