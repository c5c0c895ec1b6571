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
# ROUGE cannot see that a sentence is mainly about another day, so these shares are not learned.
_TRUST = {
    Basis.STATED: 1.0,
    Basis.ASIDE: 0.6,
    Basis.LEAD: 1.0,
    Basis.PUBLISHED: 0.9,
    Basis.FOLLOWING: 0.8,
}
_PLAN_TRUST = 0.6
_HEADLINE_TRUST = 0.8
_LENGTH_SMOOTHING = 1.5


class EntryWriter:
    """Writes entries one at a time, so that none repeats what another has said."""

    def __init__(
        self, evidence: Evidence, subject: Subject, cells: Cells, chances: Floats, model: Model
    ) -> None:
        self._evidence, self._cells, self._chances = evidence, cells, chances
        pool, sentence = evidence.pool, evidence.sentence
        self._worth = (
            np.exp(weighted_sum(sentence_features(evidence, subject), model.sentences))
            * np.array([_TRUST[basis] for basis in Basis])[evidence.basis]
            * np.where(evidence.lag < 0, _PLAN_TRUST, 1)
            * np.where(pool.rank[sentence] < 0, _HEADLINE_TRUST, 1)
            / (pool.terms.sizes[sentence] + _LENGTH_SMOOTHING * np.median(pool.terms.sizes) + 1)
        )
        self._said = np.zeros(len(pool), np.bool_)

    def write(self, day: int, *, most: int, openers: Bools) -> list[int]:
        """Up to `most` sentences in reading order, or none if no opener can stand alone."""
        ties = self._evidence.ties_of(day)
        sentences = self._evidence.sentence[ties]
        overlap = self._overlap(day, ties)
        chosen: list[int] = []
        while len(chosen) < most:
            scores = overlap.gains() * self._worth[ties] * ~self._said[sentences]
            if not chosen:
                scores *= openers[ties]
            best = next(self._readable(scores, ties, chosen), None)
            if best is None:
                break
            overlap.add(best)
            sentence = int(sentences[best])
            chosen.insert(self._place(sentence, chosen), sentence)
            self._said |= repeats(self._evidence.pool, sentence)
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
                flaws &= ~DEPENDENT
            if flaws == Flaw.NONE:
                yield tie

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
