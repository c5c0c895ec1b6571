"""The sentence that opens a summary: the one that best says what happened."""

import numpy as np

from newsloom.extracts.flaws import Flaw
from newsloom.extracts.ngrams import Bools, Floats
from newsloom.extracts.pool import Pool
from newsloom.summaries.model.network import Prediction
from newsloom.summaries.request import Request
from newsloom.summaries.selection.draft import Draft
from newsloom.summaries.selection.greedy import PAIR_WEIGHT

_OPENING_TOKENS = 28
_RANK_DECAY = 0.18
_VAGUE_WORTH = 0.8
_GOOD_SHARE, _POOR_SHARE = 0.35, 0.15
"""Shares of the best score, whether or not that sentence fits and stands alone."""
_RIVAL_SHARE, _RIVAL_RANKS = 0.7, 6
"""An early sentence that would have opened nearly as well is its article's true lead."""


def opening_scores(pool: Pool, prediction: Prediction) -> Floats:
    """How well each sentence would match a summary's opening, favouring the articles' own."""
    grams, sentence = pool.grams, pool.grams.tokens.sentence
    words = pool.terms.term < len(grams.word_first)
    matches = np.bincount(
        pool.terms.sentence[words], prediction.opening_words[pool.terms.term[words]], len(pool)
    ) + PAIR_WEIGHT * np.bincount(
        sentence[grams.pair_token], prediction.opening_pairs[grams.pair], len(pool)
    )
    scores: Floats = matches / (grams.lengths + _OPENING_TOKENS) * place_worth(pool)
    # Past the lead, "The centrists want" is likely to lean on what came before.
    vague = [text.startswith("The ") and text[4:5].islower() for text in pool.texts]
    scores[np.array(vague) & (pool.rank > 0)] *= _VAGUE_WORTH
    return scores


def place_worth(pool: Pool) -> Floats:
    """The share of its score that a sentence keeps for standing where it does."""
    worth: Floats = 1 / (1 + _RANK_DECAY * np.log2(np.maximum(pool.rank, 0) + 1) ** 1.5)
    return worth


def best_alone(draft: Draft, scores: Floats) -> int | None:
    """The highest-scoring sentence that could open the summary. Zero scores do not count."""
    scores = scores * draft.open
    while scores[index := int(scores.argmax())] > 0:
        if draft.stands_alone(index):
            return index
        scores[index] = 0
    return None


def open_draft(draft: Draft, request: Request, scores: Floats, wanted: Bools) -> bool:
    """Open with a good sentence. A headline beats a poor one only if the best is too long."""
    best = (draft.soundest(scores * wanted, 1, Flaw.BOILERPLATE) or [int(wanted.argmax())])[0]
    headlines = (draft.pool.rank < 0) & (True if request.focus is None else request.focus)
    second_best = [(wanted, _POOR_SHARE), (headlines, 0)]
    if request.costs[best] > request.room:
        second_best.reverse()
    for among, least in ((wanted, _GOOD_SHARE), *second_best):
        index = best_alone(draft, scores * (among & (scores >= least * scores[best])))
        if index is not None:
            why = "it tells the newest development" if request.update else "it says what happened"
            draft.add([index], why)
            _arrange(draft, index, scores)
            return True
    return False


def _arrange(draft: Draft, opener: int, scores: Floats) -> None:
    """Put the opener first, the rest of its article next, and the other articles after."""
    pool = draft.pool
    draft.places[(pool.position == pool.position[opener]) & (draft.places >= opener)] -= len(pool)
    if draft.standard.selective and draft.standard.overlooked is Flaw.NONE:
        draft.open[:opener] &= pool.position[:opener] != pool.position[opener]
    if not draft.standard.keeps_context:
        draft.leads |= (scores > _RIVAL_SHARE * scores[opener]) & (pool.rank < _RIVAL_RANKS)
