"""How alike sentences are: the cosine of their terms, with rare terms counting for more."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from newsloom.arrays import Bools, Floats, Ints
from newsloom.extracts.pool import Pool

_COMMON_TERMS = 96
_BLOCK_CELLS = 2_000_000
_PRIOR_SENTENCES = 15
"""Among a handful of sentences every term is common, so rarity counts these as well."""


class Pairs(NamedTuple):
    """Each pair's place among the sentences asked about, its other sentence, and their cosine."""

    row: Ints
    other: Ints
    cosine: Floats

    def where(self, kept: Bools) -> "Pairs":
        return Pairs(self.row[kept], self.other[kept], self.cosine[kept])


class Vectors:
    def __init__(self, pool: Pool) -> None:
        self.terms = terms = pool.meanings
        self._holders = np.bincount(terms.term, minlength=terms.width)
        self.rarity: Floats = np.log((len(pool) + _PRIOR_SENTENCES) / (self._holders + 1))
        norms = np.sqrt(terms.total(self.rarity[terms.term] ** 2))
        self.weight: Floats = (self.rarity[terms.term] / norms[terms.sentence]).astype(np.float32)
        """For each entry of `terms`. A sentence's weights have a length of 1."""
        self._by_term = terms.term.argsort(kind="stable")
        self._starts = self._holders.cumsum() - self._holders

    def entries(self, sentences: Ints) -> tuple[Ints, Ints]:
        """All the entries of these sentences, each after its sentence's place among them."""
        return spread(self.terms.bounds[sentences], self.terms.sizes[sentences])

    def cosines(self, sentence: int) -> Floats:
        """With every sentence."""
        return self._joined(*self.entries(np.array([sentence])), 1).ravel()

    def cosines_to_sum(self, sentences: Ints) -> Floats:
        """Every sentence's cosine with the sum of these."""
        _, entry = self.entries(sentences)
        total = np.bincount(self.terms.term[entry], self.weight[entry], self.terms.width)
        return self.terms.total((total / np.sqrt(total @ total))[self.terms.term] * self.weight)

    def shares_held_by(self, sentence: int) -> Floats:
        """For every sentence, how much of its weight is in terms that this one has too."""
        held = np.zeros(self.terms.width, np.bool_)
        held[self.terms.of(sentence)] = True
        return self.terms.total(held[self.terms.term] * self.weight**2)

    def close_pairs(self, sentences: Ints, least: float) -> Pairs:
        """Every pair of one of these sentences and any other whose cosine is at least `least`."""
        return Pairs(*map(np.concatenate, zip(*self._blocks(sentences, least), strict=True)))

    def _blocks(self, sentences: Ints, least: float) -> Iterator[Pairs]:
        # An affair's few commonest terms join nearly all pairs, which a dense product does faster.
        terms, height = self.terms, self.terms.height
        common = np.argsort(-self._holders, kind="stable")[:_COMMON_TERMS]
        column = np.full(terms.width, len(common))
        column[common] = np.arange(len(common))
        dense = np.zeros((height, len(common) + 1), np.float32)
        dense[terms.sentence, column[terms.term]] = self.weight
        dense[:, -1] = 0
        step = max(1, _BLOCK_CELLS // height)
        for first in range(0, len(sentences), step):
            block = sentences[first : first + step]
            row, entry = self.entries(block)
            rare = column[terms.term[entry]] == len(common)
            cosines = dense[block] @ dense.T
            cosines += self._joined(row[rare], entry[rare], len(block))
            row, other = np.divmod(np.flatnonzero(cosines >= least), height)
            yield Pairs(row + first, other, cosines[row, other])

    def _joined(self, row: Ints, entry: Ints, rows: int) -> Floats:
        term, height = self.terms.term[entry], self.terms.height
        own, place = spread(self._starts[term], self._holders[term])
        other = self._by_term[place]
        cells = (row * height)[own] + self.terms.sentence[other]
        products = self.weight[entry][own] * self.weight[other]
        return np.bincount(cells, products, rows * height).reshape(rows, height).astype(np.float32)


def spread(starts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """All the ranges, one after another: each place's range, and the place."""
    owner = np.repeat(np.arange(len(counts)), counts)
    return owner, np.arange(len(owner)) + (starts - counts.cumsum() + counts)[owner]
