"""Score timelines against editors' own, as the timeline summarization papers do."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, partial
from pathlib import Path
from typing import Any

from newsloom.developments.coverage import Coverage
from newsloom.developments.ranking import Developments, find_developments
from newsloom.errors import InputError
from newsloom.metrics.timelines import DatedTexts, score_timelines
from newsloom.models import Article, TimelineEntry
from newsloom.readers.files import json_lines, text_lines
from newsloom.readers.records import to_articles
from newsloom.text.sentences import sentence_spans
from newsloom.text.stopwords import STOPWORDS
from newsloom.text.tokens import fold
from newsloom.timelines.builder import dated_coverage
from newsloom.timelines.request import Request
from newsloom.timelines.selection import choose_entries

COLUMNS = ("topic", "timelines", "date_f1", "ar1", "ar2")


@dataclass(frozen=True, slots=True)
class ReferenceTimeline:
    topic: str
    texts: DatedTexts
    sentences: int
    """The mean for each day, rounded."""
    keywords: tuple[str, ...]

    def request(self, *, use_keywords: bool) -> Request:
        """All that a system is told: the length and the range, and perhaps the keywords."""
        query = self.keywords if use_keywords else ()
        return Request(len(self.texts), self.sentences, min(self.texts), max(self.texts), query)


def read_references(source: str | Path) -> list[ReferenceTimeline]:
    references = []
    for number, row in enumerate(json_lines(source), 1):
        try:
            references.append(_reference(row))
        except (KeyError, TypeError, ValueError, ZeroDivisionError) as error:
            raise InputError(
                f'{source}: timeline {number} needs "entries" with an ISO "date" and a "summary"'
            ) from error
    if not references:
        raise InputError(f"{source}: no reference timelines")
    return references


def read_topics(source: str | Path) -> dict[str, list[Article]]:
    """The articles of each topic. The label itself is kept from them."""
    rows = defaultdict(list)
    for row in json_lines(source):
        rows[str(row.pop("topic", ""))].append(row)
    return {topic: to_articles(own) for topic, own in rows.items()}


def read_stopwords(source: str | Path | None) -> Collection[str]:
    return {fold(line.strip()) for line in text_lines(source)} if source else STOPWORDS


def make_timelines(
    topics: Mapping[str, Sequence[Article]],
    references: Sequence[ReferenceTimeline],
    *,
    use_keywords: bool,
) -> list[DatedTexts]:
    """One timeline for each reference. A topic's articles are read once."""
    made: dict[int, DatedTexts] = {}
    for topic in dict.fromkeys(reference.topic for reference in references):
        if topic not in topics:
            raise InputError(f"no article has the topic {topic!r}, which a reference has")
        judge = cache(partial(_judge, dated_coverage(topics[topic])))
        for number, reference in enumerate(references):
            if reference.topic == topic:
                request = reference.request(use_keywords=use_keywords)
                found = judge(tuple(request.query))
                made[number] = dated_texts(choose_entries(found, request) if found else [])
    return [made[number] for number in range(len(references))]


def _judge(coverage: Coverage | None, query: Sequence[str]) -> Developments | None:
    return find_developments(coverage, query=query)


def dated_texts(entries: Iterable[TimelineEntry]) -> DatedTexts:
    return {date.fromisoformat(entry.date): entry.text for entry in entries}


def score_table(
    timelines: Sequence[DatedTexts],
    references: Sequence[ReferenceTimeline],
    *,
    stopwords: Collection[str],
) -> list[dict[str, Any]]:
    """A row for each topic, and a last one for all the timelines."""
    groups = defaultdict(list)
    for number, reference in enumerate(references):
        groups[reference.topic].append(number)
    rows = []
    for topic, numbers in (*groups.items(), ("all", range(len(references)))):
        scores = score_timelines(
            [timelines[number] for number in numbers],
            [references[number].texts for number in numbers],
            stopwords=stopwords,
        )
        cells = topic, len(numbers), scores.dates.f1, scores.ar1.f1, scores.ar2.f1
        rows.append(dict(zip(COLUMNS, cells, strict=True)))
    return rows


def _reference(row: Mapping[str, Any]) -> ReferenceTimeline:
    texts: defaultdict[date, str] = defaultdict(str)
    sentences = 0
    for entry in row["entries"]:
        texts[date.fromisoformat(entry["date"])] += entry["summary"] + " "
        sentences += len(entry.get("sentences_tok") or sentence_spans(entry["summary"]))
    keywords = row.get("keywords") or ()
    return ReferenceTimeline(
        str(row.get("topic", "")),
        dict(texts),
        max(1, round(sentences / len(texts))),
        (keywords,) if isinstance(keywords, str) else tuple(map(str, keywords)),
    )
