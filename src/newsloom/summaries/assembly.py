"""From a pool to a summary: run a method, and cite what it picks."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from newsloom.extracts.budget import Budget, default_budget, join_sentences
from newsloom.extracts.focus import matching_sentences
from newsloom.extracts.pool import Pool
from newsloom.extracts.redundancy import cited_sentence
from newsloom.models import Article, Sentence, Summary
from newsloom.summaries.clauses.truncation import shorten
from newsloom.summaries.reading import read_pools
from newsloom.summaries.request import Pick, Request

Method = Callable[[Request], list[Pick]]


def assemble(
    articles: Sequence[Article],
    method: Method,
    budget: Budget,
    *,
    query: Sequence[str] = (),
    explain: bool = False,
    skim: bool = False,
) -> Summary:
    """One group's summary by a method of the caller's own."""
    (pool,) = read_pools([articles], budget, query=query, skim=skim)
    return summarize_pool(pool, method, budget, query=query, explain=explain)


def summarize_pool(
    pool: Pool,
    method: Method,
    budget: Budget,
    *,
    query: Sequence[str] = (),
    explain: bool = False,
    references: Sequence[str] = (),
    first_k: int = 3,
) -> Summary:
    if not pool.grams.lengths.any():
        return _empty("There are no words to summarize.")
    if free_length := budget == Budget():
        budget = default_budget(len(set(pool.voice.tolist())), chinese=pool.chinese)
    focus = matching_sentences(pool, query) if query else None
    request = Request(pool, budget, focus, query, references, first_k, free_length)
    if not request.eligible.any():
        return _empty("No sentence matches the query.")
    fits = request.costs[request.eligible].min() <= request.room
    picks = method(request)
    if not picks and not fits:
        picks = shorten(request, int(request.eligible.argmax()))
    sentences = [_quote(pool, pick, explain) for pick in picks]
    # Words are counted a little differently once the two scripts share a line.
    while not budget.fits(text := join_sentences(sentences)):
        sentences.pop()
    if sentences:
        return Summary(text, tuple(sentences), _note(pool, picks[0], sentences[0]))
    if not fits:
        return _empty("Not even one word fits the budget.")
    return _empty("The method found no sentence to pick.")


def _quote(pool: Pool, pick: Pick, explain: bool) -> Sentence:
    sentence = cited_sentence(pool, pick.sentence, why=pick.why if explain else None)
    if pick.part is None:
        return sentence
    part = pool.candidates[pick.sentence].part(pool.articles, pick.part)
    citations = (part.cite(pool.articles), *sentence.citations[1:])
    return replace(sentence, text=part.text, citations=citations)


def _note(pool: Pool, opening: Pick, sentence: Sentence) -> str | None:
    if sentence.text != pool.texts[opening.sentence]:
        return "To fit the budget, only part of a sentence is quoted."
    if not pool.body[opening.sentence]:
        return "No sentence that fits the budget would do as an opening, so a headline is quoted."
    return None


def _empty(note: str) -> Summary:
    return Summary("", (), note)
