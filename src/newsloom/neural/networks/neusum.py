"""NeuSum (Zhou et al. 2018): it scores the sentences again after every pick."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from newsloom.arrays import Floats
from newsloom.extracts.oracle import oracle_steps_for_ids
from newsloom.neural.batching import Batch, padded, take
from newsloom.neural.networks.base import HIDDEN, Extractor
from newsloom.neural.networks.recurrent import TwoWay
from newsloom.neural.settings import Settings
from newsloom.neural.sources import Source
from newsloom.neural.vocabulary import Vocabulary

_SHARPNESS = 20
_LONGEST_SENTENCE = 100


class NeuSum(Extractor):
    def __init__(self, settings: Settings, vocabulary: Vocabulary) -> None:
        super().__init__(settings, vocabulary)
        width, half = settings.width, settings.width // 2
        self.embedding = nn.Embedding(len(vocabulary), settings.embedding)
        nn.init.normal_(self.embedding.weight, std=0.3)
        self.dropout = nn.Dropout(settings.dropout)
        self.words = TwoWay(nn.GRU, settings.embedding, width)
        self.sentences = TwoWay(nn.GRU, width, width)
        self.bridge = nn.Linear(half, half)
        self.picker = nn.GRU(width, half, batch_first=True)
        self.query, self.key = nn.Linear(half, half), nn.Linear(width, half, bias=False)
        self.score = nn.Linear(half, 1, bias=False)

    def batch_loss(self, batch: Batch, references: Sequence[list[int]]) -> Tensor:
        oracles = [
            oracle_steps_for_ids(
                [each.ids for each in source.sentences], reference, self.settings.picks
            )
            for source, reference in zip(batch.sources, references, strict=True)
        ]
        picks = padded([[step.pick for step in steps] for steps in oracles], -1, self.device)
        wanted = [
            _target(step.gains, [earlier.pick for earlier in steps[:at]])
            for steps in oracles
            for at, step in enumerate(steps)
        ]
        logs = self._log_chances(
            self._encode(batch), batch.sentence_mask, picks[:, :-1].clamp(min=0)
        )
        targets = padded(wanted, 0.0, self.device)
        return nn.functional.kl_div(logs[picks >= 0], targets, reduction="batchmean")

    def scorer(self, source: Source) -> Callable[[Sequence[int]], Tensor]:
        batch = self.batch([source])
        vectors = self._encode(batch)

        def chances(picks: Sequence[int]) -> Tensor:
            earlier = padded([picks], 0, self.device)
            return self._log_chances(vectors, batch.sentence_mask, earlier)[0, -1].exp()

        return chances

    def _encode(self, batch: Batch) -> Tensor:
        tokens, lengths = batch.by_sentence(_LONGEST_SENTENCE)
        alone = batch.spread(self.words(self.embedding(self.known(tokens)), lengths)[1])
        vectors: Tensor = self.dropout(
            self.sentences(self.dropout(alone), batch.sentence_mask.sum(1))[0]
        )
        return vectors

    def _log_chances(self, vectors: Tensor, real: Tensor, picks: Tensor) -> Tensor:
        """(sources, picks + 1, sentences): before the first pick, and after each."""
        first = self.bridge(vectors[:, 0, self.picker.hidden_size :]).tanh()
        states = self.picker(nn.functional.pad(take(vectors, picks), (0, 0, 1, 0)), first[None])[0]
        scores: Tensor = self.score(
            (self.query(states)[:, :, None] + self.key(vectors)[:, None]).tanh()
        )
        picked = picks[..., None] == torch.arange(real.shape[1], device=real.device)
        taken = nn.functional.pad(picked.cumsum(1), (0, 0, 1, 0)) > 0
        return scores[..., 0].masked_fill(taken | ~real[:, None], HIDDEN).log_softmax(-1)


def _target(gains: Floats, taken: list[int]) -> list[float]:
    """The softmax of the open sentences' gains, scaled to run from 0 to `_SHARPNESS`."""
    still_open = np.delete(gains, taken)
    odds = np.exp(_SHARPNESS * (gains - still_open.max()) / (np.ptp(still_open) or 1))
    odds[taken] = 0
    chances: list[float] = (odds / odds.sum()).tolist()
    return chances
