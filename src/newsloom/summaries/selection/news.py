"""The summary whose length was left open: the main news, and the few details that are safe."""

import numpy as np

from newsloom.arrays import Bools, Floats
from newsloom.extracts.fitness import CLASSES, fit_share
from newsloom.summaries.request import Pick, Request
from newsloom.summaries.selection.draft import Draft
from newsloom.summaries.selection.leads import lead_chances
from newsloom.summaries.selection.standards import BRIEF
from newsloom.summaries.selection.tolls import add_latest_tolls

_OPENING_RANKS = 8
"""Deeper sentences are rarely news, and the judges have seen few of them."""
_CARE = 1.5
_LEADS_TRIED = 4
_LATEST_TOLL_SHARE = 0.3
_MOST_RISK = (0.12, 0.08, 0.05)
"""For the second sentence, the third and the fourth: the highest chance of a flaw."""
_MINOR_WORTH, _RISK_COST = 0.3, 4


def tell_the_news(request: Request, wanted: Bools) -> list[Pick]:
    """Empty if no sentence fits the budget."""
    draft = Draft(request, BRIEF)
    wanted = wanted & (request.pool.rank < _OPENING_RANKS)
    verdicts = draft.fitness.verdicts(draft.fitness.context(()))
    scores = lead_chances(request.pool, verdicts, wanted) * fit_share(verdicts) ** _CARE
    if (lead := _current_lead(draft, scores)) is None:
        return []
    draft.open_with(lead, "it says what happened")
    add_latest_tolls(draft, request.eligible * (scores + 1e-3))
    is_continued = draft.fitness.has_previous[lead + 1 : lead + 2]
    for most_risk in _MOST_RISK[len(draft.reasons) - 1 :]:
        key, minor, *_ = draft.verdicts()
        risk = 1 - (key + minor) * (1 - draft.repeats)
        # An opening such as "The ministry issued a statement" is mended by what comes next.
        risk[lead + 1 : lead + 2] -= verdicts[CLASSES.index("empty"), lead] * is_continued
        safe = draft.open & wanted & (risk <= most_risk)
        worth = np.maximum(key + _MINOR_WORTH * minor - _RISK_COST * risk, 1e-3)
        if (index := draft.best_current(worth * safe)) is None:
            break
        draft.add(index, "it adds a fact, and is clear where it stands")
    return draft.picks()


def _current_lead(draft: Draft, scores: Floats) -> int | None:
    """Each of the best loses its chance of being overtaken by another that is fit to lead."""
    rivals = np.flatnonzero(scores >= scores.max() / 2)
    top, scores, fit = scores.max(), scores * draft.open, draft.fitness.alone * draft.open
    for sentences in draft.revisions.latest.values():
        scores[sentences] += _LATEST_TOLL_SHARE * top * fit[sentences]
    best: tuple[float, int | None] = (0, None)
    for _ in range(_LEADS_TRIED):
        if (index := draft.best_current(scores)) is None or scores[index] <= best[0]:
            break
        current = scores[index] * (1 - draft.sameness.overtakes(index, rivals).max())
        best = (current, index) if current > best[0] else best
        scores[index] = 0
    return best[1]
