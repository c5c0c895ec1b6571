"""The default method: predict what an editor's summary would say, then quote sentences that do."""

import numpy as np

from newsloom.summaries.arc import spans_time, trace_arc
from newsloom.summaries.budget import usual_length
from newsloom.summaries.draft import Draft
from newsloom.summaries.features import extract_features
from newsloom.summaries.flaws import Flaw
from newsloom.summaries.grams import Bools, Floats
from newsloom.summaries.network import Network, shipped_network
from newsloom.summaries.opening import best_alone, open_with, opening_scores
from newsloom.summaries.pool import Pool
from newsloom.summaries.request import Pick, Request
from newsloom.summaries.revisions import Revisions
from newsloom.summaries.selection import expected_overlap, fill, gram_chances

_CLAUSE_BUDGET = 60
_RECENCY = 0.5


def learned(request: Request, network: Network | None = None) -> list[Pick]:
    pool = request.pool
    tokens = request.budget.tokens(chinese=pool.chinese)
    prediction = (network or shipped_network()).predict(extract_features(pool, tokens))
    revisions = Revisions(pool)
    draft = Draft(request, revisions)
    wanted = _wanted(request)
    scores = (opening_scores(pool, prediction) + 1e-9) * wanted
    if request.update:
        scores *= _recency(pool, wanted)
    if pool.chinese and tokens <= _CLAUSE_BUDGET and request.costs[wanted].sum() > request.room:
        from newsloom.summaries.brevity import pick_clauses

        chances = gram_chances(prediction)
        if picks := pick_clauses(request, draft, scores, chances, usual_length(tokens)):
            return picks
    if not request.update and spans_time(pool, wanted):
        trace_arc(draft, wanted)
    if not draft.reasons and not _open(draft, scores):
        draft = Draft(request, revisions, lenient=True)
        if not _open(draft, scores):
            from newsloom.summaries.shortening import shorten

            return shorten(request, (draft.soundest(scores, 1) or [int(scores.argmax())])[0])
    _add_latest_figures(draft, revisions, scores)
    fill(draft, expected_overlap(pool.grams, prediction), wanted, usual_length(tokens))
    return draft.picks()


def _wanted(request: Request) -> Bools:
    """Sentences in the main language. A headline counts if its article has no usable text."""
    pool = request.pool
    wanted = request.eligible.copy()
    return wanted


def _recency(pool: Pool, wanted: Bools) -> Floats:
    days = np.unique(pool.day[wanted])
    return _RECENCY ** np.minimum(len(days) - 1 - days.searchsorted(pool.day), 4).astype(float)


def _open(draft: Draft, scores: Floats) -> bool:
    index = best_alone(draft, scores)
    if index is not None:
        open_with(draft, index, "it best says what happened")
    return index is not None


def _add_latest_figures(draft: Draft, revisions: Revisions, scores: Floats) -> None:
    for sentences in revisions.latest:
        if draft.reasons.keys().isdisjoint(sentences):
            for index in sorted(sentences, key=lambda index: -scores[index]):
                if scores[index] and (passage := draft.passage(index)):
                    draft.add(passage, "it gives the latest figure")
                    break
