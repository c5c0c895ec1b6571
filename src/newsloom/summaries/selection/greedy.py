"""Fill a draft with the sentences that most raise its expected ROUGE."""

import numpy as np

from newsloom.extracts.budget import usual_length
from newsloom.extracts.ngrams import Floats, Grams
from newsloom.extracts.overlap import Overlap
from newsloom.summaries.model.network import Prediction
from newsloom.summaries.selection.draft import Draft

PAIR_WEIGHT = 1.5
_EXTRA_GRAMS = 4
_LEAST_OF_USUAL, _LEAST_OF_BUDGET = 0.7, 0.36


def gram_chances(prediction: Prediction) -> Floats:
    """One table for words and then pairs, in the form that `Overlap` takes."""
    words, pairs = prediction.words, prediction.pairs
    chances = np.zeros((len(words) + len(pairs), words.shape[1] + 1), np.float32)
    chances[: len(words), :-1] = words
    chances[len(words) :, : pairs.shape[1]] = PAIR_WEIGHT * pairs
    return chances


def expected_overlap(grams: Grams, prediction: Prediction) -> Overlap:
    sentence = grams.tokens.sentence
    return Overlap(
        np.concatenate((grams.word, grams.pair + len(grams.word_first))),
        np.concatenate((sentence, sentence[grams.pair_token])),
        gram_chances(prediction),
        len(grams.lengths),
    )


def fill(draft: Draft, overlap: Overlap, worth: Floats, budget_tokens: float) -> None:
    """Add the passage with most to gain for its length, until the expected F1 would fall.

    `worth` scales each sentence's gain, and is 0 for those that are not to be picked.
    """
    for index in draft.reasons:
        overlap.add(index)
    # A sentence has about two grams for each token: its words and their pairs.
    usual_grams, budget_grams = 2 * usual_length(budget_tokens), 2 * budget_tokens
    least_grams = max(_LEAST_OF_USUAL * usual_grams, _LEAST_OF_BUDGET * budget_grams)
    if draft.standard.selective:
        least_grams = _LEAST_OF_BUDGET * budget_grams
    choosy = draft.standard.selective and draft.has_witnesses
    if not choosy and overlap.sizes[worth > 0].sum() <= budget_grams:
        least_grams = budget_grams  # There is room for everything.
    weights = worth / (overlap.sizes + _EXTRA_GRAMS)
    while True:
        # A passage raises the F1 only if it matches at a better rate than the summary does.
        needed_rate = overlap.matched / (overlap.length + usual_grams)
        long_enough = overlap.length >= least_grams
        passage = _best_passage(draft, overlap, weights, needed_rate * long_enough)
        if not passage:
            return
        rate = overlap.gains()[passage].sum() / overlap.sizes[passage].sum()
        draft.add(passage, f"a summary would hold about {rate:.0%} of the wording that it adds")
        for index in passage:
            overlap.add(index)


def _best_passage(draft: Draft, overlap: Overlap, weights: Floats, least_rate: float) -> list[int]:
    """Flaws are costly to find, so only sentences that could still win are examined."""
    gains = overlap.gains()
    rates = gains * weights * draft.open
    best: list[int] = []
    while rates[index := int(rates.argmax())] > least_rate:
        rate, rates[index] = rates[index], 0
        passage = draft.passage(index)
        if len(passage) > 1:
            size = sum(overlap.sizes[sentence] + _EXTRA_GRAMS for sentence in passage)
            rate = min(rate, sum(gains[sentence] for sentence in passage) / size)
        if passage and rate > least_rate:
            best, least_rate = passage, rate
    return best
