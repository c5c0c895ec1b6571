"""Which articles belong in a summary: those in the main language and on the common subject."""

import numpy as np

from newsloom.arrays import Bools, number_distinct
from newsloom.extracts.pool import Pool

_LEAST_REPORTS = 3
_LEAST_SHARE = 0.35
_CLEAR_COSINE = 0.06


def in_main_language(pool: Pool, among: Bools) -> Bools:
    """One fact in two languages cannot be told for a repeat, so a summary keeps to one."""
    tokens = pool.grams.tokens
    if not tokens.han.any():
        return among
    article = pool.position[tokens.sentence]
    size = len(pool.articles)
    is_chinese = 2 * np.bincount(article, tokens.han, size) > np.bincount(article, minlength=size)
    voices = is_chinese[sorted(set(pool.voice[among].tolist()))]
    main = voices.mean() > 0.5 or (voices.mean() == 0.5 and voices[0])
    kept: Bools = among & (is_chinese[pool.position] == main)
    return kept if kept.any() else among


def on_subject(pool: Pool, among: Bools) -> Bools:
    """Without the articles that share far less with the others than is usual: failed scrapes."""
    voices = list(set(pool.voice[among].tolist()))
    if len(voices) < _LEAST_REPORTS:
        return among
    terms, size = pool.terms, len(pool.articles)
    voice = pool.voice[terms.sentence]
    mention, first = number_distinct(terms.term * size + voice)
    term, voice = terms.term[first], voice[first]
    # Any two Chinese texts share many single characters.
    counts = term >= len(pool.grams.word_first) if pool.chinese else True
    weights = np.log1p(np.bincount(mention)) * counts
    weights /= np.sqrt(np.bincount(voice, weights**2) + 1e-9)[voice]
    likeness = np.bincount(voice, weights * (np.bincount(term, weights)[term] - weights), size)
    usual = np.sort(likeness[voices])[len(voices) // 2]
    least = min(_LEAST_SHARE * usual, _CLEAR_COSINE * (len(voices) - 1))
    kept: Bools = among & (likeness >= least)[pool.voice]
    return kept
