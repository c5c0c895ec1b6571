"""Choose the sentences of each day's entry."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from newsloom.extracts.flaws import JUNK, Flaw
from newsloom.extracts.ngrams import Bools, Floats, Ints
from newsloom.extracts.overlap import Overlap
from newsloom.extracts.redundancy import repeats
from newsloom.timelines.dating import Basis
from newsloom.timelines.entry_features import Cells, sentence_features
from newsloom.timelines.evidence import Evidence
from newsloom.timelines.model import Model, weighted_sum
from newsloom.timelines.subject import Subject

_MOST_TRIED = 40
_TRUST = {
    Basis.STATED: 1.0,
    Basis.ASIDE: 0.6,
    Basis.LEAD: 1.0,
    Basis.PUBLISHED: 0.95,
    Basis.FOLLOWING: 0.9,
}
_PLAN_TRUST = 0.6
_HEADLINE_TRUST = 0.9
_BELOW_LEAD_TRUST = 0.85
# A sentence that tells of several days is a poor entry for any one of them.
_SHARED_SENTENCE_POWER = 0.3
_RETOLD_SHARE = 0.6


class Standard(NamedTuple):
    """What an entry's first sentence must live up to."""

    openers: Bools
    """Which ties may open an entry."""
    least_share: float = 0
    """Of the worth of the day's best opener. If that was said already, the rest is detail."""
    overlooked: Flaw = Flaw.NONE


class EntryWriter:
    """Writes entries one at a time, so that none repeats what another has said."""

    def __init__(
        self, evidence: Evidence, subject: Subject, cells: Cells, chances: Floats, model: Model
    ) -> None:
        self._evidence, self._cells, self._chances = evidence, cells, chances
        pool, sentence = evidence.pool, evidence.sentence
        learned = np.exp(weighted_sum(sentence_features(evidence, subject), model.sentences))
        # Dividing by the sentence's length plus a usual one turns expected hits into an F1.
        lengths = pool.terms.sizes[sentence] + np.median(pool.terms.sizes) + 1
        self._worth = _trust(evidence) * learned / lengths
        self._said = np.zeros(len(pool), np.bool_)
        stated = evidence.basis == Basis.STATED
        told_by = np.where(stated, evidence.days[evidence.day], evidence.published)
        self._known_by = np.full(len(pool), evidence.days[-1])
        np.minimum.at(self._known_by, sentence, told_by)

    def write(self, day: int, standard: Standard, *, most: int) -> list[int]:
        """Up to `most` sentences in reading order, or none if no opener meets the standard."""
        pool, ties = self._evidence.pool, self._evidence.ties_of(day)
        sentences, overlap = self._evidence.sentence[ties], self._overlap(day, ties)
        tie = self._opener(overlap.gains() * self._worth[ties], ties, standard)
        usable = np.ones(len(sentences), np.bool_)
        chosen: list[int] = []
        while tie is not None:
            sentence = int(sentences[tie])
            follows = self._continues(sentence, chosen)
            chosen.insert(chosen.index(sentence - 1) + 1 if follows else len(chosen), sentence)
            self._said |= self._retellings(sentence)
            if len(chosen) == most:
                break
            usable &= ~(repeats(pool, sentence) | self._said)[sentences]
            overlap.add(tie)
            scores = overlap.gains() * self._worth[ties] * usable
            tie = next(self._readable(scores, sentences, chosen, standard), None)
        return chosen

    def _opener(self, scores: Floats, ties: slice, standard: Standard) -> int | None:
        sentences, scores = self._evidence.sentence[ties], scores * standard.openers[ties]
        if standard.least_share:
            best = next(self._readable(scores, sentences, [], standard), scores.argmax())
            scores[scores < standard.least_share * scores[best]] = 0
        readable = self._readable(scores * ~self._said[sentences], sentences, [], standard)
        return next((tie for tie in readable if not self._is_old_news(ties.start + tie)), None)

    def _overlap(self, day: int, ties: slice) -> Overlap:
        cells = self._cells
        uses = slice(*cells.use_tie.searchsorted((ties.start, ties.stop)))
        first, end = cells.day.searchsorted((day, day + 1))
        chances = np.outer(self._chances[first:end], (1, 0.1))
        return Overlap(
            cells.use_cell[uses] - first,
            cells.use_tie[uses] - ties.start,
            chances,
            ties.stop - ties.start,
        )

    def _readable(
        self, scores: Floats, sentences: Ints, chosen: list[int], standard: Standard
    ) -> Iterator[int]:
        """The places of the sentences that could come after those chosen, best first."""
        best: list[int] = np.argsort(-scores, kind="stable")[:_MOST_TRIED].tolist()
        for tie in best[: np.count_nonzero(scores)]:
            sentence = int(sentences[tie])
            flaws = self._evidence.pool.flaws(sentence) & ~standard.overlooked
            if self._continues(sentence, chosen):
                flaws &= JUNK
            if not flaws:
                yield tie

    def _retellings(self, sentence: int) -> Bools:
        """Narrower than a repeat within a summary, since one day's news is often like another's."""
        terms = self._evidence.pool.terms
        needed = _RETOLD_SHARE * (terms.sizes + np.minimum(terms.sizes, terms.sizes[sentence])) / 2
        retold: Bools = terms.shared(sentence) >= np.maximum(needed, 1)
        return retold

    def _is_old_news(self, tie: int) -> bool:
        """Whether a sentence that names no day retells what was known before its day."""
        evidence = self._evidence
        if evidence.basis[tie] <= Basis.ASIDE:
            return False
        known_by = self._known_by[self._retellings(evidence.sentence[tie])]
        return bool((known_by < evidence.days[evidence.day[tie]]).any())

    def _continues(self, sentence: int, chosen: list[int]) -> bool:
        """Whether the sentence comes straight after a chosen one in its article."""
        pool = self._evidence.pool
        return (
            sentence - 1 in chosen
            and pool.position[sentence - 1] == pool.position[sentence]
            and 0 <= pool.rank[sentence - 1] == pool.rank[sentence] - 1
        )


def _trust(evidence: Evidence) -> Floats:
    """ROUGE cannot see that a sentence is mainly about another day, so this is not learned."""
    basis, sentence = evidence.basis, evidence.sentence
    trust: Floats = (
        np.array([_TRUST[kind] for kind in Basis])[basis]
        * np.where(evidence.lag < 0, _PLAN_TRUST, 1)
        * np.where((basis > Basis.ASIDE) & (evidence.rank > 0), _BELOW_LEAD_TRUST, 1)
        * np.where(evidence.pool.rank[sentence] < 0, _HEADLINE_TRUST, 1)
        / np.bincount(sentence)[sentence] ** _SHARED_SENTENCE_POWER
    )
    return trust
