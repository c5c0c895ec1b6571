"""The one beam search. All hypotheses of all sources take each step together."""

from math import inf
from typing import NamedTuple, Protocol

import torch
from torch import Tensor

from newsloom.neural.batching import Batch
from newsloom.neural.networks.base import HIDDEN, Tensors
from newsloom.neural.settings import Settings
from newsloom.neural.vocabulary import Vocabulary


class Searchable(Protocol):
    vocabulary: Vocabulary

    def encode(self, batch: Batch) -> tuple[Tensors, Tensors]: ...

    def step(
        self, tokens: Tensor, memory: Tensors, state: Tensors
    ) -> tuple[Tensor, Tensor, Tensors]: ...


class Hypothesis(NamedTuple):
    score: float
    ids: list[int]
    ended: bool
    """Whether the network ended it, rather than the limit on length."""


@torch.inference_mode()
def beam_search(network: Searchable, batch: Batch, settings: Settings) -> list[Hypothesis]:
    """Each source's best summary by log P / length penalty − coverage penalty (Gehrmann 2018)."""
    vocabulary, beam, sources = network.vocabulary, settings.beam, len(batch.sources)
    rows = torch.arange(sources, device=batch.tokens.device)[:, None]
    memory, state = (
        _select(each, rows.repeat(1, beam).flatten()) for each in network.encode(batch)
    )
    written = rows.new_full((sources * beam, 1), vocabulary.start)
    coverage = torch.zeros_like(memory["tokens"], dtype=torch.float)
    logs = coverage.new_full((sources, beam), HIDDEN)
    logs[:, 0] = 0
    best = [Hypothesis(-inf, [], False)] * sources
    searching = set(range(sources))
    careful = settings.caution > 0  # Every ending is weighed, since a cut headline is the worst.
    for length in range(1, settings.longest + 1):
        chances, attention, state = network.step(written[:, -1], memory, state)
        _forbid(chances, written, vocabulary, settings)
        coverage = coverage + attention
        # One more than the beam, so that enough go on even if every hypothesis could end.
        ranked = chances.index_fill(1, rows[0] + vocabulary.end, 2) if careful else chances
        tokens = ranked.topk(min(beam + 1, chances.shape[1])).indices
        chances = chances.gather(1, tokens)
        totals = logs.view(-1, 1) + chances.log().clamp(min=HIDDEN)
        overuse = (coverage - 1).clamp(min=0).sum(1, keepdim=True)
        scores = totals / ((5 + length) / 6) ** settings.length_penalty
        scores = (scores - settings.coverage_penalty * overuse).view(sources, -1)
        width, tokens = tokens.shape[1], tokens.view(sources, -1)

        ends = tokens == vocabulary.end
        top_scores, top = scores.topk(scores.shape[1] if careful else beam)
        for source, place in ends.gather(1, top).nonzero().tolist():
            score = top_scores[source, place].item()
            if source in searching and score > best[source].score:
                parent = source * beam + top[source, place] // width
                best[source] = Hypothesis(score, written[parent, 1:].tolist(), True)
            if place == 0:
                searching.discard(source)
        if not searching:
            return best

        scores, kept = scores.masked_fill(ends, -inf).topk(beam)
        parents = (rows * beam + kept // width).flatten()
        logs = totals.view(sources, -1).gather(1, kept)
        written = torch.cat([written[parents], tokens.gather(1, kept).view(-1, 1)], 1)
        state, coverage = _select(state, parents), coverage[parents]
    for source in searching:
        is_settled = careful and best[source].ended
        if not is_settled and (score := scores[source, 0].item()) > best[source].score:
            best[source] = Hypothesis(score, written[source * beam, 1:].tolist(), False)
    return best


def _select(tensors: Tensors, rows: Tensor) -> Tensors:
    return {name: tensor.index_select(0, rows) for name, tensor in tensors.items()}


def _forbid(chances: Tensor, written: Tensor, vocabulary: Vocabulary, settings: Settings) -> None:
    chances[:, vocabulary.unwritable] = 0
    steps, size = written.shape[1], settings.blocked_ngram
    if steps <= settings.shortest:
        chances[:, vocabulary.end] = 0
    if 0 < size <= steps:
        grams = written.unfold(1, size, 1)
        repeats = (grams[..., :-1] == written[:, None, steps - size + 1 :]).all(-1)
        chances.scatter_(1, grams[..., -1].where(repeats, vocabulary.pad), 0)
