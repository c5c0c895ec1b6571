"""What is learned from: labelled affairs and sentences, weeks of news, and editors' timelines."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cache
from pathlib import Path

import numpy as np

from newsloom import Archive
from newsloom.archive.reading.digests import articles_to_read
from newsloom.developments.contenders import Contenders, find_contenders
from newsloom.developments.coverage import read_coverage
from newsloom.digests.selection import period_coverage
from newsloom.evaluation import timelines
from newsloom.evaluation.affairs import Affair, affair_of
from newsloom.evaluation.digests import Record, read_record
from newsloom.readers.files import json_lines
from newsloom.store.selection import Selection
from newsloom.timelines.builder import dated_coverage

LABELS = Path(__file__).parent / "labels"
TRAINING_YEARS = {"outlets": "2016", "reuters": "2013"}
"""The other years of these streams are kept for scoring."""
CHINESE_SINCE = "2022-01-03"
LATE_WORTH = 0.5


@dataclass(frozen=True)
class Example:
    contenders: Contenders
    tells: np.ndarray
    """A row for each contender and a column for each development: whether it tells it."""
    labelled: np.ndarray
    """The contenders of which the labels know."""
    affair: Affair | None = None
    worth: float = 1

    @property
    def freshness(self) -> np.ndarray:
        """1 for a contender of the first days on which its development was told."""
        day = self.contenders.coverage.day[self.contenders.sentences]
        published = self.contenders.coverage.published[self.contenders.sentences]
        first = np.where(self.tells, published[:, None], published.max()).min(
            axis=0, initial=published.max()
        )
        return np.where((self.tells & (day[:, None] <= first + 1)).any(axis=1), 1, LATE_WORTH)

    def columns(self) -> dict[str, np.ndarray]:
        """Where the articles end before the outcome, the last development stands in for it."""
        told = np.flatnonzero(self.tells.any(axis=0)).tolist()
        marked = [at for at in told if self.affair and self.affair.developments[at].outcome]
        outcome, origin = self.tells[:, marked or told[-1:]], self.tells[:, told[:1]]
        return {"key": self.tells, "outcome": outcome, "origin": origin}


@dataclass(frozen=True)
class Topic:
    """The articles of one of the editors' timelines."""

    data_set: str
    contenders: Contenders
    references: list[timelines.ReferenceTimeline]


@cache
def stream(data: Path, name: str) -> dict[str, dict]:
    return {row["id"]: row for row in json_lines(data / "streams" / f"{name}.jsonl.xz")}


def statements(data: Path, name: str) -> tuple[list[str], np.ndarray]:
    """A file's sentences, and the letter that says what kind each is."""
    rows = [line.split("\t") for line in (LABELS / f"{name}.tsv").read_text().splitlines()]
    texts = [stream(data, source)[key]["text"][int(a) : int(b)] for source, key, a, b, _ in rows]
    return texts, np.array([row[-1] for row in rows])


def affairs(data: Path) -> Iterator[Example]:
    for path in sorted(LABELS.glob("affairs.*.jsonl")):
        for row in json_lines(path):
            articles = [stream(data, row["stream"])[key] for key in row["articles"]]
            yield affair_example(affair_of(row | {"articles": articles}))


def affair_example(affair: Affair, worth: float = 1) -> Example:
    contenders = find_contenders(read_coverage(affair.articles))
    tells = _tells(contenders, affair)
    return Example(contenders, tells, np.ones(len(tells), bool), affair, worth)


def variants(affair: Affair) -> Iterator[Example]:
    """Most storylines are small or unfinished, and some are only headlines."""
    chance, articles = random.Random(affair.name), affair.articles
    cut = chance.choice(affair.developments[1:]).date
    begun = [each for each in articles if each.day < cut]
    for part, size in ((articles, 12), (begun, 6), (begun, 40)):
        kept = chance.sample(part, min(len(part), chance.randint(size // 2, size)))
        if chance.random() < 0.15:
            kept = [replace(each, text="" if each.title else each.text) for each in kept]
        if len(kept) > 2:
            yield affair_example(replace(affair, articles=kept), worth=0.5)


def _tells(contenders: Contenders, affair: Affair) -> np.ndarray:
    pool = contenders.coverage.pool
    articles = [pool.articles[position] for position in pool.position[contenders.sentences]]
    return np.array(
        [
            [each.is_told_by(text, article) for each in affair.developments]
            for text, article in zip(contenders.texts, articles, strict=True)
        ]
    )


def weeks(data: Path) -> Iterator[Example]:
    """Each week as a digest sees it, labelled by the entries of Wikipedia's Current events."""
    entries = read_record(data / "developments" / "current_events.jsonl.xz")
    for name, year in TRAINING_YEARS.items():
        rows = [row for row in stream(data, name).values() if row["date"].startswith(year)]
        with _archive(rows) as archive:
            record = Record(archive.articles(), entries)
            for monday in sorted(record.weeks):
                contenders = _week(archive, monday)
                days = contenders.coverage.published[contenders.sentences].tolist()
                tells = [
                    record.tells(monday, date.fromordinal(day), text)
                    for day, text in zip(days, contenders.texts, strict=True)
                ]
                yield Example(contenders, np.array(tells), np.ones(len(tells), bool))


def chinese_weeks(data: Path, affairs: Sequence[Affair]) -> Iterator[Example]:
    """Wikipedia's entries are in English, so here the affairs' fresh developments stand in."""
    rows = [row for row in stream(data, "dtels").values() if row["date"] >= CHINESE_SINCE]
    mondays: defaultdict[date, list[Affair]] = defaultdict(list)
    for affair in affairs:
        for each in affair.developments:
            day = date.fromisoformat(each.date)
            if affair.lang == "zh" and each.date >= CHINESE_SINCE:
                mondays[day - timedelta(day.weekday())].append(
                    replace(affair, developments=(each,))
                )
    with _archive(rows) as archive:
        for monday, own in sorted(mondays.items()):
            if contenders := _week(archive, monday):
                pool = contenders.coverage.pool
                titles = [pool.articles[at].title for at in pool.position[contenders.sentences]]
                members = np.array(
                    [np.isin(titles, [a.title for a in each.articles]) for each in own]
                ).T
                tells = np.hstack([_tells(contenders, each) for each in own]) & members
                if members.any():
                    yield Example(contenders, tells, members.any(axis=1), worth=0.3)


@contextmanager
def _archive(rows: list[dict]) -> Iterator[Archive]:
    fields = ("title", "text", "date", "source", "url")
    with Archive(":memory:") as archive:
        archive.add([{field: row[field] for field in fields} for row in rows], workers=1)
        yield archive


def _week(archive: Archive, monday: date) -> Contenders | None:
    week = Selection(since=str(monday), until=str(monday + timedelta(6)))
    with archive.snapshot() as db:
        fresh, known = articles_to_read(db, week, ranked=())
    return find_contenders(period_coverage(fresh, known)) if fresh else None


def topics(data: Path) -> Iterator[Topic]:
    for name in ("t17", "entities"):
        stem = data / "timelines" / name
        references = timelines.read_references(f"{stem}_references.jsonl.xz")
        for topic, articles in timelines.read_topics(f"{stem}_articles.jsonl.xz").items():
            own = [reference for reference in references if reference.topic == topic]
            yield Topic(name, find_contenders(dated_coverage(articles)), own)
