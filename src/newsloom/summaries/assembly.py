"""From articles to a summary: read the candidates, run a method, cite what it picks."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from newsloom.models import Article, Sentence, Summary
from newsloom.summaries.budget import Budget, default_budget, join_sentences
from newsloom.summaries.candidates import find_candidates, reading_depth
from newsloom.summaries.facts import cited_sentence
from newsloom.summaries.focus import matching_sentences
from newsloom.summaries.novelty import new_sentences
from newsloom.summaries.pool import Pool
from newsloom.summaries.request import Pick, Request

Method = Callable[[Request], list[Pick]]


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
    pool = Pool(articles, find_candidates(articles, depth=reading_depth(articles)))
    if not len(pool):
        return Summary("", (), "There are no words to summarize.")
    if budget == Budget():
        budget = default_budget(len(set(pool.voice)), chinese=pool.chinese)
    allowed = new_sentences(pool, known) if known else np.ones(len(pool), np.bool_)
    focus = matching_sentences(pool, query) if query else None
    request = Request(pool, budget, allowed, focus, query, references, first_k, bool(known))
    if not allowed.any():
        return Summary("", (), "These articles add nothing to the earlier coverage.")
    if not request.eligible.any():
        return Summary("", (), "No sentence matches the query.")
    picks = method(request)
    sentences = [_quote(pool, pick, explain) for pick in picks]
    while not budget.fits(join_sentences(sentences)):
        sentences.pop()
    summary = Summary(join_sentences(sentences), tuple(sentences))
    return summary if sentences else replace(summary, note="No sentence fits the budget.")


def _quote(pool: Pool, pick: Pick, explain: bool) -> Sentence:
    sentence = cited_sentence(pool, pick.sentence, why=pick.why if explain else None)
    if pick.part is None:
        return sentence
    part = pool.candidates[pick.sentence].part(pool.articles, pick.part)
    citations = (part.cite(pool.articles), *sentence.citations[1:])
    return replace(sentence, text=part.text, citations=citations)
