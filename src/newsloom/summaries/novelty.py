"""Which sentences add something to the coverage that a reader has seen."""

from collections.abc import Sequence

import numpy as np

from newsloom.models import Article
from newsloom.summaries.candidates import find_candidates, reading_depth
from newsloom.summaries.figures import figures
from newsloom.summaries.grams import Bools, Ints, index_grams
from newsloom.summaries.pool import Pool
from newsloom.summaries.senses import senses_clash
from newsloom.summaries.terms import Terms, index_terms

_SAID_IN_ONE = 0.5
_SAID_IN_TWO = 0.7
_UNSEEN_SHARE = 0.3
_CLOSEST = 8


def new_sentences(pool: Pool, known: Sequence[Article]) -> Bools:
    """A sentence is old if known ones hold most of its terms, its figures and its sense."""
    seen = dict.fromkeys(item.text for item in find_candidates(known, depth=reading_depth(known)))
    coverage = _Coverage(list(seen), pool.texts)
    new = np.array(
        [text not in seen and coverage.is_new(index) for index, text in enumerate(pool.texts)]
    )
    # A new headline on an old text is no news.
    has_news = np.bincount(pool.voice, new & pool.body) > 0
    found: Bools = new & has_news[pool.voice]
    return found


class _Coverage:
    """The known sentences, indexed by term."""

    def __init__(self, known: list[str], fresh: list[str]) -> None:
        self._known, self._fresh = known, fresh
        self._terms: Terms = index_terms(index_grams([*known, *fresh]), synonyms=True)
        entries = self._terms.bounds[len(known)]
        order = np.argsort(self._terms.term[:entries], kind="stable")
        self._holders = self._terms.sentence[order]
        self._starts = self._terms.term[order].searchsorted(np.arange(self._terms.width + 1))

    def is_new(self, index: int) -> bool:
        terms = self._terms.of(len(self._known) + index)
        starts, counts = self._starts[terms], self._starts[terms + 1] - self._starts[terms]
        if np.count_nonzero(counts == 0) > max(1, _UNSEEN_SHARE * len(terms)) or not counts.any():
            return len(terms) > 0
        holders = self._holders[_ranges(starts, counts)]
        shared = np.bincount(holders)
        closest = int(shared.argmax())
        if shared[closest] < _SAID_IN_ONE * len(terms):
            is_rest = ~np.isin(terms, self._terms.of(closest), assume_unique=True)
            rest = np.bincount(holders[is_rest.repeat(counts)], minlength=1).max()
            if shared[closest] + rest < _SAID_IN_TWO * len(terms):
                return True
        close = np.flatnonzero(shared >= 0.6 * shared[closest])
        close = close[np.argsort(-shared[close], kind="stable")[:_CLOSEST]]
        return _differs(self._fresh[index], [self._known[other] for other in close])


def _differs(text: str, close: list[str]) -> bool:
    if all(senses_clash(text, other) for other in close):
        return True
    values = {value for _, value in figures(text)}
    for other in close:
        if values:
            values -= {value for _, value in figures(other)}
    return bool(values)


def _ranges(starts: Ints, counts: Ints) -> Ints:
    """All the ranges, one after another."""
    places: Ints = np.arange(counts.sum()) + (starts - counts.cumsum() + counts).repeat(counts)
    return places
