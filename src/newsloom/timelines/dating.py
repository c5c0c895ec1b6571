"""Work out which day each sentence of one article tells of."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from datetime import date
from enum import IntEnum
from typing import NamedTuple

from newsloom.models import Article
from newsloom.summaries.candidates import Candidate, article_candidates
from newsloom.text.dates import DateMention, find_dates
from newsloom.text.tokens import fold, squeeze

_OPENING_RANKS = 8
_LEAD_RANKS = 3
FRESH_DAYS = 6
"""A report is news of a day for this long, and a look back after that."""

# Scraped pages run their headline, byline and time stamp into the first sentence.
_PAGE_HEAD_END = re.compile(
    r"\([A-Z][A-Za-z]{1,11}\) ?(?:-+|[–—]) ?(?=[A-Z\"“])"
    r"|(?:\d{4}[,;]?(?: at)? \d\d?[:.]\d\d(?: ?[AaPp][Mm])?(?: [A-Z]{2}T)?"
    r"|\d\d:\d\d [A-Za-z ]{2,8}, [A-Za-z]+day, \d\d? [A-Za-z]+ \d{4}|\d{4}; Page \w+) (?=[A-Z\"“])"
)
_CLOCK_AFTER = re.compile(r"[ ,;]+(?:at )?\d\d?[:.]\d\d")
_YEAR = re.compile(r"\d{4}|年")
_LIMIT_BEFORE = re.compile(
    r"(?:\b(?:since|until|till|before|after|by|from|ahead of|following)(?: the)? |自从?|从|截[至止]到?|继)\Z"
)
_LIMIT_AFTER = re.compile(r"以来|[之以]?[前后](?![往来去])")


class Basis(IntEnum):
    """Why a sentence is taken to tell of a day."""

    STATED = 0
    """It says that something happened on the day."""
    ASIDE = 1
    """It names the day in passing, as in "since March 4" or beside a fresher date."""
    LEAD = 2
    """It is near the top of an article whose lead names the day."""
    PUBLISHED = 3
    """It is near the top of an article of that day, whose lead names none."""
    FOLLOWING = 4
    """It comes straight after a sentence that names the day."""


class Tie(NamedTuple):
    candidate: Candidate
    day: int
    """An ordinal."""
    basis: Basis
    year_guessed: bool = False


def article_ties(article: Article, position: int, published: date, depth: int) -> Iterator[Tie]:
    """The ties of an article's opening, and of dated sentences in its first `depth` characters."""
    candidates = [
        _without_page_head(candidate, article)
        for candidate in article_candidates(article, position, depth=depth)
    ]
    mentions = _mentions(article, candidates, published, depth)
    named = [
        _named_days(article, candidate, own, published) if own else []
        for candidate, own in zip(candidates, mentions, strict=True)
    ]
    news_day, news_basis = _news_day(named, published.toordinal())
    previous: Tie | None = None
    for candidate, own, ties in zip(candidates, mentions, named, strict=True):
        in_opening = candidate.rank < _OPENING_RANKS
        if ties:
            yield from ties
        elif previous and (previous.day != news_day or not in_opening):
            if not _looks_back(own, previous.day):
                yield previous._replace(candidate=candidate, basis=Basis.FOLLOWING)
        elif in_opening and not _looks_back(own, news_day):
            yield Tie(candidate, news_day, news_basis)
        stated = (tie for tie in ties if tie.basis == Basis.STATED and candidate.rank >= 0)
        previous = next(stated, None) if ties else None


def _without_page_head(candidate: Candidate, article: Article) -> Candidate:
    if not 0 <= candidate.rank < _OPENING_RANKS:
        return candidate
    heads = _PAGE_HEAD_END.finditer(article.text, candidate.start, candidate.end)
    start = max((head.end() for head in heads), default=None)
    if start is None:
        return candidate
    return candidate._replace(text=squeeze(article.text[start : candidate.end]), start=start)


def _mentions(
    article: Article, candidates: list[Candidate], published: date, depth: int
) -> list[list[DateMention]]:
    """Each candidate's dates. The text is read whole, since a date may lean on an earlier one."""
    mentions: list[list[DateMention]] = [[] for _ in candidates]
    starts = [candidate.start if candidate.rank >= 0 else -1 for candidate in candidates]
    for mention in find_dates(article.text[:depth], published):
        number = bisect_right(starts, mention.start) - 1
        if number >= 0 and starts[number] >= 0 and mention.end <= candidates[number].end:
            mentions[number].append(mention)
    if starts[:1] == [-1]:
        mentions[0] = find_dates(article.title, published)
    return mentions


def _named_days(
    article: Article, candidate: Candidate, mentions: list[DateMention], published: date
) -> list[Tie]:
    text: str = getattr(article, candidate.field)
    ties: dict[int, Tie] = {}
    for mention in mentions:
        if not mention.first or mention.first != mention.last:
            continue
        has_year = bool(_YEAR.search(text, mention.start, mention.end))
        if has_year and candidate.text.isascii() and _CLOCK_AFTER.match(text, mention.end):
            continue  # The time stamp of a comment or a link.
        before = fold(text[max(0, mention.start - 16) : mention.start])
        after = fold(text[mention.end : mention.end + 3])
        is_limit = _LIMIT_BEFORE.search(before) or _LIMIT_AFTER.match(after)
        day, basis = mention.first.toordinal(), Basis.ASIDE if is_limit else Basis.STATED
        ties.setdefault(day, Tie(candidate, day, basis, not (has_year or mention.relative)))
    fresh = [
        day
        for day, tie in ties.items()
        if tie.basis == Basis.STATED and 0 <= published.toordinal() - day <= FRESH_DAYS
    ]
    return [
        tie._replace(basis=Basis.ASIDE) if fresh and day not in fresh else tie
        for day, tie in ties.items()
    ]


def _news_day(named: list[list[Tie]], published: int) -> tuple[int, Basis]:
    for ties in named[: _LEAD_RANKS + 1]:
        for tie in ties:
            is_lead = tie.basis == Basis.STATED and tie.candidate.rank < _LEAD_RANKS
            if is_lead and 0 <= published - tie.day <= FRESH_DAYS:
                return tie.day, Basis.LEAD
    return published, Basis.PUBLISHED


def _looks_back(mentions: list[DateMention], day: int) -> bool:
    """Whether a sentence that names no single day is about a week, month or year before this."""
    return any(mention.last and mention.last.toordinal() < day for mention in mentions[:1])
