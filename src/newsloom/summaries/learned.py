"""The default method: predict what an editor's summary would say, then quote sentences that do."""

import numpy as np

from newsloom.extracts.budget import usual_length
from newsloom.extracts.flaws import JUNK
from newsloom.extracts.ngrams import Bools, Floats
from newsloom.extracts.pool import Pool
from newsloom.extracts.relevance import in_main_language, on_subject
from newsloom.extracts.superseded import Revisions
from newsloom.summaries.arc import spans_time, trace_arc
from newsloom.summaries.clauses.truncation import shorten
from newsloom.summaries.model.features import extract_features
from newsloom.summaries.model.network import Network, shipped_network
from newsloom.summaries.reporting import report_worth
from newsloom.summaries.request import Pick, Request
from newsloom.summaries.selection.draft import Draft
from newsloom.summaries.selection.greedy import expected_overlap, fill, gram_chances
from newsloom.summaries.selection.opening import open_draft, opening_scores, place_worth
from newsloom.summaries.selection.standards import (
    ABRIDGEMENT,
    BRIEF,
    LAST_RESORT,
    OUT_OF_CONTEXT,
    SELECTIVE,
    UPDATE,
    Standard,
)

_CLAUSE_BUDGET = 60
_ABRIDGED_RATIO = 2.4
_MANY_REPORTS = 8
_WHOLE_ARC = 4
_OPENING_RANKS = 8
_RECENCY, _MOST_DAYS_BEHIND = 0.5, 4


def learned(request: Request, network: Network | None = None) -> list[Pick]:
    pool = request.pool
    wanted = in_main_language(pool, request.eligible)
    if request.focus is None:
        wanted = on_subject(pool, wanted)
    tokens = request.budget.tokens(chinese=pool.chinese)
    usual = usual_length(tokens)
    prediction = (network or shipped_network()).predict(extract_features(pool, tokens))
    scores = opening_scores(pool, prediction) + 1e-9
    if request.update:
        scores *= _recency(pool, wanted)
    revisions = Revisions(pool)
    draft = Draft(request, revisions, _standard(request, pool.grams.lengths[wanted].sum() / usual))
    if pool.chinese and tokens <= _CLAUSE_BUDGET and request.costs[wanted].sum() > request.room:
        from newsloom.summaries.clauses.choice import pick_clauses

        if picks := pick_clauses(request, draft, scores * wanted, gram_chances(prediction), usual):
            return picks
    reporting = report_worth(pool, wanted & (pool.rank < _OPENING_RANKS))
    scores *= np.sqrt(reporting)
    if not request.update and spans_time(pool, wanted):
        trace_arc(draft, wanted, scores, reporting)
        if len(draft.reasons) >= _WHOLE_ARC - draft.standard.selective:
            return draft.picks()
        if draft.reasons and draft.standard.selective:
            wanted = wanted & np.isin(pool.position, pool.position[list(draft.reasons)])
    fallbacks = [OUT_OF_CONTEXT] if request.update else [OUT_OF_CONTEXT, LAST_RESORT]
    while not draft.reasons and not open_draft(draft, request, scores, wanted):
        best = draft.soundest(scores * wanted, 1, JUNK)
        if best and request.costs[best[0]] > request.room:
            return shorten(request, best[0])
        if not fallbacks:
            return [] if request.update else shorten(request, int((scores * wanted).argmax()))
        draft = Draft(request, revisions, fallbacks.pop(0))
    draft.add_latest_figures(scores * wanted)
    if draft.standard.selective and not request.update and request.focus is None:
        wanted = wanted & (pool.rank < _OPENING_RANKS)
    fill(draft, expected_overlap(pool.grams, prediction), _worth(pool, wanted), tokens)
    return draft.picks()


def _worth(pool: Pool, wanted: Bools) -> Floats:
    """Among very many sentences, short and deep ones match by chance, so they are held back."""
    if not pool.chinese and len(set(pool.voice.tolist())) < _MANY_REPORTS:
        return wanted.astype(float)
    lengths = pool.grams.lengths
    worth: Floats = wanted * place_worth(pool) * np.minimum(1, lengths / lengths.mean()) ** 0.5
    return worth


def _standard(request: Request, compression: float) -> Standard:
    if request.update:
        return UPDATE
    if request.free_length and request.focus is None:
        return SELECTIVE
    return ABRIDGEMENT if compression < _ABRIDGED_RATIO else BRIEF


def _recency(pool: Pool, wanted: Bools) -> Floats:
    """1 on the last day with news, and less for each such day before it."""
    days = np.unique(pool.day[wanted])
    behind = np.clip(len(days) - 1 - days.searchsorted(pool.day), 0, _MOST_DAYS_BEHIND)
    recency: Floats = _RECENCY**behind
    return recency
