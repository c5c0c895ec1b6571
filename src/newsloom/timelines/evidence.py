"""All that a set of articles says about each day, as one table."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from newsloom.extracts.ngrams import Floats, Ints, number_distinct
from newsloom.extracts.pool import Pool
from newsloom.models import Article
from newsloom.text.dates.periods import RECENT_DAYS
from newsloom.timelines.dating import Basis, Tie, article_ties
from newsloom.timelines.request import iso_day

_CHARS_READ = 5_000_000
_FAMOUS_MENTIONS = 4
_DEPTHS = (1200, 30_000)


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

    @property
    def published(self) -> Ints:
        return self.days[self.day] + self.lag

    def days_within(self, since: date, until: date) -> Ints:
        """The days in a range that have come to pass. One after the newest report is a plan."""
        last = min(until.toordinal(), self.published.max())
        return np.flatnonzero((since.toordinal() <= self.days) & (self.days <= last))

    def ties_of(self, day: int) -> slice:
        return slice(*self.day.searchsorted((day, day + 1)))


def gather_evidence(articles: Sequence[Article]) -> Evidence | None:
    """Read the dated articles, originals before their reprints. None if no sentence has a day."""
    published = {i: iso_day(article.day) for i, article in enumerate(articles) if article.day}

    def reading_order(position: int) -> tuple[date, bool, str, str]:
        article = articles[position]
        return published[position], bool(article.copy_of), article.text, article.title

    originals = sum(not articles[position].copy_of for position in published)
    depth = int(np.clip(_CHARS_READ // max(1, originals), *_DEPTHS))
    ties = [
        tie
        for position in sorted(published, key=reading_order)
        for tie in article_ties(articles, position, published[position], depth)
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
    """Each tie's day, with a doubtful year replaced by one that other reports make sure of.

    Writers leave out the year of a famous day, such as September 11, for years afterwards.
    """

    def is_doubtful(tie: Tie) -> bool:
        lag = published[tie.candidate.position].toordinal() - tie.day
        return tie.year_guessed and lag > RECENT_DAYS

    def day_of_year(day: int) -> tuple[int, int]:
        return date.fromordinal(day).timetuple()[1:3]

    sure = Counter(tie.day for tie in ties if tie.basis <= Basis.ASIDE and not is_doubtful(tie))
    famous = {
        day_of_year(day): day for day in sorted(sure, reverse=True) if sure[day] >= _FAMOUS_MENTIONS
    }
    return [
        min(tie.day, famous.get(day_of_year(tie.day), tie.day))
        if is_doubtful(tie) and tie.day not in sure
        else tie.day
        for tie in ties
    ]
