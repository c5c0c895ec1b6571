"""The labelled passages and sentences, with their text from the data folder."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from newsloom.extracts.candidates import find_candidates
from newsloom.extracts.pool import Pool
from newsloom.models import Article
from newsloom.readers.files import json_lines

LABELS = Path(__file__).with_name("labels.jsonl")
STATEMENTS = Path(__file__).parents[1] / "developments" / "labels"
DEPTH, FOLDS = 2500, 5
HELD_OUT = {
    "streams/dtels": ("2023-06", "2024"),
    "streams/xinwenlianbo": ("2025-01", "2025-06"),
    "streams/reuters": ("2013-09", "2014"),
    "streams/allsides": ("", "9999"),
}
"""For each stream, the dates between which its articles are kept for scoring."""


class Group(NamedTuple):
    """The articles of an event or of part of a storyline. Sentences map to their labels."""

    pool: Pool
    passage: dict[int, str]
    """In reading order. Each was judged after those before it."""
    others: dict[int, str]
    """Each was judged alone, and compared with the passage's first."""
    fold: int

    @property
    def compared(self) -> dict[int, str]:
        """The others, without the headlines of texts, which were judged only as openings."""
        return {at: label for at, label in self.others.items() if self.pool.body[at]}


class Statement(NamedTuple):
    text: str
    kind: str
    """Its file's name, a colon and its letter there."""
    fold: int


@cache
def articles_of(data: Path, name: str) -> dict[str, Article]:
    """A cluster's documents have its id, a slash and their position."""
    found = {}
    for row in json_lines(data / f"{name}.jsonl.xz"):
        parts = {f"{row['id']}/{at}": each for at, each in enumerate(row.get("documents", ()))}
        for key, each in (parts or {row["id"]: row}).items():
            found[key] = Article(
                each["text"], each.get("title") or "", each.get("date"), url=each.get("url")
            )
    return found


def fold_of(name: str, article: Article) -> int:
    """0 for the held-out periods. Others go by quarter, so that an affair mostly stays in one."""
    (first, last), date = HELD_OUT.get(name, ("", "")), article.date or ""
    if first <= date < last:
        return 0
    quarter = (12 * int(date[:4]) + int(date[5:7])) // 3 if date else len(article.text)
    return 1 + quarter % (FOLDS - 1)


def read_groups(data: Path) -> Iterator[Group]:
    for row in json_lines(LABELS):
        articles = [articles_of(data, row["data"])[key] for key in row["articles"]]
        if group := group_of(row, articles):
            yield group


def group_of(row: dict, articles: list[Article]) -> Group | None:
    """Sentences that are no longer candidates are passed over, and a passage ends at one."""
    if row.get("headlines"):
        articles = [replace(article, text="") for article in articles]
    depth = max(DEPTH, *(end + 200 for *_, end, _ in row["passage"] + row["others"]))
    pool = Pool(articles, find_candidates(articles, depth=depth))
    index_of = {tuple(each[1:5]): at for at, each in enumerate(pool.candidates)}
    passage = {}
    for *place, label in row["passage"]:
        if tuple(place) not in index_of:
            break
        passage[index_of[tuple(place)]] = label
    others = {index_of[key]: each[4] for each in row["others"] if (key := (*each[:4],)) in index_of}
    return Group(pool, passage, others, fold_of(row["data"], articles[0])) if passage else None


def read_statements(data: Path) -> Iterator[Statement]:
    """The lone sentences that were labelled for the ranking of developments."""
    for name in ("statements", "contenders", "outputs"):
        for line in (STATEMENTS / f"{name}.tsv").read_text().splitlines():
            stream, key, start, end, letter = line.split("\t")
            yield _statement(data, stream, key, slice(int(start), int(end)), f"{name}:{letter}")
    for path in sorted(STATEMENTS.glob("graded.*.jsonl")):
        for row in json_lines(path):
            for key, field, start, end, grade in row["sentences"]:
                if field == "text":
                    kind = f"graded:{grade[0]}"
                    yield _statement(data, row["stream"], key, slice(start, end), kind)


def _statement(data: Path, stream: str, key: str, span: slice, kind: str) -> Statement:
    name = f"streams/{stream}"
    article = articles_of(data, name)[key]
    return Statement(" ".join(article.text[span].split()), kind, fold_of(name, article))
