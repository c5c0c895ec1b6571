"""Questions with known answers, and the archives that they are asked of."""

import json
import lzma
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from newsloom import Archive

LABELS = Path(__file__).with_name("labels")
_READ = ("title", "text", "date", "source", "url")


class Asked(NamedTuple):
    archive: str
    question: str
    needs: list[str]
    """Patterns that an answering sentence matches, the answer's own first. None: no answer."""
    together: bool = False
    """Whether the sentences of an answer may match the patterns between them."""

    def is_answered_by(self, texts: list[str]) -> bool:
        return bool(self.needs) and any(
            all(re.search(need, text, re.I) for need in self.needs)
            for text in (["".join(texts)] if self.together else texts)
        )


def own_questions(*, held_out: bool) -> Iterator[Asked]:
    """The held-out ones are on other articles, and are never trained on or studied."""
    for path in sorted(LABELS.glob("held_out/*.tsv" if held_out else "*.tsv")):
        for line in path.read_text("utf-8").splitlines():
            question, *needs = line.split("\t")
            yield Asked(path.stem, question, needs)


def shared_questions(data: Path, *, held_out: bool) -> Iterator[Asked]:
    """Every second row of the data's own sets. The odd ones are never trained on or studied."""
    for row in _rows(data / "questions/outlets.jsonl.xz")[held_out::2]:
        yield Asked("outlets", row["question"], row["needs"])
    for row in _rows(data / "questions/rgb.jsonl.xz")[held_out::2]:
        forms = ([each] if isinstance(each, str) else each for each in row["answers"])
        needs = [f"(?-i:{'|'.join(map(re.escape, each))})" for each in forms]
        yield Asked("rgb", row["question"], needs, together=True)


def open_archive(name: str, data: Path, folder: Path) -> Archive:
    """It is built in `folder` the first time."""
    folder.mkdir(parents=True, exist_ok=True)
    archive = Archive(folder / f"{name}.db")
    if not archive.articles(limit=1):
        if name == "rgb":
            asked = _rows(data / "questions/rgb.jsonl.xz")
            rows = [{"text": text} for text in sorted({p for q in asked for p in q["passages"]})]
        else:
            stream = _rows(data / f"streams/{name}.jsonl.xz")
            rows = [{key: row[key] for key in _READ if key in row} for row in stream]
        archive.add(rows, workers=1)
    return archive


def _rows(path: Path) -> list[dict]:
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]
