"""The sentences that might tell a development, with all that the coverage shows of each."""

from dataclasses import dataclass

import numpy as np

from newsloom.arrays import Bools, Ints, starts_run
from newsloom.developments.coverage import Coverage
from newsloom.developments.dating import Basis
from newsloom.developments.features import Features, measure
from newsloom.developments.features.retelling import LEAST_COSINE
from newsloom.developments.similarity import Pairs, Vectors
from newsloom.extracts.superseded import names_the_toll

_OPENING_RANKS = 4
"""Nearly every key development is told in the first sentences of some article."""
_MOST = 2400
_ALIKE_COSINE = 0.22


@dataclass(frozen=True, slots=True)
class Contenders:
    """Arrays have an entry, called a row, for each of `sentences`."""

    coverage: Coverage
    vectors: Vectors
    sentences: Ints
    features: Features
    alike: Pairs
    """Pairs of rows, from different reports, that are much alike."""
    earlier: Pairs
    """Pairs of a row and a sentence that the reader has seen."""

    @property
    def texts(self) -> list[str]:
        return [self.coverage.pool.texts[sentence] for sentence in self.sentences.tolist()]


def find_contenders(coverage: Coverage, asked: Bools | None = None) -> Contenders | None:
    """Openings and sentences that say when something happened, and any that were `asked` for."""
    pool = coverage.pool
    likely = (pool.rank < _OPENING_RANKS) | (coverage.basis == Basis.STATED)
    likely |= np.array([names_the_toll(text) for text in pool.texts])
    if asked is not None:
        likely |= asked
    sentences = np.flatnonzero(likely & pool.body & ~coverage.known & (pool.terms.sizes > 0))
    if not len(sentences):
        return None
    if len(sentences) > _MOST:
        sentences = _shortlist(coverage, sentences, asked)
    vectors = Vectors(pool)
    pairs = vectors.close_pairs(sentences, LEAST_COSINE)
    features = measure(coverage, vectors, sentences, pairs)
    pairs = pairs.where(pairs.cosine >= _ALIKE_COSINE)
    row_of = np.full(len(pool), -1)
    row_of[sentences] = np.arange(len(sentences))
    independent = pool.voice[pairs.other] != pool.voice[sentences][pairs.row]
    alike = pairs._replace(other=row_of[pairs.other]).where(
        independent & (row_of[pairs.other] >= 0)
    )
    earlier = pairs.where(coverage.known[pairs.other])
    return Contenders(coverage, vectors, sentences, features, alike, earlier)


def _shortlist(coverage: Coverage, sentences: Ints, asked: Bools | None) -> Ints:
    """Each day keeps its best placed sentences, and a busy day keeps more of them."""
    day, rank = coverage.day[sentences], np.maximum(coverage.pool.rank[sentences], 0)
    place = np.minimum(rank, _OPENING_RANKS) - (coverage.basis[sentences] == Basis.STATED) / 2
    if asked is not None:
        place = place - 2 * _OPENING_RANKS * asked[sentences]
    order = np.lexsort((place, day))
    firsts = np.flatnonzero(starts_run(day[order]))
    sizes = np.diff(firsts, append=len(order))
    turn = (np.arange(len(order)) - firsts.repeat(sizes) + 1) / sizes.repeat(sizes) ** 0.7
    return np.sort(sentences[order[turn.argsort(kind="stable")[:_MOST]]])
