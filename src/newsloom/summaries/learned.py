"""The default method: predict what an editor's summary would say, then quote sentences that do."""

import numpy as np

from newsloom.arrays import Bools, Floats
from newsloom.extracts.budget import usual_length
from newsloom.extracts.pool import Pool
from newsloom.extracts.relevance import in_main_language, on_subject
from newsloom.summaries.clauses.truncation import shorten
from newsloom.summaries.model.features import extract_features
from newsloom.summaries.model.network import Network, shipped_network
from newsloom.summaries.request import Pick, Request
from newsloom.summaries.selection.draft import Draft
from newsloom.summaries.selection.greedy import expected_overlap, fill, gram_chances
from newsloom.summaries.selection.news import tell_the_news
from newsloom.summaries.selection.opening import choose_opening, opening_scores, place_worth
from newsloom.summaries.selection.standards import ABRIDGEMENT, BRIEF, LONG, Standard
from newsloom.summaries.selection.tolls import add_latest_tolls

_CLAUSE_BUDGET = 60
_ABRIDGED_RATIO = 2.4
_PARAGRAPH_TOKENS = 150
_MANY_REPORTS = 8
_OPENING_GRAMS = 10


def learned(request: Request, network: Network | None = None) -> list[Pick]:
    pool = request.pool
    wanted = in_main_language(pool, request.eligible)
    if request.focus is None:
        wanted = on_subject(pool, wanted)
    is_open = request.free_length and request.focus is None and pool.rank.max() >= 0
    if is_open and (picks := tell_the_news(request, wanted)):
        return picks
    tokens = request.budget.tokens(chinese=pool.chinese)
    usual = usual_length(tokens)
    prediction = (network or shipped_network()).predict(extract_features(pool, tokens))
    draft = Draft(request, _standard(request, wanted, usual))
    scores = opening_scores(draft, prediction)
    if pool.chinese and tokens <= _CLAUSE_BUDGET and request.costs[wanted].sum() > request.room:
        from newsloom.summaries.clauses.choice import pick_clauses

        if picks := pick_clauses(request, draft, scores * wanted, gram_chances(prediction), usual):
            return picks
    overlap = expected_overlap(pool.grams, prediction)
    rates = (overlap.gains() + 1e-6) / (overlap.sizes + _OPENING_GRAMS)
    opening = choose_opening(draft, request, scores * rates, wanted)
    if request.costs[opening] > request.room:
        return shorten(request, opening)
    draft.open_with(opening, "it says what happened")
    add_latest_tolls(draft, scores * wanted)
    fill(draft, overlap, _worth(pool, wanted), tokens)
    return draft.picks()


def _worth(pool: Pool, wanted: Bools) -> Floats:
    """Among very many sentences, short and deep ones match by chance, so they are held back."""
    if not pool.chinese and len(set(pool.voice.tolist())) < _MANY_REPORTS:
        return wanted.astype(float)
    lengths = pool.grams.lengths
    worth: Floats = wanted * place_worth(pool) * np.minimum(1, lengths / lengths.mean()) ** 0.5
    return worth


def _standard(request: Request, wanted: Bools, usual_tokens: float) -> Standard:
    pool = request.pool
    if request.free_length or usual_tokens <= _PARAGRAPH_TOKENS * (1 + pool.chinese):
        return BRIEF
    compression = pool.grams.lengths[wanted].sum() / usual_tokens
    return ABRIDGEMENT if compression < _ABRIDGED_RATIO else LONG
