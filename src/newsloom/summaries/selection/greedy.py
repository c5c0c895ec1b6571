"""Fill a draft with the sentences that most raise its expected ROUGE."""

import numpy as np

from newsloom.arrays import Floats
from newsloom.extracts.budget import usual_length
from newsloom.extracts.overlap import Overlap
from newsloom.summaries.model.network import Prediction
from newsloom.summaries.selection.draft import Draft
from newsloom.text.ngrams import Grams

PAIR_WEIGHT = 1.5
_EXTRA_GRAMS = 4
_LEAST_OF_USUAL, _LEAST_OF_BUDGET = 0.6, 0.27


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
    if overlap.sizes[worth > 0].sum() <= budget_grams:
        least_grams = budget_grams  # There is room for everything.
    while (draft.open & (worth > 0)).any():
        passage = _best_passage(draft, overlap, worth)
        if not passage:
            return
        rate = overlap.gains()[passage].sum() / overlap.sizes[passage].sum()
        # A passage raises the F1 only if it matches at a better rate than the summary does.
        needed = draft.standard.margin * overlap.matched / (overlap.length + usual_grams)
        if overlap.length >= least_grams and rate < needed:
            return
        why = f"a summary would hold about {rate:.0%} of the wording that it adds"
        for index in passage:
            draft.add(index, why if index == passage[-1] else "the next sentence refers to it")
            overlap.add(index)


def _best_passage(draft: Draft, overlap: Overlap, worth: Floats) -> list[int]:
    """One sentence, or one with the sentence that it leans on."""
    alone, following = draft.soundness()
    gains, sizes, costs = overlap.gains() * worth, overlap.sizes + _EXTRA_GRAMS, draft.costs
    rates = gains * alone / sizes
    pair_rates = ((gains * alone)[:-1] + (gains * following)[1:]) / (sizes[:-1] + sizes[1:])
    pair_rates *= (rates[:-1] > 0) & (gains * following > 0)[1:]
    pair_rates *= costs[:-1] + costs[1:] <= draft.room
    rates = np.concatenate((rates, pair_rates))
    while rates[best := int(rates.argmax())] > 0:
        passage = [best] if best < len(sizes) else [best - len(sizes), best - len(sizes) + 1]
        if not (outdated := [index for index in passage if draft.revisions.is_outdated(index)]):
            return passage
        rates[best], draft.open[outdated] = 0, False
    return []
