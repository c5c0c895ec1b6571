"""Lead: every article's first sentence, then every second one, and so on."""

import numpy as np

from newsloom.summaries.baselines.filling import fill, turns
from newsloom.summaries.request import Pick, Request


def lead(request: Request) -> list[Pick]:
    eligible, turn = turns(request)
    rank = request.pool.rank
    order = eligible[np.lexsort((eligible, turn))].tolist()
    return fill(request, order, lambda index: f"sentence {max(rank[index], 0) + 1} of its article")
