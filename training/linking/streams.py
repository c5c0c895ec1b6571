"""Labelled streams as the linker meets them: dated, profiled, with reprints folded."""

import csv
import lzma
import pickle
import sqlite3
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import orjson

from linking.exports import EXPORTS, LABELS, UNKNOWN, Export, read_exports
from newsloom.archive.importing.analysis import analyse
from newsloom.archive.importing.ingest import ingest
from newsloom.models import Article
from newsloom.store.database import connect

FOLDS = 4
WHOLE = ".long"
SNIPPET_CHARS = {"en": 300, "zh": 100}
FORMS = ("full", "headline", "snippet", "untitled")


@dataclass(frozen=True)
class Stream:
    """Columns of one row an article, in date order. Labels are numbers, or `UNKNOWN`."""

    name: str
    ids: np.ndarray
    seconds: np.ndarray
    original: np.ndarray
    """The row that each is a reprint of, or its own."""
    profiles: dict[str, np.ndarray]
    event: np.ndarray
    storyline: np.ndarray
    burst: np.ndarray
    """Articles known to be of one event, where events are not labelled in full."""
    fold: np.ndarray
    """The same for all of a storyline, in whichever stream it appears."""
    exports: dict[str, Export] = field(default_factory=dict)

    @property
    def source(self) -> str:
        return self.name.partition(".")[0]

    @property
    def is_whole(self) -> bool:
        """Whether this is years of a stream, labelled only where its largest storylines lie."""
        return self.name.endswith(WHOLE)

    def labels(self, level: str) -> np.ndarray:
        return self.event if level == "events" else self.storyline


def load_stream(data: Path, name: str, cache: Path | None) -> Stream:
    if cache and (cache / f"{name}.pkl").exists():
        stream = pickle.loads((cache / f"{name}.pkl").read_bytes())
    else:
        forms = FORMS[:2] if name.endswith(WHOLE) else FORMS
        stream = make_stream(name, read_rows(data, name), forms)
        if cache:
            (cache / f"{name}.pkl").write_bytes(pickle.dumps(stream))
    searched = name.endswith((WHOLE, EXPORTS))
    return replace(stream, exports=read_exports(stream.source, stream.ids) if searched else {})


def read_labels(name: str) -> dict[str, dict]:
    with (LABELS / f"{name}.tsv").open(encoding="utf-8") as lines:
        return {row["id"]: row for row in csv.DictReader(lines, delimiter="\t")}


def read_rows(data: Path, name: str) -> list[dict]:
    """A stream of the data folder. "STREAM.PART" has the labels of a file in `labels/`."""
    with lzma.open(data / f"streams/{name.partition('.')[0]}.jsonl.xz") as lines:
        rows = [orjson.loads(line) for line in lines]
    if "." not in name:
        return rows
    labels, whole = read_labels(name), name.endswith(WHOLE)
    return [row | labels.get(row["id"], {}) for row in rows if whole or row["id"] in labels]


def in_form(row: dict, form: str) -> Article:
    text = {"headline": "", "snippet": row["text"][: SNIPPET_CHARS[row["lang"]]]}.get(
        form, row["text"]
    )
    title = "" if form == "untitled" else row["title"]
    return Article(text, title, row["date"], row["source"], row["url"], external_id=row["id"])


def _profiles(rows: list[dict], form: str) -> list[bytes]:
    return [each.profile for each in analyse([in_form(row, form) for row in rows])]


def make_stream(name: str, rows: list[dict], forms: tuple[str, ...]) -> Stream:
    with closing(connect(Path(":memory:"), create=True)) as db:
        articles = (in_form(row, "full") for row in rows)
        ingest(db, articles, link=_nothing, strict=True, workers=1, progress=_nothing)
        ids, seconds, original, full = zip(*_stored(db), strict=True)
    by_id = {row["id"]: row for row in rows}
    rows = [by_id[each] for each in ids]
    profiles = {form: full if form == "full" else _profiles(rows, form) for form in forms}
    return Stream(
        name,
        np.array(ids),
        np.array(seconds),
        np.array(original),
        {form: np.array(blobs, object) for form, blobs in profiles.items()},
        *(_numbered(rows, label) for label in ("gold_event", "gold_storyline", "weak_event")),
        _folds(rows),
    )


def _folds(rows: list[dict]) -> np.ndarray:
    groups = [row.get("gold_storyline") or row.get("gold_event") or row["id"] for row in rows]
    sizes = Counter(groups)
    ranks = {name: i for i, name in enumerate(sorted(sizes, key=lambda g: (sizes[g] == 1, g)))}
    return np.array([ranks[group] % FOLDS for group in groups])


def _stored(db: sqlite3.Connection) -> list[tuple]:
    return db.execute(
        "SELECT external_id, time, coalesce(copy_of, id) - 1, data"
        " FROM articles JOIN profiles ON article = id ORDER BY id"
    ).fetchall()


def _numbered(rows: list[dict], label: str) -> np.ndarray:
    numbers: dict[str, int] = {}
    return np.array(
        [
            numbers.setdefault(row[label], len(numbers)) if row.get(label) else UNKNOWN
            for row in rows
        ]
    )


def _nothing(*_: object) -> None:
    pass
