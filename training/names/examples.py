"""Turn labelled sentences into the tagger's examples: features and a label for each token."""

import re
from collections import Counter, defaultdict
from collections.abc import Container
from pathlib import Path

from news_text import read_rows

from newsloom.text import tagging
from newsloom.text.names import chinese, english
from newsloom.text.tokens import fold

Example = tuple[list[list[str]], list[int]]

GOLD = {"en": "wikigold", "zh": "peoples_daily"}
_FIRST_LABEL = {"PER": 1, "LOC": 5, "ORG": 9}
_TICKER = re.compile(r"[A-Za-z0-9]{1,6}\.[A-Z]{1,2}")
_ABBREVIATED = re.compile(r"(?:[A-Z]\.)+[A-Z]")
_BEFORE_COMPANY_FORM = re.compile(r"\b([A-Z]\w+),? (?:Inc|Corp|Co|Plc|Ltd|AG|SA|NV|Holdings)\b")
_SHOUTED = re.compile(r"\b[A-Z]{4,}\b")
_DATELINE = re.compile(r"[A-Z][A-Z./ ]+[A-Z](?=(?:, [\w. ]{2,14}?)?(?: \(\w+\))? ?[-–—]+ )")
_DANGLING = re.compile(r"(?: (?:of|the|and|for|in)|\W|['’]s)+$")


def gold_rows(data: Path, lang: str, *, held_out: bool) -> list[dict]:
    """Every fourth document, or every fourth row where there are no documents, is held out."""
    rows = list(read_rows(data / "entities" / f"{GOLD[lang]}.jsonl.xz"))
    keys = [row.get("doc", position) for position, row in enumerate(rows)]
    unseen = set(sorted(set(keys))[::4])
    return [row for row, key in zip(rows, keys, strict=True) if (key in unseen) == held_out]


def mend_english(rows: list[dict]) -> list[dict]:
    """Correct the teacher's usual slips: tickers, ragged ends and a rare type for a known name."""
    rows = [row for row in rows if len(_SHOUTED.findall(row["text"])) < 4]
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for row in rows:
        row["entities"] = _with_dateline(row["text"], _join_fragments(row))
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


def _with_dateline(text: str, entities: list[list]) -> list[list]:
    """The teacher takes a city in capitals for a sports team."""
    dateline = _DATELINE.match(text)
    if not dateline or dateline[0].startswith(("UPDATE", "BREAKING", "EXCLUSIVE")):
        return entities
    places = [[*place.span(), "LOC"] for place in re.finditer("[^/]+", dateline[0])]
    return places + [entity for entity in entities if entity[0] >= dateline.end()]


def _join_fragments(row: dict) -> list[list]:
    """The teacher breaks names at initials, hyphens and "of"."""
    joined: list[list] = []
    for start, end, kind in row["entities"]:
        if joined:
            first, last, earlier = joined[-1]
            gap = row["text"][last:start]
            unfinished = row["text"][first:last].endswith((" of", " for", " and"))
            alike = kind == earlier and (gap in ("", " ") or (gap, kind) == ("-", "PER"))
            if alike or (gap == " " and unfinished):
                joined[-1][1] = end
                continue
        joined.append([start, end, kind])
    return joined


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
    features = [char for word in tagging.tagged(fold(text)) for char in chinese.features(*word)]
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
