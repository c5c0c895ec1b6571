"""Read groups of articles into pools, each as far as its summary calls for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from newsloom.extracts.budget import Budget
from newsloom.extracts.candidates import page_candidates, reading_depth
from newsloom.extracts.focus import may_match
from newsloom.extracts.pool import Pool
from newsloom.models import Article
from newsloom.text.page import Page, read_pages

_SKIMMED_CHARS, _CHARS_READ_A_WORD = 4000, 40
"""On full Multi-News clusters, reading further adds about 0.1 of ROUGE-1."""


def read_pools(
    groups: Sequence[Sequence[Article]],
    budget: Budget,
    *,
    query: Sequence[str] = (),
    skim: bool = False,
) -> Iterator[Pool]:
    """With `skim`, and no query, long articles are read only as far as the budget calls for."""
    depths = [reading_depth(articles) for articles in groups]
    if skim and not query:
        depths = [*map(min, depths, (_useful_depth(articles, budget) for articles in groups))]
    waiting: dict[int, list[Article]] = defaultdict(list)
    for articles, depth in zip(groups, depths, strict=True):
        waiting[depth] += articles
    read = {depth: iter(read_pages(articles, depth=depth)) for depth, articles in waiting.items()}
    for articles, depth in zip(groups, depths, strict=True):
        pages = [next(read[depth]) for _ in articles]
        if query and any(len(article.text) > depth for article in articles):
            _read_matches_further(articles, pages, query)
        candidates = map(page_candidates, articles, range(len(articles)), pages)
        yield Pool(articles, [each for own in candidates for each in own])


def _useful_depth(articles: Sequence[Article], budget: Budget) -> int:
    words = 0 if budget == Budget() else budget.tokens(chinese=False)
    long = sum(len(article.text) > _SKIMMED_CHARS for article in articles)
    return max(_SKIMMED_CHARS, int(_CHARS_READ_A_WORD * words / max(long, 1)))


def _read_matches_further(
    articles: Sequence[Article], pages: list[Page], query: Sequence[str]
) -> None:
    matching = {at: article for at, article in enumerate(articles) if may_match(article, query)}
    deeper = read_pages(matching.values(), depth=reading_depth(list(matching.values())))
    for position, page in zip(matching, deeper, strict=True):
        pages[position] = page
