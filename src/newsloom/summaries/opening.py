"""The sentence that opens a summary: the one that best says what happened."""

import numpy as np

from newsloom.summaries.draft import Draft
from newsloom.summaries.grams import Floats
from newsloom.summaries.network import Prediction
from newsloom.summaries.pool import Pool
from newsloom.summaries.selection import PAIR_WEIGHT

_OPENING_TOKENS = 30
_RANK_DECAY = 0.12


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


def open_with(draft: Draft, index: int, why: str) -> None:
    """Put the sentence first, the rest of its article next, and the other articles after."""
    draft.add([index], why)
    follows = (draft.pool.position == draft.pool.position[index]) & (draft.places >= index)
    draft.places[follows] -= len(draft.pool)
