"""What all summarizers share, and the two kinds: those that pick and those that write."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from newsloom.extracts.candidates import Candidate
from newsloom.neural.batching import Batch, padded
from newsloom.neural.settings import Settings
from newsloom.neural.sources import Pair, Source, body_candidates, read_source
from newsloom.neural.trainer import Trainable
from newsloom.neural.vocabulary import Vocabulary

Tensors = dict[str, Tensor]
"""Named tensors whose first dimension is the source, or in a beam search the hypothesis."""

HIDDEN = -1e9
"""The score of what may not be chosen. It is finite so that no softmax gives NaN."""
_TINY = 1e-12
# The output layer's scores then stay in the CPU's cache, and are not paged in anew at every step.
_ROWS_AT_ONCE = 512


class Summarizer(Trainable[Pair]):
    marks_sentences = False

    def __init__(self, settings: Settings, vocabulary: Vocabulary) -> None:
        super().__init__(settings)
        self.vocabulary = vocabulary

    def read(self, candidates: Sequence[Candidate], limit: int | None = None) -> Source:
        limit = limit or self.settings.source_tokens
        return read_source(candidates, self.vocabulary, limit, marked=self.marks_sentences)

    def batch(self, sources: Sequence[Source]) -> Batch:
        return Batch.of(sources, self.vocabulary.pad, self.device)

    def known(self, tokens: Tensor) -> Tensor:
        """The ids that have an embedding."""
        return tokens.masked_fill(tokens >= len(self.vocabulary), self.vocabulary.unknown)

    def loss(self, items: Sequence[Pair]) -> Tensor:
        limit, vocabulary = self.settings.source_tokens, self.vocabulary
        sources = list(map(self.read, body_candidates([pair.articles for pair in items], limit)))
        references = [
            vocabulary.encode(vocabulary.split(pair.reference), source.unseen)
            for pair, source in zip(items, sources, strict=True)
        ]
        return self.batch_loss(self.batch(sources), references)

    def start_from_references(self, references: Sequence[list[int]]) -> None:
        """Set the first weights from the words of the training references."""

    def batch_loss(self, batch: Batch, references: Sequence[list[int]]) -> Tensor:
        raise NotImplementedError


class Extractor(Summarizer):
    def scorer(self, source: Source) -> Callable[[Sequence[int]], Tensor]:
        """A function from the sentences picked so far to each one's chance of being next."""
        raise NotImplementedError


class Decoded(NamedTuple):
    """What a decoder makes of (sources, steps) tokens."""

    features: Tensor
    """The input of the output layer."""
    attention: Tensor
    gate: Tensor
    """The probability of generating the next token rather than copying it."""


class Generator(Summarizer):
    """P(w) = gate × P_vocabulary(w) + (1 − gate) × the attention on the source's copies of w."""

    def __init__(
        self, settings: Settings, vocabulary: Vocabulary, width: int, *, copies: bool
    ) -> None:
        super().__init__(settings, vocabulary)
        self.copies = copies
        size = min(len(vocabulary), settings.output_vocabulary) if copies else len(vocabulary)
        self.output = nn.Linear(width, size)

    def encode(self, batch: Batch) -> tuple[Tensors, Tensors]:
        """The memory, which never changes and holds "tokens", and the decoder's first state."""
        raise NotImplementedError

    def decode(self, tokens: Tensor, memory: Tensors, state: Tensors) -> tuple[Decoded, Tensors]:
        """Read any number of further tokens. A whole summary in training, one in a search."""
        raise NotImplementedError

    def penalty(self, decoded: Decoded) -> Tensor | float:
        """What each step adds to the loss, beside the reference token's surprise."""
        return 0.0

    def length(self, item: Pair) -> int:
        return len(item.reference)

    def step(
        self, tokens: Tensor, memory: Tensors, state: Tensors
    ) -> tuple[Tensor, Tensor, Tensors]:
        """After one more token each: every id's probability, the attention, and the new state."""
        decoded, state = self.decode(tokens[:, None], memory, state)
        chances = self.output(decoded.features[:, 0]).softmax(-1)
        attention = decoded.attention[:, 0]
        if self.copies:
            lacking = len(self.vocabulary) + attention.shape[1] - chances.shape[1]
            chances = nn.functional.pad(chances * decoded.gate, (0, lacking))
            chances.scatter_add_(1, memory["tokens"], attention * (1 - decoded.gate))
        return chances, attention, state

    def batch_loss(self, batch: Batch, references: Sequence[list[int]]) -> Tensor:
        vocabulary, cut = self.vocabulary, self.settings.target_tokens
        rows = [[vocabulary.start, *each, vocabulary.end][: cut + 1] for each in references]
        written = padded(rows, vocabulary.pad, self.device)
        decoded, _ = self.decode(written[:, :-1], *self.encode(batch))
        wanted = written[:, 1:]
        losses = self._surprise(decoded, batch.tokens, wanted) + self.penalty(decoded)
        return losses[wanted != vocabulary.pad].mean()

    def _surprise(self, decoded: Decoded, source: Tensor, wanted: Tensor) -> Tensor:
        """The mixture at the wanted ids only, so that no step needs a whole distribution of it."""
        rare = wanted >= self.output.out_features
        generable = wanted.masked_fill(rare, self.vocabulary.unknown).flatten()
        smoothing = self.settings.label_smoothing if self.training else 0
        own, spread = [], []
        rows = torch.split(decoded.features.flatten(0, 1), _ROWS_AT_ONCE)
        for features, ids in zip(rows, torch.split(generable, _ROWS_AT_ONCE), strict=True):
            logs = self.output(features).float().log_softmax(-1)
            own.append(-nn.functional.nll_loss(logs, ids, reduction="none"))
            spread += [logs.mean(-1)] if smoothing else []
        likelihood = torch.cat(own).view_as(wanted)
        if self.copies:
            same = source[:, None] == wanted[..., None]
            generated = likelihood.exp() * ~(rare & same.any(-1))
            copied = (decoded.attention * same).sum(-1)
            likelihood = (torch.lerp(copied, generated, decoded.gate) + _TINY).log()
        if smoothing:
            likelihood = torch.lerp(likelihood, torch.cat(spread).view_as(wanted), smoothing)
        return -likelihood
