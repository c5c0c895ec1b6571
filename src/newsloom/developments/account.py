"""The developments told to one reader so far, and what a sentence needs before it may join them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from newsloom.arrays import Bools, Floats, Ints, number_distinct
from newsloom.developments.currency import Currency
from newsloom.developments.dating import Basis
from newsloom.developments.model import logistic
from newsloom.developments.novelty import is_old_news
from newsloom.developments.ranking import Developments
from newsloom.extracts.completion import Completion
from newsloom.extracts.redundancy import cited_sentence, repeats
from newsloom.models import Sentence
from newsloom.text.anaphora import find_anaphors
from newsloom.text.page import ALONE
from newsloom.text.quantities import tolls

# Two sentences are as likely as not to tell one development at this cosine, less if of one day.
_EVEN_COSINE, _SAME_DAY_COSINE, _COSINE_WIDTH = 0.32, 0.15, 0.04
_SAME_DAY_COSINE_AMONG_MANY = 0.21
"""Among many storylines, the words that one of them always uses are rare, and count for more."""
_OTHER_DAY_COSINE = 0.5
"""For two that each name their day, and lie well apart."""
_NEARNESS_DAYS, _RECAP_DAYS = 2, 8
_CLOSE_DAYS = 3
_RETELLING_COSINE = 0.35
_FEWEST_SHARED = 2
_CONTAINED = 0.6
_REPEAT_DAYS, _REPEATS, _REPEAT_ELSEWHERE = (0, 3, 30), (0.06, 0.15, 0.3), 0.7
"""The chance of a repeat that rules a sentence out. A second one of a day must be surely new."""
_APART_DAYS, _APART_COSINE, _APART_REPEAT = 1, 0.33, 0.35
"""Two that name different days tell of two happenings, unless they are much alike."""
_LEAST_TOLL_FIT = 0.75
_MOST_TRIED = 60


class Account:
    """`affair` numbers each article's storyline, where the articles are not all of one.

    `crowding` is the share of their worth that a storyline's other rows of a told day lose.
    """

    def __init__(
        self, found: Developments, affair: Ints | None = None, *, crowding: float = 0
    ) -> None:
        self.found, self._crowding = found, crowding
        self._same_day_cosine = _SAME_DAY_COSINE if affair is None else _SAME_DAY_COSINE_AMONG_MANY
        if affair is None:
            affair = np.zeros(len(found.pool.articles), np.intp)
        self.affair: Ints = affair[found.position]
        self.rows: list[int] = []
        """In the order chosen."""
        self.untold = np.ones(len(found))
        """The chance that a row's news has not been told. 0 rules the row out."""
        self.completions: dict[int, int] = {}
        """For a row told, the one that finishes its news, and is read straight after it."""
        self.currency = Currency(found, affair)
        self._is_dated = found.basis == Basis.STATED
        self._has_known = bool(found.coverage.known.any())

    def best(self, scores: Floats, *, first: bool = False, lenient: bool = False) -> int | None:
        """The best row that is new and current, and names nobody whom the reader has not met.

        With `first`, it is to be read before all the others. `lenient` lets bare names pass. A
        misprinted row is told only where nothing else could be told at all.
        """
        misprinted = []
        for row in self._in_order(scores * self.untold):
            if self._is_spent(row):
                self.untold[row] = 0
            elif lenient or not self._names_a_stranger(row, first):
                if not self.found.pool.is_misprinted(int(self.found.sentences[row])):
                    return row
                misprinted.append(row)
        return misprinted[0] if misprinted and not self.rows else None

    def take(
        self, scores: Floats, costs: Ints, room: int, *, first: bool = False, lenient: bool = False
    ) -> list[int]:
        """Tell the best row that fits, with its denial if it was denied. Returns the rows told."""
        scores = scores * (costs <= room)
        while (row := self.best(scores, first=first, lenient=lenient)) is not None:
            denial = self.currency.denial_of(row)
            passage = [row] if denial is None or denial in self.rows else [row, denial]
            if costs[passage].sum() <= room:
                for each in passage:
                    self.add(each)
                return passage
            scores[row] = 0
        return []

    def complete(self, row: int, costs: Ints, room: int) -> list[int]:
        """Tell also the later sentence of its article that has the result, if it needs one."""
        found = self.found
        sentence = self._completion.of(int(found.sentences[row]))
        for later in np.flatnonzero(found.sentences == sentence).tolist():
            others = [int(found.sentences[each]) for each in self.told_of(row) if each != row]
            is_told = any(repeats(found.pool, each)[found.sentences[later]] for each in others)
            if costs[later] <= room and not is_told and not self._is_spent(later):
                self.add(later)
                self.completions[row] = later
                return [later]
        return []

    def take_latest_tolls(self, row: int, costs: Ints, room: int, fit: Floats) -> list[int]:
        """Give the last value of each toll in the row's storyline, even in words that repeat."""
        found, taken = self.found, list[int]()
        while rows := self.currency.latest_tolls(
            self.told_of(row), (room >= costs) & (fit > _LEAST_TOLL_FIT)
        ):
            scores = (found.clarity * found.factual * fit)[rows]
            best = rows[scores.argmax()]
            if self._has_known and is_old_news(found, best):
                break
            self.add(best)
            taken.append(best)
            room -= costs[best]
        return taken

    def add(self, row: int) -> None:
        """Tell it, and discount the rows that would tell the same, or crowd its day."""
        found, same = self.found, self._sameness(row)
        gap = np.abs(found.day - found.day[row])
        crowding = np.where(self.affair == self.affair[row], self._crowding / (1 + gap) ** 2, 0)
        self.untold *= np.where(same > 0.5, 0, (1 - same) * (1 - crowding))
        self.untold[row] = 0
        self.rows.append(row)

    def in_reading_order(self, first: int, rows: Sequence[int]) -> list[int]:
        """The first, and then the other rows in order of time, each with its completion.

        Within a day, they keep their order, so the main news comes before its details.
        """
        rest = (row for row in rows if row != first and row not in self.completions.values())
        leads = [first, *sorted(rest, key=self.found.day.__getitem__)]
        passages = (each for row in leads for each in (row, self.completions.get(row, -1)))
        return [row for row in passages if row in rows]

    def told_of(self, row: int) -> list[int]:
        """The rows told so far of the same storyline as this one."""
        return [other for other in self.rows if self.affair[other] == self.affair[row]]

    def quote(self, row: int, *, why: str | None = None) -> Sentence:
        coverage, sentence = self.found.coverage, int(self.found.sentences[row])
        witnesses: Bools = ~coverage.known & (self.currency.affair == self.affair[row])
        cited = cited_sentence(coverage.pool, sentence, why=why, among=witnesses)
        return replace(cited, date=coverage.date_of(sentence))

    def _sameness(self, row: int) -> Floats:
        """The chance that each row tells the same development as this one."""
        found, sentence = self.found, self.found.sentences[row]
        alike, gap = found.contenders.alike, np.abs(found.day - found.day[row])
        # Its own retellings lend it their words, so that a paraphrase is known too.
        retellings = alike.other[(alike.row == row) & (alike.cosine > _RETELLING_COSINE)]
        tellings = found.sentences[np.append(retellings[gap[retellings] <= 1], row)]
        cosine = found.vectors.cosines(sentence)
        cosine = np.maximum(cosine, (cosine + found.vectors.cosines_to_sum(tellings)) / 2)
        # If the later of two names no day, it may well look back on the earlier.
        looks_back = (
            np.where(found.day > found.day[row], found.basis, found.basis[row]) >= Basis.PUBLISHED
        )
        nearness = np.exp(-gap / np.where(looks_back, _RECAP_DAYS, _NEARNESS_DAYS))
        nearness *= self.affair == self.affair[row]
        even = _EVEN_COSINE + (self._same_day_cosine - _EVEN_COSINE) * nearness
        are_apart = self._is_dated & self._is_dated[row] & (gap >= _APART_DAYS)
        even[are_apart] = np.maximum(even[are_apart], _APART_COSINE)
        if self._is_dated[row]:
            even[self._is_dated & (gap > _CLOSE_DAYS)] = _OTHER_DAY_COSINE
        same = logistic((cosine[found.sentences] - even) / _COSINE_WIDTH)
        same *= found.pool.shared(int(sentence))[found.sentences] >= _FEWEST_SHARED
        same[found.vectors.shares_held_by(sentence)[found.sentences] >= _CONTAINED] = 1
        # An affair's main news is in its commonest words, which the cosine makes light of.
        is_close = (gap <= _CLOSE_DAYS) & (self.affair == self.affair[row])
        same[is_close & repeats(found.pool, int(sentence))[found.sentences]] = 1
        judged = found.sameness.repeats(int(sentence), found.sentences, days=found.coverage.day)
        least = np.interp(gap, _REPEAT_DAYS, _REPEATS) if self._crowding else _REPEATS[-1]
        least = np.maximum(least, _APART_REPEAT * are_apart)
        same[judged > np.where(self.affair == self.affair[row], least, _REPEAT_ELSEWHERE)] = 1
        return same

    def _is_spent(self, row: int) -> bool:
        """Whether the reader has had its news or its toll, or later reports have overtaken it."""
        is_known = self._has_known and is_old_news(self.found, row)
        return is_known or self._repeats_a_toll(row) or self.currency.is_stale(row, self.rows)

    def _repeats_a_toll(self, row: int) -> bool:
        given = tolls(self.found.texts[row]).items()
        return bool(given) and any(
            given <= tolls(self.found.texts[other]).items()
            and abs(self.found.day[other] - self.found.day[row]) <= _NEARNESS_DAYS
            for other in self.told_of(row)
        )

    def _in_order(self, scores: Floats) -> Iterator[int]:
        best: list[int] = np.argsort(-scores, kind="stable")[:_MOST_TRIED].tolist()
        return iter(best[: np.count_nonzero(scores > 0)])

    def _names_a_stranger(self, row: int, first: bool) -> bool:
        found = self.found
        if found.alone[row] >= ALONE:
            return False
        told = [] if first else self.told_of(row)
        # The first row told opens its text, and the others are in order of time.
        earlier = [*told[:1], *(other for other in told if found.day[other] < found.day[row])]
        sentence, name = self._bare_names
        met = [found.pool.terms.of(found.sentences[other]) for other in earlier]
        return not np.isin(
            name[sentence == found.sentences[row]], np.concatenate([name[:0], *met])
        ).all()

    @cached_property
    def _completion(self) -> Completion:
        return Completion(self.found.fitness, self.found.sameness, self.found.pool)

    @cached_property
    def _bare_names(self) -> tuple[Ints, Ints]:
        """Each use of a name that only an earlier sentence of its article explains."""
        pool = self.found.pool
        parts, _ = number_distinct(2 * pool.position + (pool.rank < 0))
        anaphors = find_anaphors(pool.grams, parts)
        is_bare = anaphors.forms["subject" if pool.chinese else "bare name"]
        return anaphors.sentence[is_bare], anaphors.term[is_bare]
