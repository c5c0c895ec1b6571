"""A search that is slow to leave the source's clause. A small writer garbles where it splices."""

import torch
from torch import Tensor

from newsloom.neural.batching import Batch
from newsloom.neural.networks.base import Tensors
from newsloom.neural.networks.guided import GuidedAbs
from newsloom.neural.vocabulary import STOPS

_CLAUSE_ENDS = (*STOPS, ",", ";")
_PAIRED = '"《》()'
_LEFT_OPEN = 1e-4
_SURE_LEAP = 0.35
"""A leap's chance is lowered by this before it is raised to a power, so that none is free."""


class Cautious:
    """Going on with a phrase, skipping whole words of its clause and opening one cost no more.

    Any other word, and an ending in the middle of a clause, is a leap.
    """

    def __init__(self, network: GuidedAbs) -> None:
        self.network, self.vocabulary = network, network.vocabulary
        self._ends_clause = self._among(_CLAUSE_ENDS)
        self._ends_clause[self.vocabulary.end] = True
        self._is_colon, self._is_paired = self._among((":",)), self._among(tuple(_PAIRED))
        self._opens_clause = self._ends_clause | self._is_colon
        self._opens_clause[self.vocabulary.start] = True

    def encode(self, batch: Batch) -> tuple[Tensors, Tensors]:
        memory, state = self.network.encode(batch)
        return memory, state | {"open": torch.zeros_like(batch.mask[:, 0])}

    def step(
        self, tokens: Tensor, memory: Tensors, state: Tensors
    ) -> tuple[Tensor, Tensor, Tensors]:
        chances, attention, state = self.network.step(tokens, memory, state)
        source, end = memory["tokens"], self.vocabulary.end
        source = source.masked_fill(source >= chances.shape[1], self.vocabulary.unknown)
        is_mark = self._ends_clause[source]
        clause = is_mark.cumsum(1) - is_mark.long()
        is_next = state["matched"] >= state["matched"].amax(1, keepdim=True).clamp(min=1)
        is_ahead = (clause == clause.where(is_next, -1).cummax(1).values) & ~is_mark
        is_ahead &= ~memory["inside"] & ~(is_next & memory["inside"]).any(1, keepdim=True)
        free = self._opens_clause[tokens, None] | self._is_colon
        free.scatter_(1, source.where(is_next | is_ahead, self.vocabulary.pad), True)
        free[:, end] = (is_next & is_mark).any(1) | self._ends_clause[tokens]
        leaping = (_SURE_LEAP * chances) ** self.network.settings.caution * chances
        chances = chances.where(free, leaping)
        is_open = state["open"] ^ self._is_paired[tokens]
        chances[is_open, end] *= _LEFT_OPEN
        return chances, attention, state | {"open": is_open}

    def _among(self, marks: tuple[str, ...]) -> Tensor:
        ids = self.vocabulary.ids
        flags = torch.zeros_like(self.network.output.bias, dtype=torch.bool)
        flags[[ids[mark] for mark in marks if mark in ids]] = True
        return flags
