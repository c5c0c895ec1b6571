"""Hi-MAP (Fabbri et al. 2019): a pointer-generator whose attention is weighted by sentence MMR.

The weights are worked out at every step from the decoder's current state, and the weighted
attention is renormalised and serves both the context and the copying.
"""

import torch
from torch import Tensor, nn

from newsloom.neural.batching import Batch, take
from newsloom.neural.networks.base import HIDDEN, Tensors
from newsloom.neural.networks.pointer import PointerGenerator
from newsloom.neural.networks.recurrent import TwoWay
from newsloom.neural.settings import Settings
from newsloom.neural.vocabulary import Vocabulary


class HiMap(PointerGenerator):
    def __init__(self, settings: Settings, vocabulary: Vocabulary) -> None:
        super().__init__(settings, vocabulary)
        width = settings.width
        self.sentence_encoder = TwoWay(nn.LSTM, width, width)
        self.relevance = nn.Linear(width, width, bias=False)
        self.self_attention = nn.Linear(width, width, bias=False)

    def encode(self, batch: Batch) -> tuple[Tensors, Tensors]:
        memory, state = super().encode(batch)
        real = batch.sentence_mask
        sentences, _ = self.sentence_encoder(take(memory["states"], batch.ends), real.sum(1))
        others = real[:, None] & ~torch.eye(real.shape[1], dtype=torch.bool, device=real.device)
        likeness = (self.self_attention(sentences) @ sentences.mT).tanh()
        memory["redundancy"] = (likeness.masked_fill(~others, HIDDEN).softmax(-1) * others).amax(-1)
        memory["relevance"] = self.relevance(sentences)
        memory["sentence"] = batch.sentence
        return memory, state

    def sentence_bias(self, queries: Tensor, memory: Tensors) -> Tensor | float:
        """Weighting the attention by softmax(MMR) and renormalising adds MMR to its scores."""
        if not self.settings.mmr:
            return 0.0
        share = self.settings.mmr_lambda
        mmr = share * queries @ memory["relevance"].mT - (1 - share) * memory["redundancy"][:, None]
        return mmr.gather(2, memory["sentence"][:, None].expand(-1, queries.shape[1], -1))
