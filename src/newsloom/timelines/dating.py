"""Work out which day each sentence of one article tells of."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from datetime import date
from enum import IntEnum
from typing import NamedTuple

from newsloom.extracts.candidates import Candidate, article_candidates
from newsloom.models import Article
from newsloom.text.dates import DateMention, find_dates
from newsloom.text.tokens import fold
from newsloom.timelines.page_parts import (
    is_caption,
    is_snippet,
    without_date_label,
    without_heading,
)

_OPENING_RANKS = 8
_LEAD_RANKS = 3
FRESH_DAYS = 6
"""A report is news of a day for this long, and a look back after that."""

_CLOCK_AFTER = re.compile(r"[ ,;]+(?:at )?\d\d?[:.]\d\d")
_YEAR = re.compile(r"\d{4}|年")
_LIMIT_BEFORE = re.compile(
    r"(?:\b(?:since|until|till|before|after|by|from|ahead of|following|to|dated|the|an?|its|his) "
    r"|自从?|从|截[至止]到?|继|[日续长迟期][至到]|[日号][-—~])\Z"
)
_LIMIT_AFTER = re.compile(
    r"以[来來]|[之以]?[前后後](?![往来來去])|['’]s\b|的(?![^，。]{0,12}[上中晚午])"
)
_REPORTED_AFTER = re.compile("报道|消息|[电讯]")
# The day of a reporter's visit is not the day of any news.
_VISIT_AFTER = re.compile(".{0,12}?[记記]者(?:[来來]到|走[访訪]|探[访訪]|前往|在[^，。]{2,20}看到)")
_SIDE_CLAUSE_BEFORE = re.compile(r"\b(?:who|which|whose|when|since|after|before|if)\b[^,;:]*\Z")
_ROUGH_COUNT = re.compile(r"(?:\d\d|[4-9]|four|five|six|ten|[四五六七八九十]) ?(?:days ago|天)")
_BARE_DAY = re.compile(r"\d\d?[日号號]")
_CLAUSE_REACH = 100


class Basis(IntEnum):
    """Why a sentence is taken to tell of a day."""

    STATED = 0
    """It says that something happened on the day."""
    ASIDE = 1
    """It names the day in passing, as in "since March 4", or beside a fresher date."""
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


def article_ties(
    articles: Sequence[Article], position: int, published: date, depth: int
) -> Iterator[Tie]:
    """The ties of an article's opening, and of dated sentences in its first `depth` characters."""
    article = articles[position]
    candidates = [
        without_heading(candidate, articles) if candidate.rank >= 0 else candidate
        for candidate in article_candidates(article, position, depth=depth)
        if not (is_caption(candidate, article) or is_snippet(candidate))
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
            shown = without_date_label(candidate, own[0], articles)
            yield from (tie._replace(candidate=shown) for tie in ties)
        elif previous and (previous.day != news_day or not in_opening):
            if not _looks_back(own, previous.day):
                yield previous._replace(candidate=candidate, basis=Basis.FOLLOWING)
        elif in_opening and not _looks_back(own, news_day):
            yield Tie(candidate, news_day, news_basis)
        stated = (tie for tie in ties if tie.basis == Basis.STATED and candidate.rank >= 0)
        previous = next(stated, None) if ties else None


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
        day, lag = mention.first.toordinal(), (published - mention.first).days
        in_passing = _is_in_passing(text, candidate, mention, lag) or (
            len(mentions) > 1 and _REPORTED_AFTER.match(fold(text[mention.end : mention.end + 2]))
        )
        basis = Basis.ASIDE if in_passing else Basis.STATED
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


def _is_in_passing(text: str, candidate: Candidate, mention: DateMention, lag: int) -> bool:
    """Whether a date is a limit, a label as in "Monday's vote", a guess, or background."""
    before = fold(text[max(candidate.start, mention.start - _CLAUSE_REACH) : mention.start])
    return bool(
        _LIMIT_BEFORE.search(before, max(0, len(before) - 12))
        or _LIMIT_AFTER.match(text, mention.end)
        or _VISIT_AFTER.match(text, mention.end)
        or _ROUGH_COUNT.match(text, mention.start)
        or (
            lag > FRESH_DAYS
            and _BARE_DAY.fullmatch(text, mention.start, mention.end)
            and "月" not in before
        )
        or (lag > 1 and _SIDE_CLAUSE_BEFORE.search(before))
    )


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
