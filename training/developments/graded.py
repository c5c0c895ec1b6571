"""Storylines and weeks whose likeliest sentences were graded as an editor would grade them."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from examples import LABELS, stream

from newsloom.developments.contenders import Contenders, find_contenders
from newsloom.developments.coverage import read_coverage
from newsloom.digests.selection import period_coverage, storyline_numbers
from newsloom.models import Article
from newsloom.readers.files import json_lines


@dataclass(frozen=True)
class Graded:
    purpose: str
    stream: str
    contenders: Contenders
    affair: np.ndarray | None
    rows: np.ndarray
    grades: list[str]
    is_variant: bool = False
    """Whether it is a part of the one before."""


def graded(data: Path) -> Iterator[Graded]:
    for row in json_lines(LABELS / "graded.briefs.jsonl"):
        articles = [_article(data, row["stream"], key) for key in row["articles"]]
        yield (whole := _graded("brief", row, find_contenders(read_coverage(articles)), None))
        if part := _thinned(whole, row):
            yield part
    for row in json_lines(LABELS / "graded.weeks.jsonl"):
        fresh = [
            _article(data, row["stream"], key, storyline=events[0][0], event=event[0])
            for events in row["storylines"]
            for event in events
            for key in event
        ]
        known = [_article(data, row["stream"], key) for key in row["known"]]
        contenders = find_contenders(period_coverage(fresh, known))
        yield _graded("digest", row, contenders, storyline_numbers([*fresh, *known]))


def _thinned(whole: Graded, row: dict) -> Graded | None:
    """A few of its articles, of different days: most storylines have one report of each turn."""
    pool, chance = whole.contenders.coverage.pool, random.Random(row["articles"][0])
    quoted = [pool.articles[at] for at in pool.position[whole.contenders.sentences[whole.rows]]]
    by_day = list({each.day: each for each in chance.sample(quoted, len(quoted))}.values())
    if len(by_day) < 3:
        return None
    kept = chance.sample(by_day, chance.randint(2, min(len(by_day), 6)))
    # Whether a sentence is stale, or where the affair stands, depends on what is left.
    grades = [[*at, each.replace("*", "")] for *at, each in row["sentences"] if each not in "fd"]
    part = _graded("brief", row | {"sentences": grades}, find_contenders(read_coverage(kept)), None)
    days = part.contenders.coverage.day[part.contenders.sentences[part.rows]]
    days = days * np.isin(part.grades, ["K", "g"])
    marked = [
        g + "*" * int(0 < day == days.max()) for g, day in zip(part.grades, days, strict=True)
    ]
    return replace(part, grades=marked, is_variant=True) if marked else None


def _article(data: Path, name: str, key: str, **groups: str) -> Article:
    row = stream(data, name)[key]
    return Article(row["text"], row["title"], row["date"], row["source"], id=key, **groups)


def _graded(purpose: str, row: dict, contenders: Contenders, affair: np.ndarray | None) -> Graded:
    """A grade whose sentence is now cut otherwise, or no longer contends, is left out."""
    pool = contenders.coverage.pool
    places = {
        (pool.articles[each.position].id, each.field, each.start, each.end): at
        for at, each in enumerate(pool.candidates[sentence] for sentence in contenders.sentences)
    }
    kept = {
        places[tuple(place)]: grade for *place, grade in row["sentences"] if tuple(place) in places
    }
    return Graded(
        purpose, row["stream"], contenders, affair, np.array([*kept], int), [*kept.values()]
    )
