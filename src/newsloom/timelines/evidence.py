"""All that a set of articles says about each day, as one table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from newsloom.models import Article
from newsloom.summaries.grams import Floats, Ints, number_distinct
from newsloom.summaries.pool import Pool
from newsloom.timelines.dating import Tie, article_ties

_CHARS_READ = 5_000_000
_DEPTHS = (1200, 30_000)
# Writers leave out the year of a recent day, and of a famous one such as September 11.
_RECENT_DAYS = 45


@dataclass(frozen=True, slots=True)
class Evidence:
    """One row for each tie between a sentence and a day, in order of day."""

    pool: Pool
    days: Ints
    """The distinct days as ordinals, ascending. `day` indexes this."""
    day: Ints
    sentence: Ints
    basis: Ints
    lag: Ints
    """Days from the happening to the article. It is negative for a plan."""

    @property
    def weight(self) -> Floats:
        return self.pool.weight[self.sentence]

    @property
    def rank(self) -> Ints:
        """The sentence's place in its article. A headline is as early as the first sentence."""
        return np.maximum(self.pool.rank[self.sentence], 0)

    def ties_of(self, day: int) -> slice:
        return slice(*self.day.searchsorted((day, day + 1)))


def gather_evidence(articles: Sequence[Article], published: Mapping[int, date]) -> Evidence | None:
    """Read the articles whose positions `published` dates. None if no sentence has a day."""

    def reading_order(position: int) -> tuple[date, bool, str, str]:
        article = articles[position]
        return published[position], bool(article.copy_of), article.text, article.title

    originals = sum(not articles[position].copy_of for position in published)
    depth = int(np.clip(_CHARS_READ // max(1, originals), *_DEPTHS))
    ties = [
        tie
        for position in sorted(published, key=reading_order)
        for tie in article_ties(articles[position], position, published[position], depth)
    ]
    if not ties:
        return None
    pool = Pool(articles, list(dict.fromkeys(tie.candidate for tie in ties)))
    index = {candidate: number for number, candidate in enumerate(pool.candidates)}
    rows = [
        (day, index[tie.candidate], tie.basis, published[tie.candidate.position].toordinal() - day)
        for tie, day in zip(ties, _settled_days(ties, published), strict=True)
        if tie.candidate in index
    ]
    ordinal, *columns = np.array(sorted(rows), np.intp).T
    day, firsts = number_distinct(ordinal)
    return Evidence(pool, ordinal[firsts], day, *columns)


def _settled_days(ties: list[Tie], published: Mapping[int, date]) -> list[int]:
    """Each tie's day, with a doubtful year replaced by one that other reports make sure of."""

    def is_doubtful(tie: Tie) -> bool:
        distance = abs(published[tie.candidate.position].toordinal() - tie.day)
        return tie.year_guessed and distance > _RECENT_DAYS

    sure = {tie.day for tie in ties if not is_doubtful(tie)}
    earliest = {date.fromordinal(day).strftime("%m%d"): day for day in sorted(sure, reverse=True)}
    return [
        tie.day
        if tie.day in sure
        else min(tie.day, earliest.get(date.fromordinal(tie.day).strftime("%m%d"), tie.day))
        for tie in ties
    ]
