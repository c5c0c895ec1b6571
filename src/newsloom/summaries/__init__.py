"""Extractive summaries in which every sentence cites its sources."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

from newsloom.days import day_number
from newsloom.errors import InputError
from newsloom.models import Article, Summary

_BASELINES = ("first", "lead", "lexrank", "textrank", "mmr", "centroid", "oracle")
_MODULES = {"learned": "learned"} | {name: f"baselines.{name}" for name in _BASELINES}
METHODS = tuple(_MODULES)
_STORYLINE_DAYS = 3


def summarize(articles: Sequence[Article], **options: Any) -> Summary:
    """Summarize reports of one event, or a whole storyline, in the reports' own sentences.

    The options are those of `summarize_each`.
    """
    return summarize_each([articles], **options)[0]


def summarize_each(
    groups: Sequence[Sequence[Article]],
    *,
    words: int | None = None,
    chars: int | None = None,
    method: str = "learned",
    query: Sequence[str] = (),
    explain: bool = False,
    references: Sequence[str] = (),
    first_k: int = 3,
) -> list[Summary]:
    """A summary of each group. Their pages are read together, which halves the time for that.

    `words` and `chars` are ceilings; with neither, the length suits the input. `query` keeps the
    summary to sentences that match any one of its items. `references` serves the method "oracle",
    and `first_k` "first".
    """
    from newsloom.extracts.budget import Budget
    from newsloom.summaries.assembly import summarize_pool
    from newsloom.summaries.reading import read_pools

    if method not in METHODS:
        raise InputError(f"unknown method {method!r}: choose from {', '.join(METHODS)}")
    if method == "oracle" and not references:
        raise InputError("the oracle method needs a reference summary")
    if first_k < 1:
        raise InputError(f"first_k must be at least 1, not {first_k}")
    budget, asked = Budget(words, chars), [item for item in _as_items(query) if item.strip()]
    done: dict[int, Summary] = {}
    for at, articles in enumerate(groups):
        if method == "learned" and is_storyline(articles):
            from newsloom.summaries.brief import write_brief

            if brief := write_brief(articles, budget, query=asked, explain=explain):
                done[at] = brief
    left = [at for at in range(len(groups)) if at not in done]
    pools = read_pools([groups[at] for at in left], budget, query=asked, skim=method == "learned")
    pick = getattr(import_module(f"{__name__}.{_MODULES[method]}"), method)
    for at, pool in zip(left, pools, strict=True):
        done[at] = summarize_pool(
            pool,
            pick,
            budget,
            query=asked,
            explain=explain,
            references=_as_items(references),
            first_k=first_k,
        )
    return [done[at] for at in range(len(groups))]


def is_storyline(articles: Sequence[Article]) -> bool:
    """Whether the articles follow an affair through time, rather than report one event."""
    written = [article for article in articles if article.text or article.title]
    days = [day for article in written if (day := day_number(article.day))]
    if 2 * len(days) <= len(written):
        return False
    events, span = {article.event for article in written}, max(days) - min(days)
    return span >= _STORYLINE_DAYS if None in events else span > 0 and len(events) > 1


def _as_items(texts: Sequence[str]) -> Sequence[str]:
    return [texts] if isinstance(texts, str) else texts
