"""Turn labelled sentences into the tagger's examples: features and a label for each token."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from pathlib import Path

from news_text import read_rows

from newsloom.text.names import chinese, english
from newsloom.text.tokens import fold

Example = tuple[list[list[str]], list[int]]

GOLD = {"en": "wikigold", "zh": "peoples_daily"}
_FIRST_LABEL = {"PER": 1, "LOC": 5, "ORG": 9}
_TICKER = re.compile(r"[A-Za-z0-9]{1,6}\.[A-Z]{1,2}")
_ABBREVIATED = re.compile(r"(?:[A-Z]\.)+[A-Z]")
_BEFORE_COMPANY_FORM = re.compile(r"\b([A-Z]\w+),? (?:Inc|Corp|Co|Plc|Ltd|AG|SA|NV|Holdings)\b")
_DANGLING = re.compile(r"(?: (?:of|the|and|for|in)|\W|['’]s)+$")


def gold_rows(data: Path, lang: str, *, held_out: bool) -> list[dict]:
    """Every fourth document, or every fourth row where there are no documents, is held out."""
    rows = list(read_rows(data / "entities" / f"{GOLD[lang]}.jsonl.xz"))
    keys = [row.get("doc", position) for position, row in enumerate(rows)]
    unseen = set(sorted(set(keys))[::4])
    return [row for row, key in zip(rows, keys, strict=True) if (key in unseen) == held_out]


def mend_english(rows: list[dict]) -> list[dict]:
    """Correct the teacher's usual slips: tickers, ragged ends and a rare type for a known name."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for row in rows:
        for start, end, kind in row["entities"]:
            name = row["text"][start:end]
            votes[name][kind] += 1
            if kind == "PER" and " " in name:
                votes[name.split()[-1]][kind] += 1
        for name in _BEFORE_COMPANY_FORM.findall(row["text"]):
            votes[name]["ORG"] += 2
    for row in rows:
        mended = []
        for start, end, kind in row["entities"]:
            name = row["text"][start:end]
            usual, count = votes[name].most_common(1)[0]
            if count >= max(2, 0.65 * votes[name].total()):
                kind = usual
            name = _DANGLING.sub("", name)
            if len(name) > 1 and (_ABBREVIATED.fullmatch(name) or not _TICKER.fullmatch(name)):
                mended.append([start, start + len(name), kind])
        row["entities"] = mended
    return rows


def recased(rows: list[dict], chance: random.Random) -> Iterator[dict]:
    """The same sentences as headlines, and with a place in capitals as in a dateline."""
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
        if draw < 0.03:
            yield {**row, "text": text.upper()}
        elif draw < 0.07:
            place = chance.choice(places).upper()
            mark = chance.choice([" — ", " - ", " -- ", ": ", " (Reuters) - ", " (AP) — "])
            names = [[0, len(place), "LOC"]]
            if "(" in mark:
                names.append([len(place) + 2, len(place) + mark.index(")"), "ORG"])
            shift = len(place + mark)
            names += [[start + shift, end + shift, kind] for start, end, kind in row["entities"]]
            yield {"text": place + mark + text, "entities": names}
        elif draw < 0.2 or not text.endswith((".", '"', "”")):
            small = chance.choice(["", r"(?!(?:a|an|and|as|at|by|for|in|of|on|the|to)\b)"])
            text = re.sub(rf"(?<![\w'’.]){small}[a-z](?![A-Z])", lambda m: m[0].upper(), text)
            yield {**row, "text": text.rstrip(".")}


def english_example(row: dict, known: Container[str]) -> Example:
    features, starts, position = [], [], 0
    ending = "\n" if len(row["text"]) % 2 or not row["text"].endswith(".") else ""
    for tokens, headline in english.lines(row["text"] + ending):
        for token in tokens:
            features.append(english.features(token, headline, known))
            position += len(token)
            starts.append(position - len(token.lstrip() or token))
    return features, _labels(starts, row["entities"])


def chinese_example(row: dict) -> Example:
    text = row["text"] + ("" if row["text"].endswith("。") and len(row["text"]) % 3 else "\n")
    features = [char for word in chinese.tag_words(fold(text)) for char in chinese.features(*word)]
    return features, _labels(list(range(len(text))), row["entities"])


def _labels(starts: list[int], entities: list[list]) -> list[int]:
    labels = [0] * len(starts)
    for start, end, kind in entities:
        inside = [index for index, at in enumerate(starts) if start <= at < end]
        if kind in _FIRST_LABEL and inside:
            steps = [0, *[1] * (len(inside) - 2), 2] if len(inside) > 1 else [3]
            for index, step in zip(inside, steps, strict=True):
                labels[index] = _FIRST_LABEL[kind] + step
    return labels
