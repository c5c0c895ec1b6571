"""A summary in the making, and what a sentence needs before it may join."""

from itertools import islice
from typing import NamedTuple

import numpy as np

from newsloom.summaries.facts import repeats
from newsloom.summaries.figures import tolls
from newsloom.summaries.flaws import DEPENDENT, JUNK, Flaw
from newsloom.summaries.grams import Floats, Ints
from newsloom.summaries.request import Pick, Request
from newsloom.summaries.revisions import Revisions
from newsloom.summaries.surnames import Surnames, gives_in_full

_LONGEST_PASSAGE = 3
_MOST_SAID, _SAID_BY_CHANCE, _MOST_SAID_ABRIDGED = 0.36, 0.03, 0.7
# Another report's lead, or the same toll again, tells the same news in other words.
_MOST_SAID_OF_LEAD = 0.27
_NEAR_LEAD_RANKS = 4
_SHORT_TOKENS = 9


class Standard(NamedTuple):
    """How demanding a draft is."""

    refused: Flaw
    """A sentence with one of these flaws is never used."""
    overlooked: Flaw
    keeps_context: bool
    """Whether so much of the sources is kept that a sentence's surroundings are never far off."""


BRIEF = Standard(JUNK | Flaw.INFORMAL, Flaw.NONE, keeps_context=False)
UPDATE = Standard(JUNK | Flaw.INFORMAL, Flaw.PRESUMING, keeps_context=False)
ABRIDGEMENT = Standard(JUNK, Flaw.INFORMAL, keeps_context=True)
OUT_OF_CONTEXT = Standard(JUNK, ~JUNK, keeps_context=True)
"""For a text in which no sentence stands alone."""
LAST_RESORT = Standard(Flaw.BOILERPLATE, ~Flaw.BOILERPLATE, keeps_context=True)
"""For a text with no sound sentence at all."""


class Draft:
    """Picks that fit the budget, repeat nothing, and each make sense where they stand."""

    def __init__(self, request: Request, revisions: Revisions, standard: Standard) -> None:
        self.pool, self._costs, self._standard = request.pool, request.costs, standard
        self._revisions = revisions
        self.room = request.room
        self.open = request.allowed & (self._costs <= self.room)
        """The sentences not yet ruled out."""
        self.places: Ints = np.arange(len(self.pool))
        """The order in which sentences would be read."""
        self.leads = self.pool.rank < 1
        """The sentences that tell the main news, as a report's lead does."""
        self.reasons: dict[int, str] = {}
        self._said = np.zeros(self.pool.meanings.width, np.bool_)
        self._tolls: set[tuple[str, float]] = set()
        self._covered = ~request.allowed
        self._surnames = Surnames(self.pool)
        self._bare: dict[int, list[tuple[str, int | None]]] = {}

    @property
    def keeps_context(self) -> bool:
        return self._standard.keeps_context

    def picks(self) -> list[Pick]:
        order = sorted(self.reasons, key=self.places.__getitem__)
        return [Pick(index, self.reasons[index]) for index in order]

    def stands_alone(self, index: int) -> bool:
        """Whether the sentence could open the summary, or follow any other."""
        if self._flaws(index) or not self.open[index] or not self._is_usable(index):
            return False
        return not self._introductions(index)

    def soundest(self, scores: Floats, count: int, unwanted: Flaw) -> list[int]:
        """The best sentences of any length that are up to date and have no unwanted flaw."""
        order = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)].tolist()
        sound = (
            index
            for index in order
            if not self.pool.flaws(index) & unwanted and not self._revisions.is_outdated(index)
        )
        return list(islice(sound, count))

    def passage(self, index: int) -> list[int]:
        """The sentence, last, with the earlier ones that it needs; empty if it cannot be used."""
        passage, waiting, cost = [], [index], 0
        while waiting:
            sentence = waiting.pop()
            cost += self._costs[sentence]
            if cost > self.room or len(passage) == _LONGEST_PASSAGE:
                return []
            if (needed := self._needs(sentence)) is None:
                return []
            passage.append(sentence)
            waiting += [other for other in needed if other not in passage + waiting]
        return sorted(passage)

    def add(self, passage: list[int], why: str) -> None:
        for index in passage:
            self.reasons[index] = why if index == passage[-1] else "a later sentence refers to it"
            self.room -= self._costs[index]
            self._said[self.pool.meanings.of(index)] = True
            self._tolls.update(tolls(self.pool.texts[index]).items())
            self._covered |= repeats(self.pool, index)
        self.open &= ~self._covered & (self._costs <= self.room)

    def add_latest_figures(self, scores: Floats) -> None:
        """Where a toll changed, add the best sentence that gives its last value, if none does."""
        for sentences in self._revisions.latest:
            if self.reasons.keys().isdisjoint(sentences):
                for index in sorted(sentences, key=lambda index: -scores[index]):
                    if scores[index] and self._may_state_figure(index):
                        self.add([index], "it gives the latest figure")
                        break

    def _may_state_figure(self, index: int) -> bool:
        """A new figure is news even in a sentence that otherwise repeats a pick."""
        fresh = tolls(self.pool.texts[index]).items() - self._tolls
        if not fresh or self._costs[index] > self.room or not self._is_usable(index):
            return False
        return not self._flaws(index) & DEPENDENT and not self._introductions(index)

    def _flaws(self, index: int) -> Flaw:
        flaws = self.pool.flaws(index)
        if flaws and self.pool.rank[index] < 1 and " also " not in self.pool.texts[index]:
            flaws &= ~Flaw.PRESUMING  # What its own editor put first needs no introduction.
        return flaws and flaws & ~self._standard.overlooked

    def _is_usable(self, index: int) -> bool:
        """Rule the sentence out for good if it is junk or out of date."""
        if index not in self._bare:
            flaws = self._flaws(index)
            if (flaws and flaws & self._standard.refused) or self._revisions.is_outdated(index):
                self.open[index] = False
                return False
            overlooked = self._standard.overlooked & Flaw.ORPHAN
            self._bare[index] = [] if overlooked else list(self._surnames.bare_in(index))
        return True

    def _needs(self, index: int) -> set[int] | None:
        if not self.open[index] or not self._is_usable(index):
            return None
        terms, rank = self.pool.meanings.of(index), self.pool.candidates[index].rank
        said = terms[self._said[terms]]
        if len(said) > self._most_said(index) * len(terms) + 0.5:
            self.open[index] = False
            return None
        introductions, flaws = self._introductions(index), self._flaws(index)
        if None in introductions:
            return None
        needed = {other for other in introductions if other is not None}
        dependent = flaws and flaws & DEPENDENT
        if dependent or (
            rank > 0 and self._is_adrift(index, said) and not self._covered[index - 1]
        ):
            follows = rank > 0 and self.pool.candidates[index - 1].rank == rank - 1
            if not follows or not (self.open[index - 1] or index - 1 in self.reasons):
                self.open[index] = not dependent
                return None
            needed.add(index - 1)
        return needed - self.reasons.keys()

    def _most_said(self, index: int) -> float:
        """The share of its terms that picks may hold before a sentence counts as a repeat."""
        pool, opener = self.pool, next(iter(self.reasons), index)
        retells = self.leads[index] and pool.position[index] != pool.position[opener]
        if retells and pool.day[index] <= pool.day[opener]:
            return _MOST_SAID_OF_LEAD
        if self._tolls and self._tolls & tolls(pool.texts[index]).items():
            return _MOST_SAID_OF_LEAD
        if self._standard.keeps_context:
            return _MOST_SAID_ABRIDGED
        # The more has been said, the more any sentence shares with it by chance.
        return min(_MOST_SAID + _SAID_BY_CHANCE * len(self.reasons), _MOST_SAID_ABRIDGED)

    def _is_adrift(self, index: int, said: Ints) -> bool:
        """Whether the sentence says too little of its own to be read apart from its context."""
        if self._standard.keeps_context:
            return False
        pool = self.pool
        if pool.chinese:
            said = said[said >= len(pool.grams.word_first)]  # One character in common is no link.
        if (
            pool.grams.lengths[index] < _SHORT_TOKENS * (1 + pool.chinese)
            or len(said) <= pool.chinese
        ):
            return True
        if not self._flaws(index):
            return False
        if pool.chinese:
            return pool.rank[index] >= _NEAR_LEAD_RANKS
        return not self._mentions_subject(index)

    def _mentions_subject(self, index: int) -> bool:
        """Whether an earlier pick speaks of "the suspect" that this sentence opens with."""
        subject = self.pool.texts[index].partition(" ")[2].partition(" ")[0].strip(",").lower()
        return any(subject in self.pool.texts[other].lower() for other in self._earlier(index))

    def _earlier(self, index: int) -> list[int]:
        return [other for other in self.reasons if self.places[other] < self.places[index]]

    def _introductions(self, index: int) -> set[int | None]:
        """The sentences that say who the bare surnames are, where no earlier pick does."""
        texts = self.pool.texts
        return {
            introduction
            for name, introduction in self._bare[index]
            if not any(gives_in_full(texts[other], name) for other in self._earlier(index))
        }
