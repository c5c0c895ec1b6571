"""Which sentences tell a reader only what earlier articles told already."""

import numpy as np

from newsloom.developments.dating import Basis
from newsloom.developments.model import logistic
from newsloom.developments.ranking import Developments
from newsloom.extracts.polarity import senses_clash
from newsloom.text.quantities import figures

_SAME_WORDS = 0.42
_SAME_HAPPENING = 0.27
"""Enough where the sentence dates its news to a day that the earlier article had seen."""
_COPY = 0.9
_CLOSEST = 6
_FORECAST_MARGIN = 0.25


def is_old_news(found: Developments, row: int) -> bool:
    """A new figure, the opposite sense, a later day, or a forecast come true all make it new."""
    coverage, pairs = found.coverage, found.contenders.earlier
    own = slice(*pairs.row.searchsorted((row, row + 1)))
    other, cosine = pairs.other[own], pairs.cosine[own]
    is_dated = found.basis[row] in (Basis.STATED, Basis.LEAD)
    seen_by_then = (coverage.published[other] >= found.day[row]) & is_dated
    least = np.where(seen_by_then, _SAME_HAPPENING, _COPY if is_dated else _SAME_WORDS)
    close = np.flatnonzero(cosine >= least)
    closest = other[close[np.argsort(-cosine[close], kind="stable")[:_CLOSEST]]]
    text, earlier = found.texts[row], [found.pool.texts[each] for each in closest.tolist()]
    if not earlier or text in earlier:
        return bool(earlier)
    forecast = logistic(found.model.wording.score(earlier)["forecast"])
    told = [
        each
        for each, chance in zip(earlier, forecast, strict=True)
        if chance < found.forecast[row] + _FORECAST_MARGIN and not senses_clash(text, each)
    ]
    return bool(told) and not _changes_a_figure(text, told)


def _changes_a_figure(text: str, earlier: list[str]) -> bool:
    """A figure for something that the earlier ones did not count is only a detail."""
    given = [figure for each in earlier for figure in figures(each)]
    measures, values = {measure for measure, _ in given}, {value for _, value in given}
    return any(measure in measures and value not in values for measure, value in figures(text))
