"""Work out which day each sentence of one article tells of."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from enum import IntEnum
from typing import NamedTuple

from newsloom.extracts.candidates import Candidate, find_candidates
from newsloom.models import Article, Sentence, Summary
from newsloom.text.dates import DateMention, find_dates, roles
from newsloom.text.language import has_han
from newsloom.text.tokens import squeeze

_OPENING_CHARS, _OPENING_CHINESE = 70, 16
"""A date this near the start of a sentence belongs to its main clause."""
_NEWS_DAYS = 2
_LEAD_RANKS = 3
FRESH_DAYS = 6
"""A report is news of a day for this long, and a look back after that."""

_LABEL_END = re.compile(r" ?(?:-{1,2}|[–—:]) +")


class Basis(IntEnum):
    """Why a sentence is taken to tell of a day."""

    STATED = 0
    """It says that something happened on the day."""
    ASIDE = 1
    """It names the day in passing, as in "since March 4", or beside a fresher date."""
    LEAD = 2
    """It is near the top of an article whose lead names the day."""
    PUBLISHED = 3
    """Nothing says when it happened, and its article is of that day."""
    PLANNED = 4
    """It looks ahead to the day."""
    RECAP = 5
    """It looks back on an earlier week, month or year, so its day is only its article's."""


class Tie(NamedTuple):
    day: int
    """An ordinal."""
    basis: Basis
    year_guessed: bool = False


class Dated(NamedTuple):
    """A sentence with the one day that it tells of, and all the days that it names."""

    candidate: Candidate
    tie: Tie
    named: list[Tie]


def date_sentences(
    article: Article, candidates: list[Candidate], published: date | None
) -> Iterator[Dated]:
    """Date one article's candidates, which are in reading order. Without a date, the day is 0."""
    if published is None or not candidates:
        yield from (Dated(each, Tie(0, Basis.PUBLISHED), []) for each in candidates)
        return
    mentions = _mentions(article, candidates, published)
    named = [
        _named_days(article, candidate, own, published) if own else []
        for candidate, own in zip(candidates, mentions, strict=True)
    ]
    today = published.toordinal()
    stated = [next((tie for tie in ties if tie.basis == Basis.STATED), None) for ties in named]
    news, named_at = _news_day(candidates, stated, today)
    for candidate, own, ties, tie in zip(candidates, mentions, named, stated, strict=True):
        if tie is None:
            # A day that is named only after the lead is as often that of the lead's background.
            follows = named_at <= max(candidate.rank, 0) < _LEAD_RANKS
            tie = news if follows else Tie(today, Basis.PUBLISHED)
            if own and _looks_back(article, candidate, own[0], tie.day):
                tie = Tie(today, Basis.RECAP)
        yield Dated(_without_label(article, candidate, own[0]) if ties else candidate, tie, ties)


def with_dates(summary: Summary, articles: Sequence[Article]) -> Summary:
    """Give each quoted sentence the day that it tells of, or else its article's."""
    return replace(
        summary, sentences=tuple(_with_date(each, articles) for each in summary.sentences)
    )


def _with_date(sentence: Sentence, articles: Sequence[Article]) -> Sentence:
    cited = sentence.citations[0]
    article = next(each for at, each in enumerate(articles) if cited.article == (each.id or at))
    if (published := publication_day(article)) is None:
        return sentence
    candidates = find_candidates([article], depth=cited.end + roles.CLAUSE_REACH)
    days = (
        each.tie.day
        for each in date_sentences(article, candidates, published)
        if each.candidate.field == cited.field and cited.start < each.candidate.end
    )
    return replace(sentence, date=date.fromordinal(next(days, published.toordinal())).isoformat())


def publication_day(article: Article) -> date | None:
    try:
        return date.fromisoformat(article.day or "")
    except ValueError:
        return None


def _mentions(
    article: Article, candidates: list[Candidate], published: date
) -> list[list[DateMention]]:
    """Each candidate's dates. The text is read whole, since a date may lean on an earlier one."""
    mentions: list[list[DateMention]] = [[] for _ in candidates]
    starts = [candidate.start if candidate.rank >= 0 else -1 for candidate in candidates]
    for mention in find_dates(article.text[: candidates[-1].end], published):
        number = bisect_right(starts, mention.start) - 1
        if number >= 0 and starts[number] >= 0 and mention.end <= candidates[number].end:
            mentions[number].append(mention)
        elif number + 1 < len(candidates) and _is_label(
            article.text, mention, candidates[number + 1]
        ):
            mentions[number + 1].append(mention)
    if starts[:1] == [-1]:
        mentions[0] = find_dates(article.title, published)
    return mentions


def _is_label(text: str, mention: DateMention, candidate: Candidate) -> bool:
    """Whether it heads a line of a chronology, as in "April 22 - The rig sinks."."""
    opens_line = text[mention.start - 1 : mention.start] in ("", "\n")
    return opens_line and bool(_LABEL_END.fullmatch(text, mention.end, candidate.start))


def _without_label(article: Article, candidate: Candidate, mention: DateMention) -> Candidate:
    label = candidate.rank >= 0 and _LABEL_END.match(article.text, mention.end)
    if not label or mention.start != candidate.start or label.end() >= candidate.end:
        return candidate
    return candidate._replace(
        text=squeeze(article.text[label.end() : candidate.end]), start=label.end()
    )


def _named_days(
    article: Article, candidate: Candidate, mentions: list[DateMention], published: date
) -> list[Tie]:
    text: str = getattr(article, candidate.field)
    ties: dict[int, Tie] = {}
    for mention in mentions:
        if not mention.first or mention.first != mention.last:
            continue
        if candidate.text.isascii() and roles.is_time_stamp(text, mention):
            continue
        day, lag = mention.first.toordinal(), (published - mention.first).days
        in_passing = roles.is_incidental(text, candidate.start, mention, mentions, is_old=lag > 1)
        in_passing |= lag > FRESH_DAYS and roles.lacks_month(text, candidate.start, mention)
        is_ahead = mention.planned or lag < -1  # A page may be updated on the day after its own.
        basis = Basis.PLANNED if is_ahead else Basis.ASIDE if in_passing else Basis.STATED
        ties.setdefault(
            day, Tie(day, basis, not (roles.has_year(text, mention) or mention.relative))
        )
    fresh = [
        day
        for day, tie in ties.items()
        if tie.basis == Basis.STATED and published.toordinal() - day <= FRESH_DAYS
    ]
    return [
        tie._replace(basis=Basis.ASIDE)
        if fresh and tie.basis == Basis.STATED and day not in fresh
        else tie
        for day, tie in ties.items()
    ]


def _news_day(
    candidates: list[Candidate], stated: list[Tie | None], published: int
) -> tuple[Tie, int]:
    """The day of the article's news, and the rank of the sentence that names it."""
    for candidate, tie in zip(candidates[: _LEAD_RANKS + 1], stated, strict=False):
        if tie and candidate.rank < _LEAD_RANKS and published - tie.day <= _NEWS_DAYS:
            return Tie(tie.day, Basis.LEAD), candidate.rank
    return Tie(published, Basis.PUBLISHED), 0


def _looks_back(article: Article, candidate: Candidate, mention: DateMention, day: int) -> bool:
    """Whether a sentence that names no single day is about a week, month or year before this."""
    if not mention.first or mention.planned or mention.first.toordinal() >= day:
        return False
    text: str = getattr(article, candidate.field)
    return mention.start - candidate.start < (_OPENING_CHINESE if has_han(text) else _OPENING_CHARS)
