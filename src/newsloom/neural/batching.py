"""Sources as padded tensors."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from newsloom.neural.sources import Source


def padded(rows: Sequence[Sequence[float]], fill: float, device: torch.device) -> Tensor:
    """Rows of integers if `fill` is one, otherwise of floats."""
    shape = len(rows), max(map(len, rows))
    table = np.full(shape, fill, np.int64 if isinstance(fill, int) else np.float32)
    for line, row in zip(table, rows, strict=True):
        line[: len(row)] = row
    return torch.from_numpy(table).to(device)


def within(lengths: Tensor, size: int) -> Tensor:
    """A mask of `size` places for each length, true where there is no padding."""
    return torch.arange(size, device=lengths.device) < lengths[..., None]


def take(states: Tensor, places: Tensor) -> Tensor:
    """From each row of `states`, the items at that row's `places`."""
    return states[torch.arange(len(states), device=states.device)[:, None], places]


@dataclass(frozen=True, slots=True)
class Batch:
    sources: Sequence[Source]
    tokens: Tensor
    """(sources, tokens), with the ids lent to unseen words."""
    mask: Tensor
    sentence: Tensor
    """Each token's sentence."""
    starts: Tensor
    """(sources, sentences): each sentence's first token."""
    lengths: Tensor
    """Each sentence's count of tokens, which is 0 for padding."""

    @classmethod
    def of(cls, sources: Sequence[Source], pad: int, device: torch.device) -> "Batch":
        ids = [[sentence.ids for sentence in source.sentences] for source in sources]
        tokens = padded([[token for each in row for token in each] for row in ids], pad, device)
        sentence = padded(
            [[at for at, each in enumerate(row) for _ in each] for row in ids], 0, device
        )
        lengths = padded([[len(each) for each in row] for row in ids], 0, device)
        starts = (lengths.cumsum(1) - lengths) * (lengths > 0)
        return cls(
            sources, tokens, within(lengths.sum(1), tokens.shape[1]), sentence, starts, lengths
        )

    @property
    def sentence_mask(self) -> Tensor:
        return self.lengths > 0

    @property
    def ends(self) -> Tensor:
        """Each sentence's last token."""
        return (self.starts + self.lengths - 1).clamp(min=0)

    def by_sentence(self, longest: int) -> tuple[Tensor, Tensor]:
        """A row of tokens for each real sentence, cut to `longest`, and the rows' lengths."""
        lengths = self.lengths[self.sentence_mask].clamp(max=longest)
        places = self.starts[..., None] + torch.arange(int(lengths.max()), device=lengths.device)
        places = places.clamp(max=self.tokens.shape[1] - 1)
        rows = self.tokens.gather(1, places.flatten(1)).view_as(places)
        return rows[self.sentence_mask], lengths

    def spread(self, vectors: Tensor) -> Tensor:
        """Put vectors of the rows of `by_sentence` into (sources, sentences, size)."""
        table = vectors.new_zeros((*self.lengths.shape, vectors.shape[-1]))
        table[self.sentence_mask] = vectors
        return table
