"""A summary in the making: its picks, the room left, and the sentences that could still join."""

from functools import cached_property

import numpy as np

from newsloom.arrays import Floats
from newsloom.extracts.fitness import Fitness, fit_share
from newsloom.extracts.sameness import Sameness
from newsloom.extracts.superseded import Revisions
from newsloom.summaries.request import Pick, Request
from newsloom.summaries.selection.standards import Standard
from newsloom.text.anaphora import opens_with

_SURELY_LEANS = 0.8
"""From this chance up, no budget excuses quoting a sentence without the one before it."""


class Draft:
    """Picks that fit the budget, repeat nothing, and each make sense where they stand."""

    def __init__(self, request: Request, standard: Standard) -> None:
        self.pool = pool = request.pool
        self.standard = standard
        self.costs, self.room = request.costs, request.room
        self.open = self.costs <= self.room
        """The sentences not yet ruled out."""
        self.reasons: dict[int, str] = {}
        """The picks, in the order chosen."""
        self.revisions = Revisions(pool)
        self.fitness, self.sameness = Fitness(pool), Sameness(pool)
        self.repeats: Floats = np.zeros(len(pool))
        """The chance that each sentence tells again what a pick has told."""
        self.places = np.arange(len(pool))
        """The order in which sentences would be read."""
        self._judged_after = 0
        self._last_fit: Floats = np.zeros(len(pool))
        self._leans = pool.needs_previous >= _SURELY_LEANS
        self._leans |= opens_with(pool.grams, "anaphora.connectives")
        self._leans |= opens_with(pool.grams, "pronouns.third")

    def picks(self) -> list[Pick]:
        order = sorted(self.reasons, key=self.places.__getitem__)
        return [Pick(index, self.reasons[index]) for index in order]

    def open_with(self, index: int, why: str) -> None:
        """Read this sentence first, the rest of its article next, and the other articles after."""
        own = self.pool.position == self.pool.position[index]
        self.places -= len(own) * (own & (self.places >= index))
        self.add(index, why)

    def add(self, index: int, why: str) -> None:
        self.reasons[index] = why
        self.room -= self.costs[index]
        self.open &= self.costs <= self.room
        if len(rows := self.open.nonzero()[0]):
            self.repeats[rows] = np.maximum(self.repeats[rows], self.sameness.repeats(index, rows))
            self.open &= self.repeats <= self.standard.most_repeat

    def best_current(self, scores: Floats) -> int | None:
        """The sentence with the highest score above 0 whose figures no later report replaced."""
        scores = scores.copy()
        while scores[index := int(scores.argmax())] > 0:
            if not self.revisions.is_outdated(index):
                return index
            scores[index], self.open[index] = 0, False
        return None

    def verdicts(self) -> Floats:
        """Each class of fitness, for each sentence where it would stand."""
        context = self.fitness.context(list(self.reasons), self.places)
        verdicts = self.fitness.verdicts(context)
        verdicts[:2, self._leans & (context["follows"] == 0)] = 0
        return verdicts

    def fit(self) -> Floats:
        """The chance that each sentence could be sent where it would stand."""
        return fit_share(self.verdicts())

    def soundness(self) -> tuple[Floats, Floats]:
        """Each sentence's share of its worth: as it is, and if the one before it came too.

        It is 0 for a sentence that may not join.
        """
        standard, in_place = self.standard, self._fit_in_place
        # Each further pick changes less for the others, so they are judged again ever more seldom.
        if len(self.reasons) >= 2 * self._judged_after:
            self._judged_after, self._last_fit = len(self.reasons), self.fit()
        for index in list(self.reasons)[self._judged_after :]:
            after = slice(index + 1, index + 2)
            self._last_fit[after] = np.maximum(self._last_fit[after], in_place[after])
        unfit = 1 - np.array([self._last_fit, in_place])
        worth = np.maximum(1 - standard.caution * (unfit + self.repeats), 0)
        alone, following = worth * (self.open & (unfit <= standard.most_unclear))
        return alone, following

    @cached_property
    def _fit_in_place(self) -> Floats:
        """When it follows the sentence before it, once the summary has its opening."""
        context = self.fitness.context(list(self.reasons), self.places, paired=True)
        return fit_share(self.fitness.verdicts(context)) * context["follows"]
