"""From articles to a timeline: date the sentences, rank the days, write an entry for each."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from itertools import islice
from math import log2

import numpy as np

from newsloom.errors import InputError
from newsloom.models import Article, Timeline, TimelineEntry
from newsloom.summaries.budget import join_sentences
from newsloom.summaries.facts import cited_sentence
from newsloom.summaries.grams import Floats, Ints
from newsloom.timelines.day_features import day_features
from newsloom.timelines.entries import EntryWriter, opener_tiers
from newsloom.timelines.entry_features import index_cells, term_chances, typicality
from newsloom.timelines.evidence import Evidence, gather_evidence
from newsloom.timelines.model import Model, shipped_model, weighted_sum
from newsloom.timelines.subject import find_subject

_DEFAULT_LENGTHS = (8, 25)
_LEAST_SHARE_OF_BEST = 0.6
_NEIGHBOUR_SHARE = 0.9
_FEW_REPORTS = 100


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
    subject = find_subject(evidence.pool, request.query)
    cells = index_cells(evidence)
    chances = term_chances(evidence, subject, cells, model)
    features = day_features(evidence, subject, typicality(evidence, cells, chances))
    scores = weighted_sum(features, model.days)
    # A day after the newest report is a plan, and has not happened.
    newest = (evidence.days[evidence.day] + evidence.lag).max()
    first, last = request.since.toordinal(), min(request.until.toordinal(), newest)
    days = np.flatnonzero((first <= evidence.days) & (evidence.days <= last))
    ranking: list[int] = days[np.argsort(-scores[days], kind="stable")].tolist()
    writer = EntryWriter(evidence, subject, cells, chances, model)
    sure, tolerable = opener_tiers(evidence, subject)
    write = partial(writer.write, most=request.sentences or 1)

    def somehow(day: int) -> list[int]:
        return write(day, openers=sure, least_share=0) or write(
            day, openers=tolerable, least_share=0
        )

    def well(day: int) -> list[int]:
        return write(day, openers=sure, least_share=_LEAST_SHARE_OF_BEST)

    if request.dates:
        chosen = _first_written(ranking, somehow, request.dates)
    else:
        reports = len(np.unique(evidence.pool.voice))
        length = _default_length(reports)
        spread = _spread_out(days, scores[days], evidence, length)
        chosen = _first_written(spread, well, length - 1) or _first_written(ranking, somehow, 1)
        # The latest news has had no time to be recalled, yet it is where the matter stands.
        later = [day for day in days[::-1].tolist() if day > max(chosen, default=-1)]
        rest = [day for day in ranking if day not in chosen]
        chosen |= _first_written([*later, *rest] if reports <= _FEW_REPORTS else rest, well, 1)
    return [_entry(evidence, day, chosen[day]) for day in sorted(chosen)]


def _spread_out(days: Ints, scores: Floats, evidence: Evidence, length: int) -> Iterator[int]:
    """The days, best first, with each one's neighbours set back so that no week fills the page."""
    early, late = np.percentile(evidence.days[evidence.day] + evidence.lag, (5, 95))
    ordinals, left = evidence.days[days], scores + 1e-9
    for _ in days:
        best = left.argmax()
        yield int(days[best])
        left[abs(ordinals - ordinals[best]) < (late - early) / length] *= _NEIGHBOUR_SHARE
        left[best] = -np.inf


def _first_written(
    days: Iterable[int], write: Callable[[int], list[int]], count: int
) -> dict[int, list[int]]:
    return dict(islice(((day, sentences) for day in days if (sentences := write(day))), count))


def _entry(evidence: Evidence, day: int, sentences: list[int]) -> TimelineEntry:
    cited = tuple(cited_sentence(evidence.pool, sentence) for sentence in sentences)
    when = date.fromordinal(evidence.days[day]).isoformat()
    return TimelineEntry(when, join_sentences(cited), cited)


def _default_length(reports: int) -> int:
    return int(np.clip(2.5 * log2(1 + reports), *_DEFAULT_LENGTHS))
