"""The pointer-generator with coverage (See et al. 2017), with Multi-News's bridge and feeding."""

import torch
from torch import Tensor, nn

from newsloom.neural.batching import Batch
from newsloom.neural.networks.base import HIDDEN, Decoded, Generator, Tensors
from newsloom.neural.networks.copying import CopyGate, PhraseMatcher, start_from_zipf
from newsloom.neural.networks.recurrent import TwoWay
from newsloom.neural.settings import Settings
from newsloom.neural.vocabulary import Vocabulary


class PointerGenerator(Generator):
    covering: Tensor
    """Whether training has reached the stage with coverage. It is saved with the weights."""

    def __init__(self, settings: Settings, vocabulary: Vocabulary) -> None:
        width, embedding = settings.width, settings.embedding
        super().__init__(settings, vocabulary, width, copies=True)
        start_from_zipf(self.output)
        self.embedding = nn.Embedding(len(vocabulary), embedding)
        nn.init.normal_(self.embedding.weight, std=0.3)
        self.dropout = nn.Dropout(settings.dropout)
        self.encoder = TwoWay(nn.LSTM, embedding, width)
        self.bridge = nn.Linear(width, 2 * width)
        self.decoder = nn.LSTM(embedding + width * settings.input_feeding, width, batch_first=True)
        self.attention = (_Additive if settings.attention == "additive" else _Bilinear)(width)
        self.matcher = PhraseMatcher(width) if settings.match_bias else None
        self.mix = nn.Linear(2 * width, width)
        self.gate = CopyGate(2 * width + embedding)
        self.register_buffer("covering", torch.tensor(False))

    def enter_stage(self, done: float) -> bool:
        before = bool(self.covering)
        self.covering.fill_(done >= 1 - self.settings.coverage_share)
        return bool(self.covering) != before

    def embed(self, tokens: Tensor) -> Tensor:
        embedded: Tensor = self.dropout(self.embedding(self.known(tokens)))
        return embedded

    def encode(self, batch: Batch) -> tuple[Tensors, Tensors]:
        states, last = self.encoder(self.embed(batch.tokens), batch.mask.sum(1))
        hidden, cell = self.bridge(last).relu().chunk(2, -1)
        memory = {"tokens": batch.tokens, "states": states, "keys": self.attention.keys(states)}
        state = {
            "hidden": hidden,
            "cell": cell,
            "fed": torch.zeros_like(hidden),
            "coverage": torch.zeros_like(states[..., 0]),
            "visible": batch.mask,
        }
        return memory, state

    def decode(self, tokens: Tensor, memory: Tensors, state: Tensors) -> tuple[Decoded, Tensors]:
        embedded, covering = self.embed(tokens), bool(self.covering)
        # Additive attention over all steps at once would need steps × tokens × width of memory.
        stepwise = self.settings.input_feeding or self.settings.attention == "additive"
        size = 1 if stepwise else tokens.shape[1]
        parts = []
        runs = torch.split(tokens, size, 1), torch.split(embedded, size, 1)
        for ids, inputs in zip(*runs, strict=True):
            part, state = self._advance(ids, inputs, memory, state, covering)
            parts.append(part)
        return Decoded(*map(torch.hstack, zip(*parts, strict=True))), state

    def sentence_bias(self, queries: Tensor, memory: Tensors) -> Tensor | float:
        """What a hierarchical model adds to each token's attention score."""
        return 0.0

    def penalty(self, decoded: Decoded) -> Tensor | float:
        if not self.covering:
            return 0.0
        attention = decoded.attention
        return torch.minimum(attention, attention.cumsum(1) - attention).sum(-1)

    def _advance(
        self, tokens: Tensor, embedded: Tensor, memory: Tensors, state: Tensors, covering: bool
    ) -> tuple[Decoded, Tensors]:
        fed = [state["fed"][:, None]] if self.settings.input_feeding else []
        before = state["hidden"][None].contiguous(), state["cell"][None].contiguous()
        queries, (hidden, cell) = self.decoder(torch.cat([embedded, *fed], -1), before)
        state = state | {"hidden": hidden[0], "cell": cell[0]}
        bias = HIDDEN * ~state["visible"][:, None] + self.sentence_bias(queries, memory)
        matched = None
        if self.matcher:
            bonus, matched = self.matcher(queries, tokens, memory["tokens"], state)
            bias, state["matched"] = bias + bonus, matched[:, -1]
        coverage = state["coverage"] if covering else None
        attention = self.attention(queries, memory["keys"], bias, coverage)
        both = torch.cat([queries, attention @ memory["states"]], -1)
        features = self.dropout(self.mix(both))
        state["fed"] = features[:, -1]
        if covering:
            state["coverage"] = state["coverage"] + attention.sum(1)
        gate = self.gate(torch.cat([both, embedded], -1), attention, matched)
        return Decoded(features, attention, gate), state


class _Additive(nn.Module):
    """softmax(vᵀ tanh(W_h h + W_s d + w_c c + b)), for one step."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.keys = nn.Linear(width, width, bias=False)
        self.query = nn.Linear(width, width)
        self.coverage_weight = nn.Parameter(torch.zeros(width))
        self.score = nn.Linear(width, 1, bias=False)

    def forward(self, query: Tensor, keys: Tensor, bias: Tensor, coverage: Tensor | None) -> Tensor:
        sums = keys + self.query(query)
        if coverage is not None:
            sums = torch.addcmul(sums, coverage[..., None], self.coverage_weight)
        scores: Tensor = self.score(sums.tanh()).mT + bias
        return scores.softmax(-1)


class _Bilinear(nn.Module):
    """softmax(dᵀ W h + w_c c), for any number of steps."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.keys = nn.Linear(width, width, bias=False)
        self.coverage_weight = nn.Parameter(torch.tensor(-1.0))

    def forward(
        self, queries: Tensor, keys: Tensor, bias: Tensor, coverage: Tensor | None
    ) -> Tensor:
        scores = queries @ keys.mT + bias
        if coverage is None:
            return scores.softmax(-1)
        steps = []
        for score in scores.unbind(1):
            steps.append(torch.addcmul(score, coverage, self.coverage_weight).softmax(-1))
            coverage = coverage + steps[-1]
        return torch.stack(steps, 1)
