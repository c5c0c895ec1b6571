"""A storyline's brief: where the affair stands, then how it began, then its turning points."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from newsloom.arrays import Floats
from newsloom.developments.account import Account
from newsloom.developments.coverage import read_coverage
from newsloom.developments.ranking import Developments, find_developments
from newsloom.extracts.budget import Budget, default_budget, join_sentences
from newsloom.extracts.relevance import in_main_language
from newsloom.models import Article, Summary

_CHARS_READ = 900_000
_BREVITY = 0.65
"""A sentence twice as long must be this power of two likelier to tell a key development."""
_CROWDING = 0.8
_BEFORE_ORIGIN_WORTH = 0.5
_OUTCOME_WORTH = 1.1
_SEQUEL_SHARE, _SEQUEL_OPENING = 0.6, 0.3
"""What is later than the outcome must be this near it as an ending, and fit to open the brief."""
_FEWEST_SENTENCES = 3
_FILLER_SHARE = 0.22
"""A sentence this far below the best one left would be told only because it is short."""
_STANDS, _BEGAN, _TURNED = (
    "where the storyline stands",
    "how the storyline began",
    "a turning point",
)


class _Standard(NamedTuple):
    """What a turning point must live up to."""

    share: float
    """Of the best sentence's worth."""
    key: float
    """Of the likeliest sentence's chance of telling a key development."""
    sound: float
    clarity: float
    sentences: float


_ASKED = _Standard(share=0.03, key=0, sound=0.4, clarity=0.2, sentences=np.inf)
_UNASKED = _Standard(share=0.1, key=0.4, sound=0.65, clarity=0.55, sentences=7)
"""With no length asked for, there is no call to fill the room."""


def write_brief(
    articles: Sequence[Article], budget: Budget, *, query: Sequence[str], explain: bool
) -> Summary | None:
    """None if no whole sentence that matches the query fits the budget."""
    found = find_developments(read_coverage(articles, chars=_CHARS_READ), query=query)
    return brief_of(found, budget, explain=explain) if found else None


def brief_of(found: Developments, budget: Budget, *, explain: bool = False) -> Summary | None:
    standard = _ASKED
    if budget == Budget():
        budget = default_budget(len(np.unique(found.pool.voice)), chinese=found.pool.chinese)
        standard = _UNASKED
    brief = _Brief(found, budget)
    brief.fill(standard)
    # Words are counted a little differently once the two scripts share a line.
    drafts = (brief.quoted(end, explain=explain) for end in range(len(brief.reasons), 0, -1))
    return next((draft for draft in drafts if budget.fits(draft.text)), None)


class _Brief:
    def __init__(self, found: Developments, budget: Budget) -> None:
        self._found, self._account = found, Account(found, crowding=_CROWDING)
        self._costs, self._room = budget.price(found.texts)
        self._is_dated = found.pool.day[found.sentences] > 0
        self.reasons: dict[int, str] = {}
        """The rows, in the order chosen."""

    def fill(self, standard: _Standard) -> None:
        found, account, costs = self._found, self._account, self._costs
        key, origin = found.in_affair["key"], found.in_affair["origin"]
        wanted = found.matches & in_main_language(found.pool, found.pool.body)[found.sentences]
        worth = wanted * found.direct * found.on_subject * found.centrality
        worth /= np.maximum(costs, np.median(costs) / 2) ** _BREVITY
        standing = found.standing(worth * self._is_dated)
        if not self._take(standing * worth * found.opening, _STANDS, first=True):
            return
        ending, outcome = account.rows[0], found.in_affair["outcome"]
        is_sequel = standing > _SEQUEL_SHARE * standing[ending]
        is_sequel &= found.opening > _SEQUEL_OPENING
        is_sequel &= found.day > found.day[ending]
        self._take(standing * worth * found.opening * is_sequel, _STANDS, first=True)
        last = found.day[account.rows].max()
        worth *= found.is_news * ((found.day <= last) | ~self._is_dated)
        is_earlier = found.day < found.day[ending]
        began = origin * key * (1 - found.denial) * is_earlier
        for row in self._take(began * worth * found.opening, _BEGAN)[:1]:
            worth *= np.where(found.day < found.day[row], _BEFORE_ORIGIN_WORTH, 1)
        for row in account.take_latest_tolls(ending, costs, self._room):
            self._note([row], "it gives the latest figure")
        scores = (key + _OUTCOME_WORTH * outcome) * worth * found.clarity
        is_safe = (found.sound > standard.sound) & (found.clarity > standard.clarity)
        is_safe &= key >= standard.key * key.max()
        while len(self.reasons) < standard.sentences:
            is_short = len(self.reasons) < _FEWEST_SENTENCES
            floor = standard.share * scores.max() * (not is_short)
            left = scores * account.untold * (is_safe | (is_short & (found.rank <= 0)))
            if not self._take(scores * (left > max(floor, _FILLER_SHARE * left.max())), _TURNED):
                return

    def quoted(self, count: int, *, explain: bool) -> Summary:
        """The first so many rows. The latest opens, so that no later one can overtake it."""
        found, rows = self._found, list(self.reasons)[:count]
        fit = [row for row in rows if self._is_dated[row] and found.opening[row] > _SEQUEL_OPENING]
        first = max([rows[0], *fit], key=found.day.__getitem__)
        reasons = self.reasons | {rows[0]: "how the storyline turned out"} | {first: _STANDS}
        rest = self._account.in_time_order(row for row in rows if row != first)
        sentences = [
            self._account.quote(row, why=reasons[row] if explain else None)
            for row in (first, *rest)
        ]
        return Summary(join_sentences(sentences), tuple(sentences))

    def _take(self, scores: Floats, why: str, *, first: bool = False) -> list[int]:
        rows = self._account.take(scores, self._costs, self._room, first=first)
        self._note(rows[:1], why)
        self._note(rows[1:], "it denies another sentence")
        return rows

    def _note(self, rows: list[int], why: str) -> None:
        self._room -= self._costs[rows].sum()
        self.reasons |= dict.fromkeys(rows, why)
