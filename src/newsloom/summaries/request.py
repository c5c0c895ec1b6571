"""What every method is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from newsloom.arrays import Bools, Ints
from newsloom.extracts.budget import Budget
from newsloom.extracts.pool import Pool


class Pick(NamedTuple):
    """A sentence of the pool, and why it was chosen."""

    sentence: int
    why: str
    part: tuple[int, int] | None = None
    """The range of the sentence's text to quote, if not all of it."""


@dataclass(frozen=True)
class Request:
    pool: Pool
    budget: Budget
    focus: Bools | None = None
    """The sentences that match the query, if there is one."""
    query: Sequence[str] = ()
    references: Sequence[str] = ()
    first_k: int = 3
    free_length: bool = False
    """Whether no length was asked for, so that there is no call to fill the budget."""

    @cached_property
    def eligible(self) -> Bools:
        """The sentences that match the query, headlines aside where there is a text."""
        wanted = np.ones(len(self.pool), np.bool_) if self.focus is None else self.focus
        in_body = wanted & self.pool.body
        return in_body if in_body.any() else wanted

    @cached_property
    def _prices(self) -> tuple[Ints, int]:
        return self.budget.price(self.pool.texts)

    @property
    def costs(self) -> Ints:
        return self._prices[0]

    @property
    def room(self) -> int:
        """The most that the picks may cost together."""
        return self._prices[1]
