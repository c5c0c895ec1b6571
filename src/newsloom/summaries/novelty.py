"""Which sentences add something to the coverage that a reader has seen."""

from collections.abc import Sequence

import numpy as np

from newsloom.models import Article
from newsloom.summaries.candidates import find_candidates
from newsloom.summaries.facts import repeats
from newsloom.summaries.grams import Bools
from newsloom.summaries.pool import Pool


def new_sentences(pool: Pool, known: Sequence[Article]) -> Bools:
    seen = find_candidates(known, depth=1000)
    both = Pool(
        [*pool.articles, *known],
        [
            *pool.candidates,
            *(
                candidate._replace(position=candidate.position + len(pool.articles))
                for candidate in seen
            ),
        ],
    )
    return np.array(
        [
            not (
                repeats(both, index)[len(pool) :].any()
                or any(echo.position >= len(pool.articles) for echo in both.echoes.get(index, ()))
            )
            and pool.rank[index] < 5
            for index in range(len(pool))
        ],
        np.bool_,
    )
