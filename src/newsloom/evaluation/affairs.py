"""Score briefs and timelines by the key developments of labelled affairs that they tell."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from newsloom import api
from newsloom.errors import InputError
from newsloom.models import Article, Sentence
from newsloom.readers.files import json_lines
from newsloom.readers.records import to_articles

COLUMNS = ("lang", "affairs", "developments", "summary", "outcome", "timeline")
SUMMARY_WORDS, CHINESE_SUMMARY_CHARS, TIMELINE_DATES = 200, 340, 10

_INPUT_FIELDS = ("title", "text", "date", "source", "url")


@dataclass(frozen=True, slots=True)
class KeyDevelopment:
    date: str
    """The first day on which an article can report it as having happened."""
    needs: tuple[re.Pattern[str], ...]
    outcome: bool
    fact: str

    def is_told_by(self, text: str, article: Article) -> bool:
        return (article.day or "") >= self.date and all(need.search(text) for need in self.needs)


@dataclass(frozen=True, slots=True)
class Affair:
    name: str
    lang: str
    articles: list[Article]
    developments: tuple[KeyDevelopment, ...]

    def told(self, sentences: Iterable[Sentence]) -> list[bool]:
        """For each key development, whether one of the sentences tells it."""
        said = [(each.text, self.articles[int(each.citations[0].article)]) for each in sentences]
        return [any(one.is_told_by(*each) for each in said) for one in self.developments]


def read_affairs(source: str | Path) -> list[Affair]:
    affairs = []
    for number, row in enumerate(json_lines(source), 1):
        try:
            affairs.append(affair_of(row))
        except (KeyError, TypeError, AttributeError, re.error) as error:
            raise InputError(
                f'{source}: affair {number} needs "articles", and "developments" that each have'
                ' a "date" and regular expressions as "needs"'
            ) from error
    if not any(affair.developments for affair in affairs):
        raise InputError(f"{source}: no affair with developments")
    return affairs


def affair_of(row: Mapping[str, Any]) -> Affair:
    articles = to_articles(
        {key: each.get(key) for key in _INPUT_FIELDS} for each in row["articles"]
    )
    developments = tuple(
        KeyDevelopment(
            str(each["date"]),
            tuple(re.compile(need, re.IGNORECASE) for need in each["needs"]),
            bool(each.get("outcome")),
            str(each.get("fact", "")),
        )
        for each in row["developments"]
    )
    lang = row.get("lang") or (api.language_of(articles[0]) if articles else "en")
    return Affair(str(row.get("name", "")), lang, articles, developments)


def summary_budget(affair: Affair) -> dict[str, Any]:
    return {"chars": CHINESE_SUMMARY_CHARS} if affair.lang == "zh" else {"words": SUMMARY_WORDS}


def score_affairs(affairs: Sequence[Affair]) -> list[dict[str, Any]]:
    """A row for each language, from the default summary and a timeline of ten dates."""
    summaries = [api.summarize(each.articles, **summary_budget(each)).sentences for each in affairs]
    timelines = [
        [
            sentence
            for entry in api.timeline(each.articles, dates=TIMELINE_DATES, sentences=1).entries
            for sentence in entry.sentences
        ]
        for each in affairs
    ]
    return score_table(affairs, summaries, timelines)


def score_table(
    affairs: Sequence[Affair],
    summaries: Sequence[Sequence[Sentence]],
    timelines: Sequence[Sequence[Sentence]],
) -> list[dict[str, Any]]:
    """Shares are of all a language's developments, so a larger affair counts for more."""
    hits: defaultdict[str, list[tuple[bool, bool, bool]]] = defaultdict(list)
    for affair, summary, timeline in zip(affairs, summaries, timelines, strict=True):
        outcomes = (each.outcome for each in affair.developments)
        hits[affair.lang] += zip(affair.told(summary), affair.told(timeline), outcomes, strict=True)
    rows = []
    for lang, own in sorted(item for item in hits.items() if item[1]):
        in_summary, in_timeline, _ = zip(*own, strict=True)
        endings = [told for told, _, is_outcome in own if is_outcome]
        count = sum(affair.lang == lang for affair in affairs)
        shares = fmean(in_summary), fmean(endings) if endings else None, fmean(in_timeline)
        rows.append(dict(zip(COLUMNS, (lang, count, len(own), *shares), strict=True)))
    return rows
