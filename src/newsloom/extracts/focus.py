"""Which sentences match a query."""

from collections.abc import Sequence

import numpy as np

from newsloom.arrays import Bools
from newsloom.extracts.pool import Pool
from newsloom.models import Article
from newsloom.text.search.sentences import focus_on


def matching_sentences(pool: Pool, queries: Sequence[str]) -> Bools:
    """The sentences that match any one query, or else hold the most of what it asks for."""
    shares = np.fromiter(map(focus_on(tuple(queries)).share, pool.texts), float, len(pool))
    best: Bools = (shares > 0) & (shares == shares.max(initial=0))
    return best


def may_match(article: Article, queries: Sequence[str]) -> bool:
    """A quick, generous test of whether the article's text holds a word of any query."""
    return focus_on(tuple(queries)).may_match(article.text)
