"""Fill a budget with sentences, in the order that a baseline ranks them."""

from collections.abc import Callable, Iterable

import numpy as np

from newsloom.arrays import Ints
from newsloom.summaries.request import Pick, Request


class Choice:
    """The picks so far, and the sentences that still fit and have not been said."""

    def __init__(self, request: Request) -> None:
        self.picks: list[Pick] = []
        self._request, self._room = request, request.room
        self.open = request.eligible & (request.costs <= self._room)

    def take(self, index: int, why: str) -> None:
        texts, costs = self._request.pool.texts, self._request.costs
        self.picks.append(Pick(index, why))
        self._room -= costs[index]
        self.open &= costs <= self._room
        for other in np.flatnonzero(self.open & (costs == costs[index])).tolist():
            self.open[other] = texts[other] != texts[index]


def fill(request: Request, order: Iterable[int], why: Callable[[int], str]) -> list[Pick]:
    """Take each sentence that fits, in the order given; then put them in the articles' order."""
    choice = Choice(request)
    for index in order:
        if choice.open[index]:
            choice.take(index, why(index))
    return sorted(choice.picks)


def turns(request: Request) -> tuple[Ints, Ints]:
    """The sentences that may be picked, and each one's place among those of its article."""
    eligible = np.flatnonzero(request.eligible)
    position = request.pool.position[eligible]
    return eligible, np.arange(len(eligible)) - position.searchsorted(position)
