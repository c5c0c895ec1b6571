"""What a set of articles is about, and which sentences keep to it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from newsloom.extracts.focus import matching_sentences
from newsloom.extracts.ngrams import Bools, Floats, starts_run
from newsloom.extracts.pool import Pool

_OPENING_RANKS = 5
_MOST_SUBJECT_TERMS = 4
_NEARLY_AS_WIDESPREAD = 0.7
# In fewer reports, any word that is asked for may be in half of them by chance.
_REPORTS_TO_JUDGE_A_QUERY = 20


@dataclass(frozen=True, slots=True)
class Subject:
    spread: Floats
    """For each term, the share of the reports that open with it."""
    named: Bools
    """For each sentence, whether it has a most widespread term, or matches a narrow query."""
    asked: Bools
    """For each sentence, whether it matches the query. With no query, all do."""
    is_narrow: bool
    """Whether the query picks out a part of the articles, and is not just what they are about."""
    devotion: Floats
    """For each sentence, the share of its report's sentences that name the subject."""
    relevance: Floats
    """For each sentence, how widespread its terms are, where 1 is usual for a lead."""


def find_subject(pool: Pool, query: Sequence[str]) -> Subject:
    terms, size, reports = pool.terms, len(pool.articles), len(np.unique(pool.voice))
    opening = pool.rank[terms.sentence] < _OPENING_RANKS
    uses = np.unique((terms.term * size + pool.voice[terms.sentence])[opening])
    spread = np.bincount(uses // size, minlength=terms.width) / reports
    telling = np.where(_says_little(pool), 0, spread)
    commonest = np.argsort(-telling, kind="stable")[:_MOST_SUBJECT_TERMS]
    widespread = commonest[telling[commonest] >= _NEARLY_AS_WIDESPREAD * telling.max()]
    named = terms.total(np.isin(terms.term, widespread)) > 0
    asked = matching_sentences(pool, query) if query else np.ones(len(pool), np.bool_)
    is_narrow = bool(query) and bool(
        reports < _REPORTS_TO_JUDGE_A_QUERY or 2 * asked.sum() < named.sum()
    )
    if is_narrow:
        named = asked
    devotion = np.bincount(pool.voice, named) / (np.bincount(pool.voice) + 1)
    # A term that only one report uses says nothing of the subject.
    relevance = _relevance(pool, np.maximum(telling - 1 / reports, 0))
    return Subject(spread, named, asked, is_narrow, devotion[pool.voice], relevance)


def _relevance(pool: Pool, worth: Floats) -> Floats:
    totals = pool.terms.total(worth[pool.terms.term]) / np.sqrt(pool.terms.sizes + 5)
    usual = float(np.median(totals[starts_run(pool.position)]))
    return totals / usual if usual else np.ones(len(pool))


def _says_little(pool: Pool) -> Bools:
    """Which terms are numbers or single Chinese characters."""
    tokens, first = pool.grams.tokens, pool.grams.word_first
    return np.pad(tokens.han[first] | is_number(pool), (0, pool.terms.width - len(first)))


def is_number(pool: Pool) -> Bools:
    """For each word, whether it starts with a digit."""
    tokens = pool.grams.tokens
    codes = tokens.codes[tokens.start[pool.grams.word_first]]
    return (codes >= ord("0")) & (codes <= ord("9"))
