"""Articles with their names, and which of those each is about."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from newsloom.models import Article
from newsloom.text.elements import read_referents
from newsloom.text.names.demonyms import with_demonyms
from newsloom.text.names.keys import spelling_key
from newsloom.text.names.matching import same_name
from newsloom.text.names.reading import Reading, Referent
from newsloom.text.prose import without_furniture

sys.path.append(str(Path(__file__).parents[1] / "names"))

from news_text import read_rows

SALIENT = 2
LABELS = Path(__file__).with_name("labels.tsv")
_WEAK_ROWS = 500


@dataclass(frozen=True)
class Example:
    source: str
    held_out: bool
    row: dict
    reading: Reading
    referents: list[Referent]
    about: list[bool | None]
    """None for a name that has no label."""


def labelled(data: Path) -> list[Example]:
    """Ours, SEL's, and those whose hidden headline is their label."""
    lines = [line.split("\t") for line in LABELS.read_text().splitlines() if line[0] != "#"]
    examples = list(_of_sel(data))
    for stream in sorted({line[0] for line in lines}):
        labels = {line[1]: line[2:] for line in lines if line[0] == stream}
        rows = list(read_rows(data / "streams" / f"{stream}.jsonl.xz"))
        examples += _of_stream(stream, [row for row in rows if row["id"] in labels], labels)
        first_test = min(
            (r["date"] for r in rows if "test" in labels.get(r["id"], ())), default="9"
        )
        spare = [row for row in rows if row["id"] not in labels and row["date"] < first_test]
        examples += _by_headline(spare[:: len(spare) // _WEAK_ROWS])
    return examples


def is_entity(referent: Referent, title: str) -> bool:
    """Whether it is the subject of this Wikipedia page, by which SEL names things."""
    name = title.partition(" (")[0]
    name = name.partition(", ")[0] if referent.kind == "location" else name
    keys = {referent.key, *(k for k, (_, tie) in referent.ties.items() if tie != "possible")}
    # Wikipedia qualifies what the news does not: the United States Senate is "the Senate".
    bare = name.removeprefix("United States ").removesuffix(" of the United States")
    if spelling_key(name) in keys or (
        referent.kind == "organization" and spelling_key(bare) in keys
    ):
        return True
    return referent.kind != "location" and same_name(referent.name, name, kind=referent.kind)


def _referents(rows: Sequence[dict]) -> list[tuple[Reading, list[Referent]]]:
    articles = [Article(title=row.get("title") or "", text=row["text"]) for row in rows]
    read = read_referents(without_furniture(articles))
    return [(reading, list(with_demonyms(reading, referents))) for reading, referents in read]


def _of_sel(data: Path) -> Iterator[Example]:
    rows = list(read_rows(data / "entities" / "sel.jsonl.xz"))
    for row, (reading, referents) in zip(rows, _referents(rows), strict=True):
        scores = [
            [each["salience"] for each in row["entities"] if is_entity(referent, each["name"])]
            for referent in referents
        ]
        about = [max(each) >= SALIENT if each else None for each in scores]
        yield Example("sel", row["id"] % 3 == 0, row, reading, referents, about)


def _of_stream(stream: str, rows: list[dict], labels: dict[str, list[str]]) -> Iterator[Example]:
    for row, (reading, referents) in zip(rows, _referents(rows), strict=True):
        split, ranges = labels[row["id"]]
        text = f"{row['title']}\n{row['text']}"
        keys = {spelling_key(text[slice(*map(int, each.split("-")))]) for each in ranges.split()}
        about = [_is_among(each, reading, keys) for each in referents]
        yield Example(stream, split == "test", row, reading, referents, about)


def _is_among(referent: Referent, reading: Reading, keys: set[str]) -> bool | None:
    """A country that comes only as an adjective was not offered for labelling."""
    spelled = {spelling_key(reading.opening[slice(*span)]) for span in referent.spans}
    if referent.key in keys or spelled & keys:
        return True
    return None if referent.kind == "location" and referent.key not in spelled else False


def _by_headline(rows: list[dict]) -> Iterator[Example]:
    """The text alone, labelled by which of its names the headline has."""
    for row, (reading, referents) in zip(rows, _referents(rows), strict=True):
        cut = reading.title_end
        kept = [each for each in referents if each.spans[-1][0] > cut]
        about = [each.spans[0][0] < cut for each in kept]
        shifted = [
            replace(
                each, spans=[(start - cut, end - cut) for start, end in each.spans if start > cut]
            )
            for each in kept
        ]
        if any(about):
            untitled = replace(reading, opening=reading.opening[cut:], title_end=0)
            yield Example("headlines", False, row, untitled, shifted, about)
