"""The sentences of a set of articles, each with the day that it tells of."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from newsloom.arrays import Bools, Floats, Ints
from newsloom.developments.dating import FRESH_DAYS, Dated, Tie, date_sentences, publication_day
from newsloom.extracts.candidates import Candidate, page_candidates
from newsloom.extracts.pool import Pool
from newsloom.models import Article
from newsloom.text.dates.periods import RECENT_DAYS
from newsloom.text.language import has_han
from newsloom.text.page import Kind, Page, Role, read_pages

_WHOLE_CHARS = 1_200_000
"""About this much text is kept whole. Past it, only the sentences that name a day are."""
_LEAST_DEPTH, _MOST_DEPTH = 450, 30_000
_CHINESE_SHARE = 0.42
_LEAD_RANKS = 3
_FAMOUS_MENTIONS = 4
_RETOLD_SHARE = 0.45


@dataclass(frozen=True, slots=True)
class Mentions:
    """One row for each day that a sentence names."""

    sentence: Ints
    day: Ints
    basis: Ints


@dataclass(frozen=True, slots=True)
class Coverage:
    """Arrays have an entry for each sentence of the pool.

    Days are ordinals. An undated article counts as one of the last day, but is never shown so.
    """

    pool: Pool
    published: Ints
    day: Ints
    basis: Ints
    mentions: Mentions
    known: Bools
    """The sentences that the reader has seen. They only decide what is new, and are never cited."""
    report: Floats
    """The chance that its article is a report: no opinion, round-up or routine notice."""

    def date_of(self, sentence: int) -> str | None:
        if not self.pool.day[sentence]:
            return None
        return date.fromordinal(self.day[sentence]).isoformat()


def read_coverage(
    articles: Sequence[Article],
    *,
    known: Sequence[Article] = (),
    chars: int = _WHOLE_CHARS,
    deepest: int = _MOST_DEPTH,
) -> Coverage | None:
    """Read about `chars` characters in all, and `deepest` of any one text. None if all is blank."""
    unread, articles = len(articles), [*articles, *known]
    published = [publication_day(article) for article in articles]
    originals = max(1, sum(not article.copy_of for article in articles))
    depth = min(max(chars // originals, _LEAST_DEPTH), deepest)
    whole = min(max(_WHOLE_CHARS // originals, _LEAST_DEPTH), depth)

    def reading_order(position: int) -> tuple[bool, date, bool, str, str, str]:
        article = articles[position]
        content = article.date or "", article.text, article.title
        return position < unread, published[position] or date.max, bool(article.copy_of), *content

    pages, dated = _read_pages(articles, depth), dict[Candidate, Dated]()
    for position in sorted(range(len(articles)), key=reading_order):
        article, kept = articles[position], _scaled(articles[position], whole)
        own = _candidates(article, position, pages[position])
        # Only news needs its day.
        for each in date_sentences(
            article, own, published[position] if position < unread else None
        ):
            if each.named or each.candidate.rank < _LEAD_RANKS or each.candidate.end <= kept:
                dated[each.candidate] = each
    pool = Pool(articles, list(dated))
    if not pool.grams.lengths.any():
        return None
    rows = [dated[candidate] for candidate in pool.candidates]
    on = np.where(pool.day > 0, pool.day, max(pool.day.max(), 1))
    settle = _year_settler(pool, rows, on.tolist())
    named = [
        (index, settle(tie, index), tie.basis)
        for index, row in enumerate(rows)
        for tie in row.named
    ]
    day = np.array([settle(row.tie, index) for index, row in enumerate(rows)])
    report = np.array([pages[position].kinds[Kind.REPORT] for position in range(len(articles))])
    return Coverage(
        pool,
        published=on,
        day=np.where(day > 0, day, on),
        basis=np.array([row.tie.basis for row in rows]),
        mentions=Mentions(*np.array(named, np.intp).reshape(-1, 3).T),
        known=pool.position >= unread,
        report=report[pool.position],
    )


def _scaled(article: Article, chars: int) -> int:
    """Chinese says as much in fewer characters."""
    return round(chars * _CHINESE_SHARE) if has_han(article.text[:80]) else chars


def _read_pages(articles: Sequence[Article], depth: int) -> dict[int, Page]:
    by_depth = defaultdict(list)
    for position, article in enumerate(articles):
        by_depth[_scaled(article, depth)].append(position)
    pages: dict[int, Page] = {}
    for own, positions in by_depth.items():
        pages |= zip(
            positions, read_pages([articles[at] for at in positions], depth=own), strict=True
        )
    return pages


def _candidates(article: Article, position: int, page: Page) -> list[Candidate]:
    """What looks like a caption is the news where the page has nothing else."""
    prose = page.body or [
        each._replace(body=1) for each in page.sentences if each.role is Role.CAPTION
    ]
    return page_candidates(article, position, replace(page, sentences=tuple(prose)))


def _year_settler(pool: Pool, rows: list[Dated], published: list[int]) -> Callable[[Tie, int], int]:
    """Gives a tie's day, with a doubtful year replaced by one that other reports make sure of.

    Writers leave out the year of a famous day, such as September 11, for years afterwards, and
    paste an old report under a new one with its dates unchanged.
    """

    def is_doubtful(tie: Tie, sentence: int) -> bool:
        return tie.year_guessed and published[sentence] - tie.day > FRESH_DAYS

    def day_of_year(day: int) -> tuple[int, int]:
        return date.fromordinal(day).timetuple()[1:3]

    sure: defaultdict[tuple[int, int], defaultdict[int, list[int]]]
    sure = defaultdict(lambda: defaultdict(list))
    for index, row in enumerate(rows):
        for tie in row.named:
            if not is_doubtful(tie, index):
                sure[day_of_year(tie.day)][tie.day].append(index)

    def is_retold(sentence: int, others: list[int]) -> bool:
        own = set(pool.terms.of(sentence).tolist())
        theirs = (set(pool.terms.of(other).tolist()) for other in others)
        return any(len(own & each) > _RETOLD_SHARE * min(len(own), len(each)) for each in theirs)

    def settle(tie: Tie, sentence: int) -> int:
        if not is_doubtful(tie, sentence) or tie.day in (years := sure[day_of_year(tie.day)]):
            return tie.day
        is_old = published[sentence] - tie.day > RECENT_DAYS
        earlier = (
            day
            for day, others in years.items()
            if day < tie.day
            and ((is_old and len(others) >= _FAMOUS_MENTIONS) or is_retold(sentence, others))
        )
        return min(earlier, default=tie.day)

    return settle
