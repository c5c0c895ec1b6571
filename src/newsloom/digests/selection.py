"""Share a digest's room among storylines by the importance of what happened in each."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from newsloom.arrays import Floats, Ints
from newsloom.developments.account import Account
from newsloom.developments.coverage import Coverage, read_coverage
from newsloom.developments.features.rivals import best_of_each
from newsloom.developments.ranking import Developments
from newsloom.developments.verdicts import judge
from newsloom.digests.worth import as_first, as_further, days_behind, news_value
from newsloom.extracts.budget import join_sentences
from newsloom.models import Article, Sentence, Summary
from newsloom.text.language import has_han
from newsloom.text.tokens import count_words

WORDS = 700
DEPTH = 750
"""The characters read of each article. A period's news is in the openings."""

_LARGEST_SHARE = 1 / 3
_WORDS_AN_ITEM = 50
_CHARACTERS_A_WORD = 1.7
_BREVITY = 0.7
_CROWDING = 0.7
_RIVALRY = 0.6
_LATEST_WORTH = 2
_LEAST_FIT, _FIT_SHARE, _LAST_FIT = 0.8, 0.9, 0.3
"""To open an item while there is a choice of them, and where every storyline is to have one."""
_FURTHER_SHARE = 0.09
"""Of the worth of an item's lead, below which a further sentence is only a detail."""


@dataclass(frozen=True, slots=True)
class Item:
    storyline: str | None
    summary: Summary
    """Its most important new fact, and then the others in order of time."""
    latest: Sentence | None
    """The last of those, if it is later than the first and from the storyline's newest day."""


@dataclass(frozen=True, slots=True)
class News:
    items: tuple[Item, ...] = ()
    others: tuple[str | None, ...] = ()
    """The storylines that got no item, most important first."""


def period_coverage(fresh: Sequence[Article], known: Sequence[Article]) -> Coverage | None:
    return read_coverage(fresh, known=known, chars=DEPTH * (len(fresh) + len(known)), deepest=DEPTH)


def lead_each_storyline(found: Developments, sentences: Mapping[str, int]) -> tuple[Item, ...]:
    """An item of at most so many sentences for each storyline that has news."""
    page = _Page(found, len(sentences), None)
    page.add_remaining_storylines()
    page.extend_items(sentences)
    return page.news().items


def storyline_numbers(articles: Sequence[Article]) -> Ints:
    """For each article, a number that its storyline's others share."""
    numbers: dict[str | None, int] = {}
    return np.array([numbers.setdefault(each.storyline, len(numbers)) for each in articles])


def choose_news(
    found: Developments | None,
    *,
    limit: int | None = None,
    words: int | None = None,
    sentences: int | None = None,
    complete: bool = False,
) -> News:
    """At most `limit` items of at most `words` each, and about `sentences` in all.

    With `complete`, every storyline that has news gets a sentence, however long that makes it.
    """
    if found is None:
        return News()
    page = _Page(found, limit, words)
    page.fill(sentences)
    if complete or limit:
        page.add_remaining_storylines()
    return page.news()


class _Page:
    def __init__(self, found: Developments, limit: int | None, words: int | None) -> None:
        self._found, articles = found, found.pool.articles
        self._storylines = list(dict.fromkeys(article.storyline for article in articles))
        numbers = storyline_numbers(articles)
        self._account = Account(found, numbers, crowding=_CROWDING)
        self._affair = affair = self._account.affair
        self._limit = len(self._storylines) if limit is None else limit
        self._costs = np.array([count_words(text) for text in found.texts])
        chinese = np.array([has_han(text) for text in found.texts])
        usual = np.ceil(self._costs / np.where(chinese, _CHARACTERS_A_WORD, 1)).astype(np.intp)
        count = len(np.unique(affair))
        if words is None:
            self._costs, self._room = usual, max(WORDS, _WORDS_AN_ITEM * (limit or 0))
            words = round(self._room * max(_LARGEST_SHARE, 1 / (count + 1)))
        else:
            self._room = words * min(limit or WORDS // _WORDS_AN_ITEM, count)
        self._left = np.full(len(self._storylines), words)
        self._told: defaultdict[int, list[int]] = defaultdict(list)
        self._newest = days_behind(found, affair) == 0
        self._value = news_value(found, affair, chinese)
        self._worth = self._value / np.maximum(usual, _WORDS_AN_ITEM // 3) ** _BREVITY
        self._verdicts = verdicts = judge(found, "digest", numbers)
        self._opening = as_first(found, verdicts, affair)
        # Among many rivals each sentence seems a weaker opening, which would drop the largest news.
        self._opening /= best_of_each(affair, self._opening, 1e-30)[affair] ** _RIVALRY
        # Brevity decides among storylines, but must not put a reaction before the deed itself.
        weight = self._value * self._opening
        self._opening *= weight / best_of_each(affair, weight, 1e-30)[affair]
        self._following = as_further(found, verdicts)
        self._is_fit = verdicts.fit > min(_LEAST_FIT, _FIT_SHARE * verdicts.fit.max())

    def fill(self, most: int | None) -> None:
        told = self._account.rows
        if not self._opening.any():  # Posts and cuttings may have no sentence that reads as news.
            self._opening, self._is_fit[:] = self._found.follows + 1e-6, True
        while (most is None or len(told) < most) and self._take(self._scores(), self._room):
            pass

    def add_remaining_storylines(self) -> None:
        scores = self._worth * self._opening * (self._verdicts.fit > _LAST_FIT)
        for affair in self._by_importance():
            if affair not in self._told and len(self._told) < self._limit:
                self._take(scores * (self._affair == affair), self._left[affair])

    def extend_items(self, sentences: Mapping[str, int]) -> None:
        for affair, told in self._told.items():
            most, is_own = sentences.get(self._storylines[affair] or "", 1), self._affair == affair
            while len(told) < most and self._take(self._scores() * is_own, self._left[affair]):
                pass

    def news(self) -> News:
        weight = {affair: self._value[rows].sum() for affair, rows in self._told.items()}
        items = (self._item(affair) for affair in sorted(weight, key=lambda each: -weight[each]))
        others = (self._storylines[each] for each in self._by_importance() if each not in weight)
        return News(tuple(items), tuple(others))

    def _scores(self) -> Floats:
        found, affair = self._found, self._affair
        told_until, lead_value = np.zeros(len(self._left), np.intp), np.zeros(len(self._left))
        for each, rows in self._told.items():
            told_until[each], lead_value[each] = found.day[rows].max(), self._value[rows[0]]
        is_open = told_until[affair] > 0
        moves_on = self._newest & (found.day > told_until[affair])
        following = self._following * np.where(moves_on, _LATEST_WORTH, 1)
        stands_out = self._value * self._account.untold * np.where(moves_on, _LATEST_WORTH**3, 1)
        following *= stands_out > _FURTHER_SHARE * lead_value[affair]
        opening = self._opening * self._is_fit * (len(self._told) < self._limit)
        fits = self._costs <= self._left[affair]
        scores: Floats = self._worth * np.where(is_open, following, opening) * fits
        return scores

    def _take(self, scores: Floats, room: int) -> bool:
        account = self._account
        if not (rows := account.take(scores, self._costs, room)):
            return False
        affair = int(self._affair[rows[0]])
        room = min(room, self._left[affair])
        rows += account.complete(rows[0], self._costs, room - self._costs[rows].sum())
        rows += account.take_latest_tolls(
            rows[0], self._costs, room - self._costs[rows].sum(), self._verdicts.well_put
        )
        self._told[affair] += rows
        self._left[affair] -= self._costs[rows].sum()
        self._room -= self._costs[rows].sum()
        return True

    def _item(self, affair: int) -> Item:
        found, account = self._found, self._account
        told = self._told[affair]
        # The first chosen was the best for its length, which need not be the main news.
        leads = [row for row in told if row not in account.completions.values()]
        lead = max(leads, key=self._opening.__getitem__)
        rows = account.in_reading_order(lead, told)
        sentences = tuple(account.quote(row) for row in rows)
        is_later = found.day[rows[-1]] > found.day[lead] and self._newest[rows[-1]]
        is_later &= rows[-1] in leads
        summary = Summary(join_sentences(sentences), sentences)
        return Item(self._storylines[affair], summary, sentences[-1] if is_later else None)

    def _by_importance(self) -> list[int]:
        present = np.unique(self._affair)
        ranked: list[int] = present[
            np.argsort(-best_of_each(self._affair, self._value)[present], kind="stable")
        ].tolist()
        return ranked
