"""The sentence that opens a summary: the one that best says what happened."""

import numpy as np

from newsloom.arrays import Bools, Floats
from newsloom.extracts.pool import Pool
from newsloom.summaries.model.network import Prediction
from newsloom.summaries.request import Request
from newsloom.summaries.selection.draft import Draft
from newsloom.summaries.selection.greedy import PAIR_WEIGHT

_OPENING_TOKENS = 28
_RANK_DECAY = 0.18
_CARE = 1
_LATEST_FIGURE_WORTH = 1.3
_LEAST_SHARE = 0.3
"""Of the best score: below it, a headline opens rather than a poor sentence that fits."""


def opening_scores(draft: Draft, prediction: Prediction) -> Floats:
    """How well each sentence would match a summary's opening, and be understood there."""
    pool = draft.pool
    grams, sentence = pool.grams, pool.grams.tokens.sentence
    words = pool.terms.term < len(grams.word_first)
    matches = np.bincount(
        pool.terms.sentence[words], prediction.opening_words[pool.terms.term[words]], len(pool)
    ) + PAIR_WEIGHT * np.bincount(
        sentence[grams.pair_token], prediction.opening_pairs[grams.pair], len(pool)
    )
    scores: Floats = (matches + 1e-6) / (grams.lengths + _OPENING_TOKENS) * place_worth(pool)
    for sentences in draft.revisions.latest.values():
        scores[sentences] *= _LATEST_FIGURE_WORTH
    return scores


def place_worth(pool: Pool) -> Floats:
    """The share of its score that a sentence keeps for standing where it does."""
    worth: Floats = 1 / (1 + _RANK_DECAY * np.log2(np.maximum(pool.rank, 0) + 1) ** 1.5)
    return worth


def choose_opening(draft: Draft, request: Request, scores: Floats, wanted: Bools) -> int:
    """The best opening that fits, else a headline that does, else the best one, to be cut."""
    scores = scores * draft.fitness.alone ** (1 + _CARE * draft.standard.caution)
    best = draft.best_current(scores * wanted)
    best = int((scores * wanted).argmax()) if best is None else best
    headlines = (draft.pool.rank < 0) & (True if request.focus is None else request.focus)
    for among in (wanted & (scores >= _LEAST_SHARE * scores[best]), headlines):
        if (index := draft.best_current(scores * among * draft.open)) is not None:
            return index
    return best
