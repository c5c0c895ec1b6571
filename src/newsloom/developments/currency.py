"""What later reports made of a sentence: whether they overtook it, revised it or denied it."""

from collections.abc import Sequence

import numpy as np

from newsloom.arrays import Bools, Floats, Ints
from newsloom.developments.ranking import Developments
from newsloom.extracts.polarity import denies
from newsloom.extracts.superseded import Revisions
from newsloom.text.quantities import tolls

_FORECAST, _CLEAR = 0.5, 0.5
_OVERTAKEN_COSINE = 0.2
_FORECASTS, _OVERTAKEN = (0.02, 0.1), (0.55, 0.35)
"""A plain deed stays done, so the judge must be the surer that it was overtaken."""
_FULFILLED_COSINE = 0.3
_DENIED_COSINE = 0.25
_DENIAL = 0.3
_DENIAL_DAYS = 7


class Currency:
    def __init__(self, found: Developments, affair: Ints) -> None:
        self._found = found
        self.affair: Ints = affair[found.pool.position]
        """For each sentence of the pool."""
        self._revisions: dict[int, Revisions] = {}

    def is_stale(self, row: int, told: Sequence[int] = ()) -> bool:
        """Whether it gives a figure that has since changed, or foretells what is since known.

        Less is enough where the later news is among the rows `told`, since a reader sees both.
        """
        found = self._found
        if found.fulfilled[row] > _FULFILLED_COSINE:
            return True
        sentence, beside = int(found.sentences[row]), found.sentences[list(told)]
        if len(beside := beside[self.affair[beside] == self.affair[sentence]]):
            overtakes = found.sameness.overtakes(sentence, beside, days=found.coverage.day)
            if overtakes.max() > np.interp(found.forecast[row], _FORECASTS, _OVERTAKEN):
                return True
        if found.forecast[row] > _FORECAST:
            later = (found.published > found.published[row]) & (found.forecast <= _FORECAST)
            if (self._cosines(row)[later] >= _OVERTAKEN_COSINE).any():
                return True
        return self._revisions_of(row).has_old_figure(sentence)

    def latest_tolls(self, told: list[int], usable: Bools) -> list[int]:
        """The rows with the last value of a toll that changed, and that those told do not give."""
        found = self._found
        given = {toll for row in told for toll in tolls(found.texts[row]).items()}
        for kind, sentences in self._revisions_of(told[0]).latest.items():
            if (kind, tolls(found.pool.texts[sentences[0]])[kind]) not in given:
                fit = usable & (found.follows > _CLEAR) & np.isin(found.sentences, sentences)
                if rows := [row for row in np.flatnonzero(fit).tolist() if not self.is_stale(row)]:
                    return rows
        return []

    def denial_of(self, row: int) -> int | None:
        """The opening of a report that denies or corrects what this row says."""
        found = self._found
        lag = found.published - found.published[row]
        likely = (found.denial > _DENIAL) & (found.rank < 2) & (lag >= 0) & (lag <= _DENIAL_DAYS)
        likely &= (found.position != found.position[row]) | (found.rank < found.rank[row])
        likely &= found.clarity > 0
        if not likely.any() or denies(found.texts[row]):
            return None
        scores = self._cosines(row) * likely
        close = np.flatnonzero(scores >= _DENIED_COSINE)
        ranked: list[int] = close[np.argsort(-(scores * found.clarity)[close])].tolist()
        return next((other for other in ranked if denies(found.texts[other])), None)

    def _cosines(self, row: int) -> Floats:
        found = self._found
        return found.vectors.cosines(found.sentences[row])[found.sentences]

    def _revisions_of(self, row: int) -> Revisions:
        affair = int(self.affair[self._found.sentences[row]])
        if affair not in self._revisions:
            self._revisions[affair] = Revisions(self._found.pool, among=self.affair == affair)
        return self._revisions[affair]
