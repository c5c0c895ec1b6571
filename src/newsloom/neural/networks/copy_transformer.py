"""CopyTransformer (Gehrmann et al. 2018), in which one attention head is the copy distribution."""

from torch import Tensor

from newsloom.neural.batching import Batch
from newsloom.neural.networks.base import Decoded, Generator, Tensors
from newsloom.neural.networks.copying import CopyGate, PhraseMatcher, start_from_zipf
from newsloom.neural.networks.transformer import Decoder, Embedding, Encoder, steps_taken
from newsloom.neural.settings import Settings
from newsloom.neural.vocabulary import Vocabulary


class CopyTransformer(Generator):
    def __init__(self, settings: Settings, vocabulary: Vocabulary) -> None:
        width = settings.width
        super().__init__(settings, vocabulary, width, copies=True)
        start_from_zipf(self.output)
        self.embedding = Embedding(len(vocabulary), width)
        self.encoder = Encoder(settings, width, settings.layers)
        self.decoder = Decoder(settings, width)
        self.matcher = PhraseMatcher(width) if settings.match_bias else None
        self.gate = CopyGate(width)

    def encode(self, batch: Batch) -> tuple[Tensors, Tensors]:
        states = self.encoder(self.embedding(self.known(batch.tokens)), batch.mask)
        return {"tokens": batch.tokens, **self.decoder.remember(states, batch.mask)}, {}

    def decode(self, tokens: Tensor, memory: Tensors, state: Tensors) -> tuple[Decoded, Tensors]:
        embedded = self.embedding(self.known(tokens), steps_taken(state))
        features, scores, state = self.decoder(embedded, memory, state)
        matched = None
        if self.matcher:
            bonus, matched = self.matcher(features, tokens, memory["tokens"], state)
            scores, state["matched"] = scores + bonus, matched[:, -1]
        attention = scores.softmax(-1)
        return Decoded(features, attention, self.gate(features, attention, matched)), state
