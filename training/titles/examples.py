"""Read the labelled storylines, with their articles."""

from dataclasses import dataclass
from pathlib import Path

from newsloom.models import Article, Elements
from newsloom.readers.files import json_lines
from newsloom.text.elements import combine_elements, prose_elements
from newsloom.text.prose import without_furniture

LABELS = Path(__file__).parent / "labels"
READ_CHARS = 3000


@dataclass(frozen=True)
class Labelled:
    lang: str
    articles: list[Article]
    elements: Elements
    best: frozenset[str]
    acceptable: frozenset[str]


def read_labelled(data: Path) -> list[Labelled]:
    rows = list(json_lines(LABELS / "storylines.jsonl"))
    wanted = {(row["stream"], each) for row in rows for each in row["articles"]}
    found = {
        (stream, row["id"]): Article(row["text"][:READ_CHARS], row["title"], row["date"])
        for stream in {stream for stream, _ in wanted}
        for row in json_lines(data / f"streams/{stream}.jsonl.xz")
        if (stream, row["id"]) in wanted
    }
    labelled = []
    for row in rows:
        articles = [found[row["stream"], each] for each in row["articles"]]
        elements = combine_elements(map(prose_elements, without_furniture(articles)))
        best, acceptable = frozenset(row["best"]), frozenset(row["acceptable"])
        labelled.append(Labelled(row["lang"], articles, elements, best, acceptable))
    return labelled
