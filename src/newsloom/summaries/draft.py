"""A summary in the making, and what a sentence needs before it may join."""

from itertools import islice

import numpy as np

from newsloom.summaries.facts import repeats
from newsloom.summaries.flaws import DEPENDENT, JUNK, Flaw
from newsloom.summaries.grams import Floats, Ints
from newsloom.summaries.request import Pick, Request
from newsloom.summaries.revisions import Revisions
from newsloom.summaries.surnames import bare_surnames, gives_in_full

_LONGEST_PASSAGE = 3
_MOST_SAID = 0.7
# Another report's lead that shares this much tells the same news in other words.
_MOST_SAID_OF_LEAD = 0.4
_LEAD_RANKS = 2
_NEAR_LEAD_RANKS = 4
_NEARBY = 5
_SHORT_TOKENS = 9
_LEAST_LINKS = 1


class Draft:
    """Picks that fit the budget, repeat nothing, and each make sense where they stand."""

    def __init__(self, request: Request, revisions: Revisions, *, lenient: bool = False) -> None:
        """With `lenient`, only boilerplate is refused: for a text with no sound sentence."""
        self.pool, self._costs, self._lenient = request.pool, request.costs, lenient
        self._revisions = revisions
        self.room = request.room
        self.open = request.allowed & (self._costs <= self.room)
        """The sentences not yet ruled out."""
        self.places: Ints = np.arange(len(self.pool))
        """The order in which sentences would be read."""
        self.reasons: dict[int, str] = {}
        self._said = np.zeros(self.pool.terms.width, np.bool_)
        self._covered = np.zeros(len(self.pool), np.bool_)
        self._surnames: dict[int, list[tuple[str, int]]] = {}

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
            self._said[self.pool.terms.of(index)] = True
            self._covered |= repeats(self.pool, index)
        self.open &= ~self._covered & (self._costs <= self.room)

    def _flaws(self, index: int) -> Flaw:
        flaws = self.pool.flaws(index)
        return flaws & Flaw.BOILERPLATE if self._lenient else flaws

    def _is_usable(self, index: int) -> bool:
        """Rule the sentence out for good if it is junk or out of date."""
        if index not in self._surnames:
            flaws = self._flaws(index)
            if (flaws and flaws & JUNK) or self._revisions.is_outdated(index):
                self.open[index] = False
                return False
            self._surnames[index] = [] if self._lenient else list(bare_surnames(self.pool, index))
        return True

    def _needs(self, index: int) -> set[int] | None:
        if not self.open[index] or not self._is_usable(index):
            return None
        terms, rank = self.pool.terms.of(index), self.pool.candidates[index].rank
        links = np.count_nonzero(self._said[terms])
        if (
            links
            > (_MOST_SAID_OF_LEAD if self._is_other_lead(index) else _MOST_SAID) * len(terms) + 0.5
        ):
            self.open[index] = False
            return None
        needed, flaws = self._introductions(index), self._flaws(index)
        dependent = flaws and flaws & DEPENDENT
        if dependent or (
            rank > 0 and self._is_adrift(index, links) and not self._covered[index - 1]
        ):
            if rank < 1 or self.pool.candidates[index - 1].rank != rank - 1:
                return None
            needed.add(index - 1)
        return needed - self.reasons.keys()

    def _is_other_lead(self, index: int) -> bool:
        candidates = self.pool.candidates
        return 0 <= candidates[index].rank < _LEAD_RANKS and all(
            candidates[other].position != candidates[index].position for other in self.reasons
        )

    def _is_adrift(self, index: int, links: int) -> bool:
        """Whether the sentence says too little of its own to be read apart from its context."""
        if self._lenient:
            return False
        scale = 2 if self.pool.chinese else 1
        if (
            self.pool.grams.lengths[index] < _SHORT_TOKENS * scale
            or links < _LEAST_LINKS * scale**2
        ):
            return True
        if not self.pool.flaws(index) or self.pool.rank[index] < _NEAR_LEAD_RANKS:
            return False
        return not any(0 < index - other <= _NEARBY for other in self.reasons)

    def _introductions(self, index: int) -> set[int]:
        """The sentences that say who the bare surnames are, where no earlier pick does."""
        texts, places = self.pool.texts, self.places
        return {
            introduction
            for name, introduction in self._surnames[index]
            if not any(
                places[other] < places[index] and gives_in_full(texts[other], name)
                for other in self.reasons
            )
        }
