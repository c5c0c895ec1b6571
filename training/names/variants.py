"""More English examples from few: the same sentences with other names, and in other cases."""

import random
import re
from collections.abc import Iterator

from newsloom.text.names.lexicon import lexicon

_PLACE_NOUNS = """County Park River Street Avenue Road Drive Valley Island Bay Beach Creek Square
Bridge Station Airport Township Province District Mountain Hills Heights Lake Boulevard Stadium"""
_BODY_NOUNS = """Inc,Corp,Ltd,Group,Holdings,Bank,University,College,Institute,Foundation,Airlines
,Association,Council,Police Department,High School,School District,Football Club,League,Records
,Medical Center,Party,Society,Railway,Company,Union,Commission,Systems,Energy,City Council"""
_BODIES_OF = ("University of", "Bank of", "Church of")
_OFFICES = ("Department of", "Ministry of", "Institute of", "Office of", "Committee on")
_FIELDS = "Health Science Trade Labor Energy Culture Industry Law Technology Education Finance"


def renamed(rows: list[dict], chance: random.Random) -> Iterator[dict]:
    """Each sentence with most of its names swapped for others of their type."""
    maker = _NameMaker(rows, chance)
    for row in rows:
        text, entities, position = "", [], 0
        for start, end, kind in row["entities"]:
            name = row["text"][start:end]
            if kind != "MISC" and chance.random() < 0.8:
                name = maker.make(kind, short=" " not in name)
            text += row["text"][position:start]
            entities.append([len(text), len(text) + len(name), kind])
            text, position = text + name, end
        if entities:
            yield {"text": text + row["text"][position:], "entities": entities}


def recased(rows: list[dict], chance: random.Random) -> Iterator[dict]:
    """Some sentences again as headlines, or behind a dateline."""
    places = [
        row["text"][start:end]
        for row in rows
        for start, end, kind in row["entities"]
        if kind == "LOC" and row["text"][:start].endswith(" in ") and row["text"].isascii()
    ]
    for row in rows:
        text, draw = row["text"], chance.random()
        if len(text.upper()) != len(text):
            continue
        if draw < 0.02:
            yield {**row, "text": text.upper()}
        elif draw < 0.06:
            yield _datelined(row, chance.choice(places).upper(), chance)
        elif draw < 0.1 or (draw < 0.7 and not text.endswith((".", '"', "”"))):
            small = chance.choice(["", r"(?!(?:a|an|and|as|at|by|for|in|of|on|the|to)\b)"])
            text = re.sub(rf"(?<![\w'’.]){small}[a-z](?![A-Z])", lambda m: m[0].upper(), text)
            yield {**row, "text": text.rstrip(".")}


def _datelined(row: dict, place: str, chance: random.Random) -> dict:
    mark = chance.choice([" — ", " - ", " -- ", " (Reuters) - ", " (AP) — ", " (CNN) "])
    names = [[0, len(place), "LOC"]]
    if "(" in mark:
        names.append([len(place) + 2, len(place) + mark.index(")"), "ORG"])
    shift = len(place + mark)
    names += [[start + shift, end + shift, kind] for start, end, kind in row["entities"]]
    return {"text": place + mark + row["text"], "entities": names}


class _NameMaker:
    def __init__(self, rows: list[dict], chance: random.Random) -> None:
        self.chance = chance
        seen = {(row["text"][a:b], kind) for row in rows for a, b, kind in row["entities"]}
        self.seen = {
            wanted: sorted(name for name, kind in seen if kind == wanted)
            for wanted in ("PER", "LOC", "ORG")
        }
        self.people = [name.split() for name in self.seen["PER"] if " " in name]
        self.towns = sorted(lexicon("en").towns)

    def make(self, kind: str, *, short: bool) -> str:
        pick, draw = self.chance.choice, self.chance.random()
        surname, town = pick(self.people)[-1], pick(self.towns)
        person = f"{pick(self.people)[0]} {surname}"
        if kind == "PER":
            return surname if short else person if draw < 0.7 else " ".join(pick(self.people))
        stem = pick([surname, town, town, person, pick(self.seen["LOC"])])
        if draw < 0.55:
            return pick(self.seen[kind])
        if kind == "LOC":
            return town if draw < 0.82 else f"{stem} {pick(_PLACE_NOUNS.split())}"
        if draw < 0.9:
            return f"{stem} {pick(_BODY_NOUNS.split(',')).strip()}"
        fields = " and ".join(self.chance.sample(_FIELDS.split(), pick([1, 2])))
        return pick([f"{pick(_BODIES_OF)} {town}", f"{pick(_OFFICES)} {fields}"])
