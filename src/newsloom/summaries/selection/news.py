"""The summary whose length was left open: the main news, and the few details that are safe."""

import numpy as np

from newsloom.arrays import Bools, Floats
from newsloom.extracts.completion import Completion
from newsloom.extracts.fitness import CLASSES
from newsloom.summaries.request import Pick, Request
from newsloom.summaries.selection.draft import Draft
from newsloom.summaries.selection.leads import lead_worth
from newsloom.summaries.selection.standards import BRIEF
from newsloom.summaries.selection.tolls import add_latest_tolls

_OPENING_RANKS = 8
"""Deeper sentences are rarely news, and the judges have seen few of them."""
_HEADLINE_WORTH = 0.7
"""A bare headline is a poor summary, and opens only where every sentence would be a worse one."""
_LEADS_TRIED = 4
_LATEST_TOLL_SHARE = 0.3
_MOST_RISK = (0.08, 0.045)
"""For the second sentence and the third: the highest chance of a flaw."""
_MINOR_WORTH, _RISK_COST = 0.3, 4


def tell_the_news(request: Request, wanted: Bools) -> list[Pick]:
    """Empty if no sentence fits the budget."""
    draft, pool = Draft(request, BRIEF), request.pool
    wanted = wanted & (pool.rank < _OPENING_RANKS)
    headlines = ~pool.body & np.isin(pool.position, pool.position[wanted])
    verdicts = draft.fitness.verdicts(draft.fitness.context(()))
    scores = lead_worth(pool, verdicts, wanted | headlines)
    scores[headlines] *= _HEADLINE_WORTH
    if (lead := _current_lead(draft, scores)) is None:
        return []
    draft.open_with(lead, "it says what happened")
    later = Completion(draft.fitness, draft.sameness, pool).of(lead)
    if later and draft.costs[later] <= draft.room and not draft.revisions.is_outdated(later):
        draft.add(later, "it finishes the news of the sentence before")
    add_latest_tolls(draft, request.eligible * (scores + 1e-3))
    if headlines[lead]:
        return draft.picks()
    # A detail from another report needs mending twice as often as one from the lead's own.
    wanted &= pool.position == pool.position[lead]
    is_continued = draft.fitness.has_previous[lead + 1 : lead + 2]
    for most_risk in _MOST_RISK[len(draft.reasons) - 1 :]:
        key, minor, *_ = draft.verdicts()
        risk = 1 - (key + minor) * (1 - draft.repeats)
        # An opening such as "The ministry issued a statement" is mended by what comes next.
        risk[lead + 1 : lead + 2] -= verdicts[CLASSES.index("empty"), lead] * is_continued
        safe = draft.open & wanted & (risk <= most_risk)
        safe[[index for index in safe.nonzero()[0] if pool.is_misprinted(index)]] = False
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
        scores[sentences] += _LATEST_TOLL_SHARE * top * (fit * draft.pool.body)[sentences]
    best: tuple[float, int | None] = (0, None)
    for _ in range(_LEADS_TRIED):
        if (index := draft.best_current(scores)) is None or scores[index] <= best[0]:
            break
        current = scores[index] * (1 - draft.sameness.overtakes(index, rivals).max())
        best = (current, index) if current > best[0] else best
        scores[index] = 0
    return best[1]
