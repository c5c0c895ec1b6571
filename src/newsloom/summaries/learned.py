"""The default method: predict what an editor's summary would say, then quote sentences that do."""

import numpy as np

from newsloom.summaries.arc import spans_time, trace_arc
from newsloom.summaries.budget import usual_length
from newsloom.summaries.draft import Draft
from newsloom.summaries.features import extract_features
from newsloom.summaries.flaws import JUNK
from newsloom.summaries.grams import Bools, Floats
from newsloom.summaries.network import Network, shipped_network
from newsloom.summaries.opening import best_alone, open_with, opening_scores
from newsloom.summaries.pool import Pool
from newsloom.summaries.relevance import in_main_language, on_subject
from newsloom.summaries.shortening import shorten
from newsloom.summaries.request import Pick, Request
from newsloom.summaries.revisions import Revisions
from newsloom.summaries.selection import expected_overlap, fill, gram_chances

_CLAUSE_BUDGET = 60
_RECENCY = 0.5
_GOOD_OPENER, _POOR_OPENER = 0.35, 0.15
"""Shares of the best score, whether or not that sentence can be used."""


def learned(request: Request, network: Network | None = None) -> list[Pick]:
    pool = request.pool
    wanted = in_main_language(pool, request.eligible)
    if request.focus is None:
        wanted = on_subject(pool, wanted)
    tokens = request.budget.tokens(chinese=pool.chinese)
    prediction = (network or shipped_network()).predict(extract_features(pool, tokens))
    revisions = Revisions(pool)
    draft = Draft(request, revisions)
    scores = opening_scores(pool, prediction) + 1e-9
    if request.update:
        scores *= _recency(pool, wanted)
    if pool.chinese and tokens <= _CLAUSE_BUDGET and request.costs[wanted].sum() > request.room:
        from newsloom.summaries.brevity import pick_clauses

        chances = gram_chances(prediction)
        if picks := pick_clauses(request, draft, scores * wanted, chances, usual_length(tokens)):
            return picks
    if not request.update and spans_time(pool, wanted):
        trace_arc(draft, wanted, scores)
    if not draft.reasons and not _open(draft, request, scores, wanted):
        if too_long := draft.soundest(scores * wanted * (request.costs > request.room), 1, JUNK):
            return shorten(request, too_long[0])
        draft = Draft(request, revisions, lenient=True)
        if not _open(draft, request, scores, wanted):
            return shorten(request, int((scores * wanted).argmax()))
    _add_latest_figures(draft, revisions, scores * wanted)
    fill(draft, expected_overlap(pool.grams, prediction), wanted, usual_length(tokens))
    return draft.picks()


def _recency(pool: Pool, wanted: Bools) -> Floats:
    """1 on the last day with news, and less for each such day before it."""
    days = np.unique(pool.day[wanted])
    return _RECENCY ** np.clip(len(days) - 1 - days.searchsorted(pool.day), 0, 4).astype(float)


def _open(draft: Draft, request: Request, scores: Floats, wanted: Bools) -> bool:
    """Open with a good sentence; failing that with a headline; failing that with a poor one."""
    best = scores[wanted].max()
    headlines = (draft.pool.rank < 0) & (True if request.focus is None else request.focus)
    for among, least in ((wanted, _GOOD_OPENER), (headlines, 0), (wanted, _POOR_OPENER)):
        index = best_alone(draft, scores * (among & (scores >= least * best)))
        if index is not None:
            why = "it tells the newest development" if request.update else "it says what happened"
            open_with(draft, index, why)
            return True
    return False


def _add_latest_figures(draft: Draft, revisions: Revisions, scores: Floats) -> None:
    for sentences in revisions.latest:
        if draft.reasons.keys().isdisjoint(sentences):
            for index in sorted(sentences, key=lambda index: -scores[index]):
                if scores[index] and (passage := draft.passage(index)):
                    draft.add(passage, "it gives the latest figure")
                    break
