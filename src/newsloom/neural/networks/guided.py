"""PreSumm's two networks with the head start that a CPU needs. The manual lists each departure."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from newsloom.extracts.oracle import oracle_steps_for_ids
from newsloom.neural.batching import Batch, padded
from newsloom.neural.networks.base import HIDDEN, Decoded, Extractor, Generator, Tensors
from newsloom.neural.networks.cues import CUES, cue_weights, find_cues, inside_words
from newsloom.neural.networks.presumm import FreshReader, Reader
from newsloom.neural.networks.transformer import Decoder, Embedding, Encoder, positions, steps_taken
from newsloom.neural.settings import Settings
from newsloom.neural.sources import Source
from newsloom.neural.vocabulary import Vocabulary

# Vectors for the first words of a source that the vocabulary lacks, such as its figures.
_SPARE_WORDS = 16
_FIRST_TOP_SCORE = 10
# A score of 1 stands for a tenth of ROUGE.
_SCORE_SCALE = 10
_USUAL_LENGTH = 24
_TOKEN_SIGNS, _TOKEN_WEIGHT = 9, 4


class GuidedExt(Extractor):
    """Scores a sentence from its tokens, its length, and how much of it a summary would keep."""

    marks_sentences = True

    def __init__(
        self, settings: Settings, vocabulary: Vocabulary, reader: Reader | None = None
    ) -> None:
        super().__init__(settings, vocabulary)
        self.reader = reader or FreshReader(settings, vocabulary)
        self.token = nn.Sequential(nn.Linear(self.reader.width, settings.width), nn.GELU())
        self.token_signs = nn.Linear(_TOKEN_SIGNS, settings.width)
        self.kept = nn.Sequential(
            nn.Linear(settings.width, settings.width), nn.GELU(), nn.Linear(settings.width, 1)
        )
        self.signs = nn.Linear(4, settings.width)
        self.between = Encoder(settings, settings.width, settings.sentence_layers)
        self.score = nn.Linear(settings.width, 1)

    def forward(self, batch: Batch) -> Tensor:
        return self._scores(batch)[0]

    def _scores(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """Each sentence's score, and each token's log-odds of being in the summary."""
        states = self.token(self.reader(self.known(batch.tokens), batch.sentence % 2, batch.mask))
        token_signs, share = _token_signs(batch)
        states = states + self.token_signs(token_signs)
        kept = self.kept(states)[..., 0].float()
        order = torch.arange(batch.starts.shape[1], device=self.device)
        holds = ((batch.sentence[:, None] == order[:, None]) & batch.mask[:, None]).float()
        # The last sentence may have been cut, so its length comes from its text.
        chars = [[len(each.text) for each in source.sentences] for source in batch.sources]
        size = padded(chars, 1.0, self.device)[..., None]
        overlap = holds @ (kept.sigmoid() * share)[..., None]
        rouge = 2 * _SCORE_SCALE * overlap / (size + _USUAL_LENGTH)
        signs = torch.cat([size.log() - 4, (size.log() - 4) ** 2, overlap.log1p(), rouge], -1)
        sentences = holds @ states / batch.lengths.clamp(min=1)[..., None] + self.signs(signs)
        sentences = sentences + positions(0, len(order), self.settings.width, self.device)
        scores = self.score(self.between(sentences, batch.sentence_mask)) + rouge
        return scores[..., 0].float() + HIDDEN * ~batch.sentence_mask, kept

    def batch_loss(self, batch: Batch, references: Sequence[list[int]]) -> Tensor:
        """Each sentence teaches by the ROUGE that it would gain, each token by being kept."""
        gains = []
        for source, reference in zip(batch.sources, references, strict=True):
            steps = oracle_steps_for_ids(
                [each.ids[1:-1] for each in source.sentences], reference, self.settings.picks
            )
            gains.append(np.mean([step.gains for step in steps], axis=0).tolist())
        present = batch.sentence_mask
        scores, kept = self._scores(batch)
        errors = (scores - _SCORE_SCALE * padded(gains, 0.0, self.device)).where(present, 0)
        # How well a whole article matches its reference says nothing of which sentence to pick.
        errors = errors - errors.sum(1, keepdim=True) / present.sum(1, keepdim=True)
        wanted = padded([[-1, *each] for each in references], -1, self.device)
        in_reference = (batch.tokens[..., None] == wanted[:, None]).any(-1)[batch.mask].float()
        surprise = nn.functional.binary_cross_entropy_with_logits(kept[batch.mask], in_reference)
        loss: Tensor = errors[present].square().mean() + _TOKEN_WEIGHT * surprise
        return loss

    def scorer(self, source: Source) -> Callable[[Sequence[int]], Tensor]:
        chances: Tensor = self(self.batch([source]))[0].softmax(-1)
        return lambda picks: chances


def _token_signs(batch: Batch) -> tuple[Tensor, Tensor]:
    """Where each token and each pair recur, and each token's share of its sentence's uses of it."""
    same = (batch.tokens[:, :, None] == batch.tokens[:, None]) & batch.mask[:, None]
    pair = nn.functional.pad(same[:, :-1, :-1] & same[:, 1:, 1:], (0, 1, 0, 1))
    own, other = batch.sentence[:, :, None], batch.sentence[:, None]
    places = (other > own, other < own, other == 0)
    echoes = torch.stack([(pair & place).sum(-1) for place in places], -1)
    before = nn.functional.pad(echoes, (0, 0, 1, -1))
    rank = batch.sentence[..., None]
    counts = torch.cat([echoes, before, same.sum(-1, keepdim=True), rank, rank == 0], -1)
    return counts.float().log1p(), 1 / (same & (other == own)).sum(-1).clamp(min=1)


class GuidedAbs(Generator):
    """It has no copy gate, but starts out writing the source word that it attends to.

    Each source state carries its word's output vector, and attention passes that on unchanged.
    """

    marks_sentences = True

    def __init__(
        self, settings: Settings, vocabulary: Vocabulary, reader: Reader | None = None
    ) -> None:
        width, size = settings.width, len(vocabulary) + _SPARE_WORDS
        super().__init__(settings, vocabulary, width, copies=False)
        self.output = nn.Linear(width, size)
        nn.init.normal_(self.output.weight, std=_FIRST_TOP_SCORE / width)
        self.above = Encoder(settings, width, settings.sentence_layers) if reader else None
        self.reader = reader or FreshReader(settings, vocabulary)
        self.context = nn.Linear(self.reader.width, width)
        self.place_in_word = nn.Embedding(4, width)
        nn.init.normal_(self.place_in_word.weight, std=0.3)
        self.embedding = Embedding(len(vocabulary), width)
        self.decoder = Decoder(settings, width, cues=CUES)
        self.decoder.start_from(cue_weights())

    def start_from_references(self, references: Sequence[list[int]]) -> None:
        ids = torch.tensor([each for row in references for each in [*row, self.vocabulary.end]])
        with torch.no_grad():
            self.output.bias.copy_((ids.bincount(minlength=len(self.output.bias)) + 1).log())

    def encode(self, batch: Batch) -> tuple[Tensors, Tensors]:
        states = self.context(self.reader(self.known(batch.tokens), batch.sentence % 2, batch.mask))
        inside = inside_words(batch, self.vocabulary)
        states = states + self.place_in_word(inside + 2 * nn.functional.pad(inside, (-1, 1)))
        if self.above:
            order = positions(0, states.shape[1], states.shape[2], self.device)
            states = self.above(states + order, batch.mask) / 2
        lacking = batch.tokens >= self.output.out_features
        words = nn.functional.embedding(
            batch.tokens.masked_fill(lacking, self.vocabulary.unknown), self.output.weight
        )
        states = states + words * (2 * self.settings.width / _FIRST_TOP_SCORE)
        memory = self.decoder.remember(states, batch.mask)
        return {"tokens": batch.tokens, "inside": inside, **memory}, {}

    def decode(self, tokens: Tensor, memory: Tensors, state: Tensors) -> tuple[Decoded, Tensors]:
        embedded = self.embedding(self.known(tokens), steps_taken(state))
        cues, state = find_cues(tokens, memory, state)
        features, scores, state = self.decoder(embedded, memory, state, cues)
        return Decoded(features, scores.softmax(-1), torch.ones_like(scores[..., 0])), state

    def step(
        self, tokens: Tensor, memory: Tensors, state: Tensors
    ) -> tuple[Tensor, Tensor, Tensors]:
        chances, attention, state = super().step(tokens, memory, state)
        ids = torch.arange(chances.shape[1], device=self.device)
        lent = ids <= memory["tokens"].amax(1, keepdim=True)
        return chances * (lent | (ids < len(self.vocabulary))), attention, state
