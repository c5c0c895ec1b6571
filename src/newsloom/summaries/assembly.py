"""From articles to a summary: read the candidates, run a method, cite what it picks."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from newsloom.extracts.budget import Budget, default_budget, join_sentences
from newsloom.extracts.candidates import Candidate, page_candidates, reading_depth
from newsloom.extracts.focus import matching_sentences, may_match
from newsloom.extracts.pool import Pool
from newsloom.extracts.redundancy import cited_sentence
from newsloom.models import Article, Sentence, Summary
from newsloom.summaries.clauses.truncation import shorten
from newsloom.summaries.request import Pick, Request
from newsloom.text.page import read_pages

Method = Callable[[Request], list[Pick]]
_SKIMMED_CHARS, _CHARS_READ_A_WORD = 4000, 40
"""On full Multi-News clusters, reading further adds about 0.1 of ROUGE-1."""


def assemble(
    articles: Sequence[Article],
    method: Method,
    budget: Budget,
    *,
    query: Sequence[str] = (),
    explain: bool = False,
    references: Sequence[str] = (),
    first_k: int = 3,
    skim: bool = False,
) -> Summary:
    """With `skim`, and no query, long articles are read only as far as the budget calls for."""
    depth = reading_depth(articles)
    if skim and not query:
        depth = min(depth, _useful_depth(articles, budget))
    pool = Pool(articles, _read(articles, query, depth))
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


def _useful_depth(articles: Sequence[Article], budget: Budget) -> int:
    words = 0 if budget == Budget() else budget.tokens(chinese=False)
    long = sum(len(article.text) > _SKIMMED_CHARS for article in articles)
    return max(_SKIMMED_CHARS, int(_CHARS_READ_A_WORD * words / max(long, 1)))


def _read(articles: Sequence[Article], query: Sequence[str], depth: int) -> list[Candidate]:
    """Where not all can be read, the articles that may match the query are read further."""
    pages = read_pages(articles, depth=depth)
    if query and any(len(article.text) > depth for article in articles):
        matching = {at: article for at, article in enumerate(articles) if may_match(article, query)}
        deeper = read_pages(matching.values(), depth=reading_depth(list(matching.values())))
        for position, page in zip(matching, deeper, strict=True):
            pages[position] = page
    return [
        candidate
        for position, (article, page) in enumerate(zip(articles, pages, strict=True))
        for candidate in page_candidates(article, position, page)
    ]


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
