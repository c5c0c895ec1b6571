"""Read the labelled storylines and threads, with their articles."""

from dataclasses import dataclass, replace
from pathlib import Path

from newsloom.grouping.titles.features import Forms
from newsloom.grouping.titles.ranking import Reading
from newsloom.models import Article, Elements
from newsloom.readers.files import json_lines
from newsloom.text.elements import combine_elements, read_names
from newsloom.text.prose import without_furniture
from newsloom.workers import CHUNK_SIZE, chunked

LABELS = Path(__file__).parent / "labels"
READ_CHARS = 1500


@dataclass(frozen=True)
class Labelled:
    lang: str
    articles: list[Article]
    elements: Elements
    best: frozenset[str]
    acceptable: frozenset[str]
    """The best are among them."""

    def reading(self, forms: Forms, chars: int = READ_CHARS) -> Reading:
        cut = [replace(article, text=article.text[:chars]) for article in self.articles]
        return Reading.of(cut, self.elements, self.lang, forms)


def read_labelled(data: Path) -> tuple[list[Labelled], list[list[Labelled]]]:
    """The storylines, and the threads of each divided storyline."""
    storylines = list(json_lines(LABELS / "storylines.jsonl"))
    divided = [row["threads"] for row in json_lines(LABELS / "threads.jsonl")]
    rows = storylines + [thread for threads in divided for thread in threads]
    wanted = {(row["stream"], each) for row in rows for each in row["articles"]}
    found = {
        (stream, row["id"]): Article(row["text"][:READ_CHARS], row["title"], row["date"])
        for stream in sorted({stream for stream, _ in wanted})
        for row in json_lines(data / f"streams/{stream}.jsonl.xz")
        if (stream, row["id"]) in wanted
    }
    batches = (
        read_names(without_furniture(each))[0] for each in chunked(found.values(), CHUNK_SIZE)
    )
    elements = dict(zip(found, (each for batch in batches for each in batch), strict=True))

    def labelled(row: dict) -> Labelled:
        keys, best = [(row["stream"], each) for each in row["articles"]], frozenset(row["best"])
        named = combine_elements(elements[key] for key in keys)
        articles = [found[key] for key in keys]
        return Labelled(row["lang"], articles, named, best, best.union(row["acceptable"]))

    return [*map(labelled, storylines)], [[*map(labelled, threads)] for threads in divided]
