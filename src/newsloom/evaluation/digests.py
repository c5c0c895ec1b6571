"""Score weekly digests by the entries of a record of events that they tell."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from math import hypot, log
from pathlib import Path
from typing import Any

from newsloom.archive import Archive
from newsloom.errors import InputError
from newsloom.models import Article
from newsloom.readers.files import json_lines
from newsloom.text.lexicon import word_set
from newsloom.text.sentences import split_sentences
from newsloom.text.tokens import count_words, terms

COLUMNS = ("weeks", "recorded", "told", "share")
WORDS_READ = 700
REPORTED, TOLD = 0.4, 0.3
"""The cosines at which an article's opening reports an entry, and a digest's sentence tells it."""

_OPENING_CHARS, _OPENING_SENTENCES, _LEAST_WORDS = 900, 3, 8
_IGNORED = re.compile(r"\b(?:reuters|united|states|\w)\b", re.IGNORECASE | re.ASCII)
"""An agency's name and a country that the record always spells out would only blur the match."""

Vector = dict[str, float]
Dated = tuple[date, str]


@dataclass(frozen=True, slots=True)
class Entry:
    day: date
    text: str
    vector: Vector


def read_record(source: str | Path) -> list[Dated]:
    try:
        return [(date.fromisoformat(row["date"]), str(row["text"])) for row in json_lines(source)]
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(f'{source}: each entry needs an ISO "date" and a "text"') from error


class Record:
    """The entries that an article's opening reports, on their day or the next, within the week."""

    def __init__(self, articles: Iterable[Article], entries: Iterable[Dated]) -> None:
        openings = [(day, _terms(text)) for day, text in _openings(articles)]
        days = {day for day, _ in openings}
        first, last = min(days, default=date.max), max(days, default=date.min)
        kept = [(day, text, _terms(text)) for day, text in entries if first <= day <= last]
        self._texts = len(openings) + len(kept)
        self._holders = Counter(term for _, own in openings for term in own)
        self._holders.update(term for _, _, own in kept for term in own)
        postings: defaultdict[tuple[date, str], list[tuple[int, float]]] = defaultdict(list)
        for number, (day, own) in enumerate(openings):
            for term, weight in self._weigh(own).items():
                postings[day, term].append((number, weight))
        self.weeks: defaultdict[date, list[Entry]] = defaultdict(list)
        """By Monday."""
        for day, text, own in kept:
            entry, cosines = Entry(day, text, self._weigh(own)), defaultdict[int, float](float)
            for near in {day, day + timedelta(day.weekday() < 6)}:
                for term, weight in entry.vector.items():
                    for number, other in postings.get((near, term), ()):
                        cosines[number] += weight * other
            if max(cosines.values(), default=0) >= REPORTED:
                self.weeks[day - timedelta(day.weekday())].append(entry)

    def scored_weeks(self) -> list[date]:
        """A week with a single entry would only add noise."""
        return sorted(monday for monday, entries in self.weeks.items() if len(entries) > 1)

    def tells(self, monday: date, published: date, text: str) -> list[bool]:
        """For each of the week's entries, whether a sentence from that day tells it."""
        vector = self._weigh(_terms(text))
        return [
            published >= entry.day
            and sum(weight * entry.vector.get(term, 0) for term, weight in vector.items()) >= TOLD
            for entry in self.weeks[monday]
        ]

    def told(self, monday: date, sentences: Iterable[Dated]) -> int:
        """How many of the week's entries a digest tells within its first `WORDS_READ` words."""
        hits, words = [], 0
        for published, text in sentences:
            if (words := words + count_words(text)) <= WORDS_READ:
                hits.append(self.tells(monday, published, text))
        return sum(map(any, zip(*hits, strict=True)))

    def _weigh(self, own: Iterable[str]) -> Vector:
        rarity = {
            term: 1 + log((1 + self._texts) / (1 + self._holders[term]))
            for term in own
            if term in self._holders
        }
        length = hypot(*rarity.values())
        return {term: weight / length for term, weight in rarity.items()}


def score_digests(
    archive: Archive, entries: Sequence[Dated], *, since: str | None, until: str | None
) -> dict[str, Any]:
    """Make the default digest of each week from Monday to Sunday, and score them together."""
    articles = {each.id: each for each in archive.articles(since=since, until=until)}
    record = Record(articles.values(), entries)
    weeks, told = record.scored_weeks(), 0
    if not weeks:
        raise InputError("no week has two entries that the articles report")
    for monday in weeks:
        digest = archive.digest(since=monday, until=monday + timedelta(6))
        published = {each.article: each.date or "" for each in digest.references}
        said = (
            (date.fromisoformat(published[each.citations[0].article][:10]), each.text)
            for item in digest.items
            for each in item.summary.sentences
        )
        told += record.told(monday, said)
    recorded = sum(len(record.weeks[monday]) for monday in weeks)
    return dict(zip(COLUMNS, (len(weeks), recorded, told, told / recorded), strict=True))


def _openings(articles: Iterable[Article]) -> Iterator[Dated]:
    for article in articles:
        if article.day:
            sentences = split_sentences(article.text[:_OPENING_CHARS])
            long_enough = [each for each in sentences if count_words(each) >= _LEAST_WORDS]
            day = date.fromisoformat(article.day)
            yield from ((day, each) for each in long_enough[:_OPENING_SENTENCES])


def _terms(text: str) -> list[str]:
    weekdays = word_set("calendar.weekdays")
    return [term for term in dict.fromkeys(terms(_IGNORED.sub(" ", text))) if term not in weekdays]
