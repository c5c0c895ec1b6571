"""A storyline's brief: where the affair stands, then how it began, then its turning points."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from newsloom.arrays import Bools, Floats
from newsloom.developments.account import Account
from newsloom.developments.coverage import read_coverage
from newsloom.developments.ranking import Developments, find_developments
from newsloom.developments.verdicts import judge
from newsloom.extracts.budget import Budget, default_budget, join_sentences
from newsloom.extracts.relevance import in_main_language
from newsloom.models import Article, Summary

_CHARS_READ = 900_000
_CROWDING = 0.65
_BEFORE_ORIGIN_WORTH = 0.5
_OUTCOME_WORTH = 1.1
_CARE, _SUBJECT_CARE = 3, 6
"""A doubt of a sentence's fitness, or of its subject, counts this many times over."""
_KEY_POWER, _DIRECT_POWER = 1.6, 0.3
_STANDING_POWER, _WORTH_POWER = 0.5, 1.5
_SEQUEL_SHARE = 0.6
"""What is later than the outcome must be this near it as an ending."""
_FILLER_SHARE = 0.22
"""A sentence this far below the best one left would be told only because it is short."""
_STANDS, _BEGAN, _TURNED = (
    "where the storyline stands",
    "how the storyline began",
    "a turning point",
)


class _Standard(NamedTuple):
    """What any sentence but the first must live up to."""

    fit: float
    worth: float
    sentences: float
    on_subject: float = 0.92
    brevity: float = 0
    """One twice as long must be this power of two likelier to tell a key development."""


_ASKED = _Standard(fit=0.7, worth=0.25, sentences=np.inf, on_subject=0.8, brevity=0.8)
"""A length is a ceiling, and no reason to tell what an editor would cut."""
_UNASKED = _Standard(fit=0.88, worth=0.55, sentences=6, brevity=0.1)
_ORIGIN, _ORIGIN_SHARE = _Standard(fit=0.8, worth=0.35, sentences=1), 0.25
_SECOND = _Standard(fit=0.84, worth=0.45, sentences=2)
"""For a brief that would otherwise tell only how its affair ended."""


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
        self._verdicts = judge(found, "brief")
        self._is_dated = found.pool.day[found.sentences] > 0
        self.reasons: dict[int, str] = {}
        """The rows, in the order chosen."""

    def fill(self, standard: _Standard) -> None:
        found, account, costs, verdicts = self._found, self._account, self._costs, self._verdicts
        key, origin, outcome = (found.in_affair[name] for name in ("key", "origin", "outcome"))
        wanted = found.matches & in_main_language(found.pool, found.pool.body)[found.sentences]
        worth = wanted * verdicts.fit**_CARE * (found.direct * found.clarity) ** _DIRECT_POWER
        worth *= verdicts.on_subject**_SUBJECT_CARE * found.centrality
        worth /= np.maximum(costs, np.median(costs) / 2) ** standard.brevity
        if not self._open(worth, standard):
            return
        ending, last = account.rows[0], found.day[account.rows].max()
        worth *= verdicts.worth * found.is_news * ((found.day <= last) | ~self._is_dated)
        is_earlier = found.day < found.day[ending]
        began = origin**2 * np.sqrt(key) * (1 - found.denial) * is_earlier
        # No brief can be followed without its beginning, so a lesser telling of that will do.
        began *= self._meets(_ORIGIN) * (began > _ORIGIN_SHARE * began.max())
        for row in self._take(began * worth, _BEGAN)[:1]:
            worth *= np.where(found.day < found.day[row], _BEFORE_ORIGIN_WORTH, 1)
        for row in account.take_latest_tolls(ending, costs, self._room, verdicts.well_put):
            self._note([row], "it gives the latest figure")
        scores = (key + _OUTCOME_WORTH * outcome) ** _KEY_POWER * worth
        for each in (standard, _SECOND):
            while len(self.reasons) < each.sentences:
                left = scores * account.untold * self._meets(each)
                if not self._take(scores * (left > _FILLER_SHARE * left.max()), _TURNED):
                    break

    def _open(self, worth: Floats, standard: _Standard) -> bool:
        """Tell how the affair turned out, and its sequel if it has one."""
        found, verdicts = self._found, self._verdicts
        standing = verdicts.opens * found.standing(worth * self._is_dated) ** _STANDING_POWER
        standing *= verdicts.on_subject**_SUBJECT_CARE
        scores = standing * worth * verdicts.worth**_WORTH_POWER * found.opening**_DIRECT_POWER
        if not self._take(scores, _STANDS, first=True):
            return False
        ending = self._account.rows[0]
        is_sequel = (standing > _SEQUEL_SHARE * standing[ending]) & (found.day > found.day[ending])
        self._take(scores * is_sequel * self._meets(standard), _STANDS, first=True)
        return True

    def _meets(self, standard: _Standard) -> Bools:
        verdicts = self._verdicts
        meets: Bools = (verdicts.fit > standard.fit) & (verdicts.worth > standard.worth)
        return meets & (verdicts.on_subject > standard.on_subject)

    def quoted(self, count: int, *, explain: bool) -> Summary:
        """The first so many rows. The latest opens, so that no later one can overtake it."""
        found, rows = self._found, list(self.reasons)[:count]
        first = max(
            (row for row in rows if self.reasons[row] == _STANDS), key=found.day.__getitem__
        )
        reasons = self.reasons | {rows[0]: "how the storyline turned out"} | {first: _STANDS}
        sentences = [
            self._account.quote(row, why=reasons[row] if explain else None)
            for row in self._account.in_reading_order(first, rows)
        ]
        return Summary(join_sentences(sentences), tuple(sentences))

    def _take(self, scores: Floats, why: str, *, first: bool = False) -> list[int]:
        rows = self._account.take(scores, self._costs, self._room, first=first)
        self._note(rows[:1], why)
        self._note(rows[1:], "it denies another sentence")
        for row in rows[:1]:
            later = self._account.complete(row, self._costs, self._room)
            self._note(later, "it finishes the news of the sentence before")
        return rows

    def _note(self, rows: list[int], why: str) -> None:
        self._room -= self._costs[rows].sum()
        self.reasons |= dict.fromkeys(rows, why)
