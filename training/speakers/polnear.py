"""PolNeAR's attributions (Newell, Margolin and Ruths 2018), tied to the units of each line."""

import json
import lzma
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from newsloom.text.entities import find_entities
from newsloom.text.lexicon import word_set
from newsloom.text.sentences import sentence_spans
from newsloom.text.speakers.quotations import find_quotations
from newsloom.text.speakers.units import NAMES, PERSON, Line, Unit, read_lines


class Labelled(NamedTuple):
    text: str
    lines: list[Line]
    attributions: list[dict]
    """Each has the spans of its "source", "cue" and "content"."""


def lines_of(text: str) -> list[Line]:
    return read_lines(text, sentence_spans(text), find_entities(text), find_quotations(text))


def read_split(data: Path, split: str) -> Iterator[Labelled]:
    with lzma.open(data / "entities/polnear.jsonl.xz") as rows:
        for row in map(json.loads, rows):
            if row["split"] == split:
                empty = {"source": [], "cue": [], "content": []}
                labels = [empty | each for each in row["attributions"] if each.get("content")]
                yield Labelled(row["text"], lines_of(row["text"]), labels)


def inside(unit: Unit, spans: list) -> bool:
    middle = (unit.start + unit.end) / 2
    return any(start <= middle < end for start, end in spans)


def source_head(units: list[Unit], spans: list) -> int | None:
    """The speaker's name if the source gives one, and otherwise its first phrase's last word."""
    places = [place for place, unit in enumerate(units) if inside(unit, spans)]
    if not places:
        return None
    if units[places[0]].word in ("who", "which", "that"):
        earlier = [place for place in range(places[0]) if units[place].word[-1] not in ",—-("]
        named = [place for place in earlier[-10:] if units[place].shape == PERSON]
        return (named if named and units[places[0]].word == "who" else earlier or [None])[-1]
    stops = word_set("grammar.prepositions") | word_set("grammar.relatives")
    governed = False
    for place in places:
        unit, following = units[place], units[place + 1 : place + 2]
        if unit.word in word_set("grammar.relatives"):
            break
        # "Secretary of State Ann Lee" names the speaker; "an aide to Ann Lee" does not.
        governed = (governed or (unit.word in stops and unit.word != "of")) and unit.word != ","
        is_last = not following or following[0].shape in ("Aa", "-ed") or following[0].word != "'s"
        modifies = place + 1 in places and following[0].shape in ("a", "-s")
        after_of = place and units[place - 1].word == "of"
        if unit.shape == PERSON and is_last and not (governed or modifies or after_of):
            return place
    head = None
    for place in places:
        unit = units[place]
        if head is not None and (unit.word in stops or unit.word in (",", "(")):
            break
        if unit.shape in NAMES or unit.word[0].isalpha():
            head = place
    return head
