"""From articles to a timeline: date the sentences, rank the days, write an entry for each."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from math import log2

import numpy as np

from newsloom.errors import InputError
from newsloom.models import Article, Timeline, TimelineEntry
from newsloom.summaries.budget import join_sentences
from newsloom.summaries.facts import cited_sentence
from newsloom.timelines.dating import Basis
from newsloom.timelines.day_features import day_features
from newsloom.timelines.entries import EntryWriter
from newsloom.timelines.entry_features import index_cells, term_chances, typicality
from newsloom.timelines.evidence import Evidence, gather_evidence
from newsloom.timelines.model import Model, shipped_model, weighted_sum
from newsloom.timelines.subject import find_subject

_DEFAULT_LENGTHS = (6, 25)


@dataclass(frozen=True, slots=True)
class Request:
    dates: int | None = None
    sentences: int | None = None
    since: date = date.min
    until: date = date.max
    query: Sequence[str] = ()

    @classmethod
    def checked(
        cls,
        dates: int | None,
        sentences: int | None,
        since: str | None,
        until: str | None,
        query: Sequence[str],
    ) -> "Request":
        for name, count in (("dates", dates), ("sentences", sentences)):
            if count is not None and count < 1:
                raise InputError(f"{name} must be at least 1, not {count}")
        first, last = iso_day(since) if since else date.min, iso_day(until) if until else date.max
        return cls(dates, sentences, first, last, query)


def build_timeline(articles: Sequence[Article], request: Request) -> Timeline:
    undated = sum(not article.day for article in articles)
    evidence = read_evidence(articles)
    entries = choose_entries(evidence, request, shipped_model()) if evidence else []
    notes = [] if entries else [_why_empty(articles, evidence, request)]
    if 0 < undated < len(articles):
        notes.append(
            f"{undated:,} undated {'article was' if undated == 1 else 'articles were'} left out."
        )
    return Timeline(tuple(entries), undated, " ".join(notes) or None)


def _why_empty(articles: Sequence[Article], evidence: Evidence | None, request: Request) -> str:
    if not articles:
        return "There are no articles."
    if not any(article.day for article in articles):
        return "No article has a date, so there is no timeline."
    if evidence is None:
        return "The dated articles hold no sentence that tells of a single day."
    first, last = request.since.toordinal(), request.until.toordinal()
    if not ((first <= evidence.days) & (evidence.days <= last)).any():
        return "Nothing in these articles is dated within this range."
    return f"No dated sentence {'matches the query' if request.query else 'can stand alone'}."


def read_evidence(articles: Sequence[Article]) -> Evidence | None:
    published = {i: iso_day(article.day) for i, article in enumerate(articles) if article.day}
    return gather_evidence(articles, published)


def iso_day(day: str) -> date:
    try:
        return date.fromisoformat(day)
    except ValueError as error:
        raise InputError(f"{day!r} is not an ISO day such as 2025-03-04") from error


def choose_entries(evidence: Evidence, request: Request, model: Model) -> list[TimelineEntry]:
    pool = evidence.pool
    subject = find_subject(pool, request.query)
    cells = index_cells(evidence)
    chances = term_chances(evidence, subject, cells, model)
    features = day_features(evidence, subject, typicality(evidence, cells, chances))
    ranking = np.argsort(-weighted_sum(features, model.days), kind="stable")
    writer = EntryWriter(evidence, subject, cells, chances, model)
    openers = evidence.basis != Basis.FOLLOWING
    if request.query:
        openers &= subject.named[evidence.sentence]
    wanted = request.dates or _default_length(len(np.unique(pool.voice)))
    latest = min(request.until.toordinal(), (evidence.days[evidence.day] + evidence.lag).max())
    entries: list[TimelineEntry] = []
    for day in ranking.tolist():
        if len(entries) == wanted:
            break
        if not request.since.toordinal() <= evidence.days[day] <= latest:
            continue
        if chosen := writer.write(day, most=request.sentences or 1, openers=openers):
            cited = tuple(cited_sentence(pool, sentence) for sentence in chosen)
            when = date.fromordinal(evidence.days[day]).isoformat()
            entries.append(TimelineEntry(when, join_sentences(cited), cited))
    return sorted(entries, key=lambda entry: entry.date)


def _default_length(reports: int) -> int:
    return int(np.clip(2.5 * log2(1 + reports), *_DEFAULT_LENGTHS))
