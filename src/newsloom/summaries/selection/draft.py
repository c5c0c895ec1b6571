"""A summary in the making: its picks, the room left, and the sentences that could still join."""

import numpy as np

from newsloom.arrays import Floats
from newsloom.extracts.coherence import Coherence
from newsloom.extracts.redundancy import repeats
from newsloom.extracts.superseded import Revisions
from newsloom.summaries.request import Pick, Request
from newsloom.summaries.selection.standards import Standard
from newsloom.text.anaphora import opens_with

# Whatever the judge of repeats says, sentences this alike tell one fact.
_SAME_COSINE = 0.6
_SURELY_LEANS = 0.7
"""From this chance up, no budget excuses quoting a sentence without the one before it."""


class Draft:
    """Picks that fit the budget, repeat nothing, and each make sense where they stand."""

    def __init__(self, request: Request, standard: Standard) -> None:
        self.pool, self.standard = request.pool, standard
        self.costs, self.room = request.costs, request.room
        self.open = self.costs <= self.room
        """The sentences not yet ruled out."""
        self.reasons: dict[int, str] = {}
        """The picks, in the order chosen."""
        self.revisions = Revisions(self.pool)
        self.coherence = Coherence(self.pool)
        self._leans = self.pool.needs_previous >= _SURELY_LEANS
        self._leans |= opens_with(self.pool.grams, "anaphora.connectives")
        self._leans |= opens_with(self.pool.grams, "pronouns.third")

    def picks(self) -> list[Pick]:
        order = sorted(self.reasons, key=self.coherence.places.__getitem__)
        return [Pick(index, self.reasons[index]) for index in order]

    def open_with(self, index: int, why: str) -> None:
        self.coherence.open_at(index)
        self.add(index, why)
        if not self.standard.fills_budget:
            # Another report's "A man..." starts the story over, in whatever words.
            self.open &= (self.pool.rank != 0) | ~opens_with(self.pool.grams, "anaphora.indefinite")

    def add(self, index: int, why: str) -> None:
        self.reasons[index] = why
        self.room -= self.costs[index]
        self.coherence.add(index)
        self.open &= (self.costs <= self.room) & ~repeats(self.pool, index, cosine=_SAME_COSINE)

    def best_current(self, scores: Floats) -> int | None:
        """The sentence with the highest score above 0 whose figures no later report replaced."""
        scores = scores.copy()
        while scores[index := int(scores.argmax())] > 0:
            if not self.revisions.is_outdated(index):
                return index
            scores[index], self.open[index] = 0, False
        return None

    def soundness(self) -> tuple[Floats, Floats]:
        """Each sentence's share of its worth: as it is, and if the one before it came too.

        It is 0 for a sentence that may not join.
        """
        standard, repeat = self.standard, self.coherence.repeats()
        allowed = self.open & (repeat <= standard.most_repeat)
        unclear = np.array(self.coherence.unclear())
        worth = np.maximum(1 - standard.caution * (unclear + repeat), 0)
        alone, following = worth * (allowed & (unclear <= standard.most_unclear))
        alone *= ~self._leans | self.coherence.follows()
        return alone, following
