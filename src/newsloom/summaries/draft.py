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
_LEAST_NEW_SHARE = 0.3


class Draft:
    """Picks that fit the budget, repeat nothing, and each make sense where they stand."""

    def __init__(self, request: Request, revisions: Revisions, *, lenient: bool = False) -> None:
        """With `lenient`, flaws are overlooked: for a text that has no sound sentence at all."""
        self.pool, self._costs, self._lenient = request.pool, request.costs, lenient
        self._revisions = revisions
        self.room = request.room
        self.open = request.allowed & (self._costs <= self.room)
        """The sentences not yet ruled out."""
        self.places: Ints = np.arange(len(self.pool))
        """The order in which sentences would be read."""
        self.reasons: dict[int, str] = {}
        self._said = np.zeros(self.pool.terms.width, np.bool_)
        self._surnames: dict[int, list[tuple[str, int]]] = {}

    def picks(self) -> list[Pick]:
        order = sorted(self.reasons, key=self.places.__getitem__)
        return [Pick(index, self.reasons[index]) for index in order]

    def stands_alone(self, index: int) -> bool:
        """Whether the sentence could open the summary."""
        return self.passage(index) == [index] and (self._lenient or not self.pool.flaws(index))

    def soundest(self, scores: Floats, count: int) -> list[int]:
        """The best sentences of any length that are neither part of the page nor out of date."""
        order = np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)].tolist()
        sound = (
            index
            for index in order
            if not self.pool.flaws(index) & Flaw.BOILERPLATE
            and not self._revisions.is_outdated(index)
        )
        return list(islice(sound, count))

    def passage(self, index: int) -> list[int]:
        """The sentence, last, with the earlier ones that it needs; empty if it cannot be used."""
        passage, waiting = [], [index]
        while waiting:
            sentence = waiting.pop()
            needed = self._needs(sentence)
            if needed is None or len(passage) == _LONGEST_PASSAGE:
                return []
            passage.append(sentence)
            waiting += [other for other in needed if other not in passage + waiting]
        fits = sum(self._costs[sentence] for sentence in passage) <= self.room
        return sorted(passage) if fits else []

    def add(self, passage: list[int], why: str) -> None:
        for index in passage:
            self.reasons[index] = why if index == passage[-1] else "a later sentence refers to it"
            self.room -= self._costs[index]
            self._said[self.pool.terms.of(index)] = True
            self.open &= ~repeats(self.pool, index)
        self.open &= self._costs <= self.room

    def _needs(self, index: int) -> set[int] | None:
        if not self.open[index]:
            return None
        flaws = Flaw.NONE if self._lenient else self.pool.flaws(index)
        if (
            (flaws and flaws & JUNK)
            or self._adds_little(index)
            or self._revisions.is_outdated(index)
        ):
            self.open[index] = False
            return None
        needed = {at for name, at in self._bare_surnames(index) if not self._knows(name, index)}
        if flaws and (flaws & DEPENDENT or not self._is_introduced(index)):
            ranks = self.pool.rank
            if index == 0 or ranks[index] < 1 or ranks[index - 1] != ranks[index] - 1:
                return None
            needed.add(index - 1)
        return needed - self.reasons.keys()

    def _adds_little(self, index: int) -> bool:
        said = self._said[self.pool.terms.of(index)]
        return np.count_nonzero(said) > (1 - _LEAST_NEW_SHARE) * len(said)

    def _bare_surnames(self, index: int) -> list[tuple[str, int]]:
        if index not in self._surnames:
            self._surnames[index] = [] if self._lenient else list(bare_surnames(self.pool, index))
        return self._surnames[index]

    def _earlier(self, index: int) -> list[int]:
        return [other for other in self.reasons if self.places[other] < self.places[index]]

    def _knows(self, surname: str, index: int) -> bool:
        return any(gives_in_full(self.pool.texts[other], surname) for other in self._earlier(index))

    def _is_introduced(self, index: int) -> bool:
        """Whether "the suspect" would be understood: near the lead, or after its own article."""
        earlier, position = self._earlier(index), self.pool.position
        return bool(earlier) and (
            self.pool.rank[index] <= 3
            or any(position[other] == position[index] and index - other < 6 for other in earlier)
        )
