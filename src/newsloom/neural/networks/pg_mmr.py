"""PG-MMR (Lebanoff et al. 2018): a pointer-generator that sees only the best few sentences.

Which those are is decided again, for each hypothesis, whenever it ends a sentence.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from math import hypot, log

import torch
from torch import Tensor, nn

from newsloom.neural.batching import Batch, padded
from newsloom.neural.networks.base import Tensors
from newsloom.neural.networks.pointer import PointerGenerator
from newsloom.neural.settings import Settings
from newsloom.neural.sources import Source
from newsloom.neural.vocabulary import STOPS, Vocabulary
from newsloom.text.tokens import terms

SOURCE_TOKENS = 5000
"""Muting lets it read far more than the network was trained on."""

_IMPORTANCE_SHARE = 0.6
_SENTENCES_SHOWN = 7
_COMMONEST_SHARE = 0.7
_LONGEST_SENTENCE = 60


class PgMmr(PointerGenerator):
    """Also learns each sentence's importance, from the features of the paper's regression."""

    def __init__(self, settings: Settings, vocabulary: Vocabulary) -> None:
        super().__init__(settings, vocabulary)
        width = settings.width
        self.regression = nn.Sequential(
            nn.Linear(2 * width + 4, width), nn.Tanh(), nn.Linear(width, 1)
        )

    def importance(self, batch: Batch) -> Tensor:
        tokens, lengths = batch.by_sentence(_LONGEST_SENTENCE)
        with torch.no_grad():
            alone = batch.spread(self.encoder(self.embed(tokens), lengths)[1])
        cluster = (alone.sum(1) / batch.sentence_mask.sum(1, keepdim=True))[:, None].expand_as(
            alone
        )
        rows = [source.sentences for source in batch.sources]
        facts = [
            padded([[log(2 + each.rank) for each in row] for row in rows], 0.0, self.device),
            padded([[each.depth for each in row] for row in rows], 0.0, self.device),
            batch.lengths / _LONGEST_SENTENCE,
            torch.cosine_similarity(alone, cluster, -1),
        ]
        scores: Tensor = self.regression(torch.cat([alone, cluster, torch.stack(facts, -1)], -1))
        return scores[..., 0]

    def batch_loss(self, batch: Batch, references: Sequence[list[int]]) -> Tensor:
        shared = [
            common_lengths([each.ids for each in source.sentences], reference)
            for source, reference in zip(batch.sources, references, strict=True)
        ]
        # ROUGE-L recall, as a share of the best sentence's: only the order in a cluster matters.
        recall = padded(shared, 0.0, self.device)
        errors = self.importance(batch) - recall / recall.amax(1, keepdim=True).clamp(min=1)
        return super().batch_loss(batch, references) + errors[batch.sentence_mask].square().mean()


def cosine_importance(batch: Batch) -> Tensor:
    """Each sentence's cosine with the mean of the cluster's TF-IDF vectors."""
    return padded([_cosines(source) for source in batch.sources], 0.0, batch.tokens.device)


class Muted:
    """A trained pointer-generator as a beam search sees it, with its attention muted by MMR."""

    def __init__(self, network: PointerGenerator, importance: Callable[[Batch], Tensor]) -> None:
        self._network, self._importance = network, importance
        self.vocabulary = network.vocabulary
        self._stops = {self.vocabulary.ids[stop] for stop in STOPS if stop in self.vocabulary.ids}

    def encode(self, batch: Batch) -> tuple[Tensors, Tensors]:
        memory, state = self._network.encode(batch)
        scores, real = self._importance(batch), batch.sentence_mask
        scores = scores - scores.masked_fill(~real, torch.inf).amin(1, keepdim=True)
        scores = scores * real
        memory["importance"] = scores / scores.amax(1, keepdim=True).clamp(min=1e-9)
        memory |= {"sentence": batch.sentence, "lengths": batch.lengths, "mask": batch.mask}
        state["written"] = batch.tokens[:, :0]
        state["visible"] = torch.stack([self._visible(memory, at, []) for at in range(len(real))])
        return memory, state

    def step(
        self, tokens: Tensor, memory: Tensors, state: Tensors
    ) -> tuple[Tensor, Tensor, Tensors]:
        written, visible = (
            torch.cat([state["written"], tokens[:, None]], 1),
            state["visible"].clone(),
        )
        for row, token in enumerate(tokens.tolist()):
            if token in self._stops:
                summary = [each for each in written[row].tolist() if each not in self._stops]
                visible[row] = self._visible(memory, row, summary)
        return self._network.step(tokens, memory, state | {"written": written, "visible": visible})

    def _visible(self, memory: Tensors, row: int, summary: Sequence[int]) -> Tensor:
        lengths, mask = memory["lengths"][row], memory["mask"][row]
        sentences = [
            each.tolist() for each in memory["tokens"][row][mask].split_with_sizes(lengths.tolist())
        ]
        redundancy = lengths.new_tensor(common_lengths(sentences, summary)) / lengths.clamp(min=1)
        mmr = _IMPORTANCE_SHARE * memory["importance"][row] - (1 - _IMPORTANCE_SHARE) * redundancy
        scores, best = mmr.topk(min(_SENTENCES_SHOWN, len(mmr)))
        shown = torch.isin(memory["sentence"][row], best[scores > 0]) & mask
        return shown if shown.any() else mask


def common_lengths(sentences: Sequence[Sequence[int]], other: Sequence[int]) -> list[int]:
    """Each sentence's longest common subsequence with `other`, by Hyyrö's bit vectors."""
    places: dict[int, int] = {}
    for place, token in enumerate(other):
        places[token] = places.get(token, 0) | 1 << place
    full = (1 << len(other)) - 1
    lengths = []
    for sentence in sentences:
        row = full
        for token in sentence:
            if matches := row & places.get(token, 0):
                row = ((row + matches) | (row - matches)) & full
        lengths.append(len(other) - row.bit_count())
    return lengths


def _cosines(source: Source) -> list[float]:
    stems = [terms(sentence.text) for sentence in source.sentences]
    counts = [
        Counter(tuple(each[at : at + n]) for n in (1, 2, 3) for at in range(len(each) - n + 1))
        for each in stems
    ]
    holders, total = Counter(gram for each in counts for gram in each), len(counts)
    rarity = {
        gram: 1 + log((1 + total) / (1 + held))
        for gram, held in holders.items()
        if held <= _COMMONEST_SHARE * total
    }
    vectors = [
        _unit({gram: n * rarity.get(gram, 0) for gram, n in each.items()}) for each in counts
    ]
    summed = dict.fromkeys(holders, 0.0)
    for vector in vectors:
        summed.update({gram: summed[gram] + weight for gram, weight in vector.items()})
    centre = _unit(summed)
    return [sum(weight * centre[gram] for gram, weight in each.items()) for each in vectors]


def _unit(vector: dict[tuple[str, ...], float]) -> dict[tuple[str, ...], float]:
    norm = hypot(*vector.values()) or 1
    return {gram: weight / norm for gram, weight in vector.items()}
