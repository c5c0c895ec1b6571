"""What a set of articles is about, and which sentences keep to it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from newsloom.summaries.focus import matching_sentences
from newsloom.summaries.grams import Bools, Floats
from newsloom.summaries.pool import Pool

_OPENING_RANKS = 5
_MOST_SUBJECT_TERMS = 4
_NEARLY_AS_WIDESPREAD = 0.7


@dataclass(frozen=True, slots=True)
class Subject:
    spread: Floats
    """For each term, the share of the reports that open with it."""
    named: Bools
    """For each sentence, whether it matches the query or, with none, a most widespread term."""
    devotion: Floats
    """For each sentence, the share of its report's sentences that name the subject."""


def find_subject(pool: Pool, query: Sequence[str]) -> Subject:
    terms, size = pool.terms, len(pool.articles)
    opening = pool.rank[terms.sentence] < _OPENING_RANKS
    uses = np.unique((terms.term * size + pool.voice[terms.sentence])[opening])
    spread = np.bincount(uses // size, minlength=terms.width) / len(np.unique(pool.voice))
    if query:
        named = matching_sentences(pool, query)
    else:
        telling = np.where(_is_lone_character(pool), 0, spread)
        commonest = np.argsort(-telling, kind="stable")[:_MOST_SUBJECT_TERMS]
        widespread = commonest[telling[commonest] >= _NEARLY_AS_WIDESPREAD * telling.max()]
        named = terms.total(np.isin(terms.term, widespread)) > 0
    devotion = np.bincount(pool.voice, named) / (np.bincount(pool.voice) + 1)
    return Subject(spread, named, devotion[pool.voice])


def _is_lone_character(pool: Pool) -> Bools:
    han = pool.grams.tokens.han[pool.grams.word_first]
    return np.pad(han, (0, pool.terms.width - len(han)))
