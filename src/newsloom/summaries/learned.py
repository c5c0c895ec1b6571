"""The default method."""

import numpy as np

from newsloom.summaries.facts import repeats
from newsloom.summaries.request import Pick, Request


def learned(request: Request) -> list[Pick]:
    pool, terms = request.pool, request.pool.terms
    worth = pool.weight / (2 + np.maximum(pool.rank, 0))
    values = np.bincount(terms.term, worth[terms.sentence], terms.width)
    scores = terms.total(values[terms.term]) / (terms.sizes + 8) * worth**0.5
    still_open, room, picks = request.eligible.copy(), request.room, []
    for index in np.argsort(-scores, kind="stable").tolist():
        if still_open[index] and request.costs[index] <= room and not pool.flaws(index):
            picks.append(Pick(index, "its words recur early in the reports"))
            room -= request.costs[index]
            still_open &= ~repeats(pool, index)
    return picks[:1] + sorted(picks[1:])
