"""Choose the articles already linked that a batch of new ones must be compared with."""

import numpy as np

from newsloom.grouping.retrieval.neighbours import Neighbours
from newsloom.grouping.vectors.sparse import Floats, Ints

_CLOSEST = 5
"""Only this many of a new article's neighbours bring their groups along."""
_LARGEST_WHOLE_EVENT = 200
_SAMPLE = 32
"""A larger storyline is represented by about this many articles, spread evenly through it."""


def choose_context(new: Ints, neighbours: Neighbours, members: Ints) -> tuple[Ints, Floats]:
    """The batch's articles, ascending, and how many each stands for.

    `members` has a row of storyline, event and article for everything in the storylines of the
    new articles' neighbours. The events of the closest neighbours come whole, unless huge.
    """
    storyline, event, article = members[np.lexsort(members.T[::-1])].T
    scores = neighbours.scores * np.isin(neighbours.articles, np.append(article, new))
    closest = (scores > 0) & (scores >= np.sort(scores, axis=1)[:, [-_CLOSEST]])
    met = np.isin(article, neighbours.articles[closest])
    _, of_event, event_sizes = np.unique(event, return_inverse=True, return_counts=True)
    whole = met | (np.isin(event, event[met]) & (event_sizes[of_event] <= _LARGEST_WHOLE_EVENT))
    rest = np.flatnonzero(np.isin(storyline, storyline[whole]) & ~whole)
    _, starts, which, sizes = np.unique(
        storyline[rest], return_index=True, return_inverse=True, return_counts=True
    )
    stride = -(-sizes // _SAMPLE)[which]
    sampled = (np.arange(len(rest)) - starts[which]) % stride == 0
    articles = np.concatenate((new, article[whole], article[rest[sampled]]))
    stands_for = np.append(np.ones(len(new) + whole.sum()), stride[sampled]).astype(np.float32)
    order = np.argsort(articles)
    return articles[order], stands_for[order]
