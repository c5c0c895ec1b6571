"""First-k: the first `first_k` sentences of every article."""

import numpy as np

from newsloom.summaries.baselines.filling import fill, turns
from newsloom.summaries.clauses.truncation import shorten
from newsloom.summaries.request import Pick, Request


def first(request: Request) -> list[Pick]:
    eligible, turn = turns(request)
    order = eligible[np.lexsort((eligible, turn))][: np.count_nonzero(turn < request.first_k)]
    picks = fill(request, order.tolist(), lambda _: f"among an article's first {request.first_k}")
    return picks or shorten(request, int(order[0]))
