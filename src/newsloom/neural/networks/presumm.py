"""PreSumm (Liu and Lapata 2019), as CNewSum ran it: from random weights, or from a BERT."""

from collections.abc import Callable, Sequence
from typing import Any, Self

import torch
from torch import Tensor, nn

from newsloom.extracts.oracle import oracle_steps_for_ids
from newsloom.neural.batching import Batch, padded, take
from newsloom.neural.networks.base import Decoded, Extractor, Generator, Tensors
from newsloom.neural.networks.transformer import (
    Decoder,
    Embedding,
    Encoder,
    positions,
    steps_taken,
)
from newsloom.neural.settings import Settings
from newsloom.neural.sources import Source
from newsloom.neural.vocabulary import Vocabulary

# Unscaled, a wide decoder would start out certain that every token is followed by itself.
_FIRST_TOP_SCORE = 6


class FreshReader(nn.Module):
    """A token encoder from random weights. Sentences alternate between two segment vectors."""

    def __init__(self, settings: Settings, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.width = settings.width
        self.embedding = Embedding(len(vocabulary), self.width)
        self.segments = nn.Embedding(2, self.width)
        nn.init.normal_(self.segments.weight, std=0.3)
        self.encoder = Encoder(settings, self.width, settings.layers)

    def word_vectors(self) -> Tensor:
        return self.embedding.table.weight

    def forward(self, tokens: Tensor, segments: Tensor, mask: Tensor) -> Tensor:
        states: Tensor = self.encoder(self.embedding(tokens) + self.segments(segments), mask)
        return states


class PretrainedReader(nn.Module):
    """The same from any Hugging Face encoder. One with a single segment vector gets no segments."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.width: int = model.config.hidden_size
        self.pretrained = model

    def train(self, mode: bool = True) -> Self:
        """A frozen encoder drops nothing out."""
        return super().train(mode and self.word_vectors().requires_grad)

    def word_vectors(self) -> Tensor:
        vectors: Tensor = self.pretrained.get_input_embeddings().weight
        return vectors

    def forward(self, tokens: Tensor, segments: Tensor, mask: Tensor) -> Tensor:
        inputs = {"input_ids": tokens, "attention_mask": mask.long()}
        if getattr(self.pretrained.config, "type_vocab_size", 0) > 1:
            inputs["token_type_ids"] = segments
        states: Tensor = self.pretrained(**inputs).last_hidden_state
        return states


Reader = FreshReader | PretrainedReader


class PreSummExt(Extractor):
    """Scores each sentence from its opening marker, after a few layers between sentences."""

    marks_sentences = True

    def __init__(
        self, settings: Settings, vocabulary: Vocabulary, reader: Reader | None = None
    ) -> None:
        super().__init__(settings, vocabulary)
        self.reader = reader or FreshReader(settings, vocabulary)
        self.between = Encoder(settings, self.reader.width, settings.sentence_layers)
        self.score = nn.Linear(self.reader.width, 1)

    def forward(self, batch: Batch) -> Tensor:
        states = self.reader(self.known(batch.tokens), batch.sentence % 2, batch.mask)
        order = positions(0, batch.starts.shape[1], self.reader.width, self.device)
        scores: Tensor = self.score(
            self.between(take(states, batch.starts) + order, batch.sentence_mask)
        )
        return scores[..., 0]

    def batch_loss(self, batch: Batch, references: Sequence[list[int]]) -> Tensor:
        labels = []
        for source, reference in zip(batch.sources, references, strict=True):
            steps = oracle_steps_for_ids(
                [each.ids[1:-1] for each in source.sentences], reference, self.settings.picks
            )
            picks = {step.pick for step in steps}
            labels.append([at in picks for at in range(len(source.sentences))])
        real = batch.sentence_mask
        wanted = padded(labels, 0.0, self.device)
        return nn.functional.binary_cross_entropy_with_logits(self(batch)[real], wanted[real])

    def scorer(self, source: Source) -> Callable[[Sequence[int]], Tensor]:
        chances: Tensor = self(self.batch([source]))[0].sigmoid()
        return lambda picks: chances


class PreSummAbs(Generator):
    """A Transformer decoder over the reader. It cannot copy, so it writes only words it knows."""

    marks_sentences = True

    def __init__(
        self, settings: Settings, vocabulary: Vocabulary, reader: Reader | None = None
    ) -> None:
        reader = reader or FreshReader(settings, vocabulary)
        super().__init__(settings, vocabulary, reader.width, copies=False)
        self.reader = reader
        self.embedding = Embedding(len(vocabulary), reader.width)
        self.decoder = Decoder(settings, reader.width)
        vectors = reader.word_vectors().detach()[: len(vocabulary)]
        if vectors.shape == self.output.weight.shape:
            # Starting from the reader's vectors, attending to a word already favours writing it.
            with torch.no_grad():
                self.embedding.table.weight.copy_(vectors)
                top_score = vectors.norm(dim=1).mean() * reader.width**0.5
                self.output.weight.copy_(vectors * _FIRST_TOP_SCORE / top_score)

    def encode(self, batch: Batch) -> tuple[Tensors, Tensors]:
        states = self.reader(self.known(batch.tokens), batch.sentence % 2, batch.mask)
        return {"tokens": batch.tokens, **self.decoder.remember(states, batch.mask)}, {}

    def decode(self, tokens: Tensor, memory: Tensors, state: Tensors) -> tuple[Decoded, Tensors]:
        embedded = self.embedding(self.known(tokens), steps_taken(state))
        features, scores, state = self.decoder(embedded, memory, state)
        return Decoded(features, scores.softmax(-1), torch.ones_like(scores[..., 0])), state
