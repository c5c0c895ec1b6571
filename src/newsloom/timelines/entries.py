"""Choose the sentences of each day's entry."""

from collections.abc import Iterator

import numpy as np

from newsloom.summaries.facts import repeats
from newsloom.summaries.flaws import DEPENDENT, Flaw
from newsloom.summaries.grams import Bools, Floats
from newsloom.summaries.overlap import Overlap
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
_RETOLD_SHARE = 0.6
_OPENER_RANKS = 2
_LEAST_RELEVANCE = 0.35
_LENGTH_SMOOTHING = 1.0


class EntryWriter:
    """Writes entries one at a time, so that none repeats what another has said."""

    def __init__(
        self, evidence: Evidence, subject: Subject, cells: Cells, chances: Floats, model: Model
    ) -> None:
        self._evidence, self._cells, self._chances = evidence, cells, chances
        pool, sentence = evidence.pool, evidence.sentence
        self._worth = _trust(evidence) * np.exp(
            weighted_sum(sentence_features(evidence, subject), model.sentences)
        )
        self._worth /= (
            pool.terms.sizes[sentence] + np.median(pool.terms.sizes) * _LENGTH_SMOOTHING + 1
        )
        self._said = np.zeros(len(pool), np.bool_)
        stated = evidence.basis == Basis.STATED
        told_by = evidence.days[evidence.day] + np.where(stated, 0, evidence.lag)
        self._known_by = np.full(len(pool), evidence.days[-1])
        np.minimum.at(self._known_by, sentence, told_by)

    def write(self, day: int, *, most: int, openers: Bools, least_share: float) -> list[int]:
        """Up to `most` sentences in reading order, or none if no opener can stand alone.

        The opener must be worth `least_share` of the day's best, which may have been said already.
        """
        pool, ties = self._evidence.pool, self._evidence.ties_of(day)
        sentences = self._evidence.sentence[ties]
        overlap = self._overlap(day, ties)
        scores = overlap.gains() * self._worth[ties] * openers[ties]
        if least_share and (best := next(self._readable(scores, ties, []), None)) is not None:
            scores[scores < least_share * scores[best]] = 0
        usable = ~self._said[sentences]
        chosen: list[int] = []
        while len(chosen) < most:
            readable = self._readable(scores * usable, ties, chosen)
            tie = next(
                (t for t in readable if chosen or not self._is_old_news(ties.start + t)), None
            )
            if tie is None:
                break
            sentence = int(sentences[tie])
            chosen.insert(self._place(sentence, chosen), sentence)
            self._said |= self._retellings(sentence)
            if len(chosen) < most:
                usable &= ~(repeats(pool, sentence) | self._said)[sentences]
                overlap.add(tie)
                scores = overlap.gains() * self._worth[ties]
        return chosen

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

    def _readable(self, scores: Floats, ties: slice, chosen: list[int]) -> Iterator[int]:
        evidence = self._evidence
        for tie in np.argsort(-scores, kind="stable")[:_MOST_TRIED].tolist():
            if scores[tie] <= 0:
                return
            sentence = int(evidence.sentence[ties][tie])
            flaws = evidence.pool.flaws(sentence)
            if self._continues(sentence, chosen):
                flaws &= ~(DEPENDENT | Flaw.PRESUMING)
            if flaws == Flaw.NONE:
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

    def _place(self, sentence: int, chosen: list[int]) -> int:
        return chosen.index(sentence - 1) + 1 if self._continues(sentence, chosen) else len(chosen)


def _trust(evidence: Evidence) -> Floats:
    """ROUGE cannot see that a sentence is mainly about another day, so this is not learned."""
    basis, sentence = evidence.basis, evidence.sentence
    trust: Floats = (
        np.array([_TRUST[kind] for kind in Basis])[basis]
        * np.where(evidence.lag < 0, _PLAN_TRUST, 1)
        * np.where((basis > Basis.ASIDE) & (evidence.rank > 0), _BELOW_LEAD_TRUST, 1)
        * np.where(evidence.pool.rank[sentence] < 0, _HEADLINE_TRUST, 1)
        / np.bincount(sentence)[sentence] ** 0.3
    )
    return trust


def opener_tiers(evidence: Evidence, subject: Subject) -> tuple[Bools, Bools]:
    """The ties that may open an entry: those that surely report the day, and the tolerable."""
    basis, sentence = evidence.basis, evidence.sentence
    leads = np.isin(basis, (Basis.LEAD, Basis.PUBLISHED)) & (evidence.rank < _OPENER_RANKS)
    sure = (leads | (basis == Basis.STATED) & (evidence.lag >= 0)) & subject.asked[sentence]
    tolerable = basis != Basis.FOLLOWING
    if subject.is_narrow:
        return sure, tolerable & subject.asked[sentence]
    return sure & (subject.relevance[sentence] >= _LEAST_RELEVANCE), tolerable
