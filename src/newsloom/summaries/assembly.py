"""From articles to a summary: read the candidates, run a method, cite what it picks."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from newsloom.models import Article, Sentence, Summary
from newsloom.summaries.budget import Budget, default_budget, join_sentences
from newsloom.summaries.candidates import find_candidates
from newsloom.summaries.facts import cited_sentence
from newsloom.summaries.focus import matching_sentences
from newsloom.summaries.novelty import new_sentences
from newsloom.summaries.pool import Pool
from newsloom.summaries.request import Pick, Request

Method = Callable[[Request], list[Pick]]

_CHARS_READ = 600_000
_LEAST_DEPTH = 400


def assemble(
    articles: Sequence[Article],
    method: Method,
    budget: Budget,
    *,
    query: Sequence[str],
    explain: bool,
    references: Sequence[str],
    first_k: int,
    known: Sequence[Article],
) -> Summary:
    depth = max(_LEAST_DEPTH, _CHARS_READ // max(1, len(articles)))
    pool = Pool(articles, find_candidates(articles, depth=depth))
    if not len(pool):
        return Summary("", (), "There are no words to summarize.")
    if budget == Budget():
        budget = default_budget(len(set(pool.voice)), chinese=pool.grams.tokens.han.mean() > 0.5)
    allowed = new_sentences(pool, known) if known else np.ones(len(pool), np.bool_)
    focus = matching_sentences(pool, query) if query else None
    request = Request(pool, budget, allowed, focus, query, references, first_k, bool(known))
    if not allowed.any():
        return Summary("", (), "These articles add nothing to the earlier coverage.")
    if not request.eligible.any():
        return Summary("", (), "No sentence matches the query.")
    sentences: list[Sentence] = [
        cited_sentence(pool, pick.sentence, why=pick.why if explain else None)
        for pick in method(request)
    ]
    while not budget.fits(join_sentences(sentences)):
        sentences.pop()
    summary = Summary(join_sentences(sentences), tuple(sentences))
    return summary if sentences else replace(summary, note="No sentence fits the budget.")
