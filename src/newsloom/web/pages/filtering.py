"""What the filter bar and the pager of a list need."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from math import ceil
from typing import Annotated

from fastapi import Depends, Query

from newsloom.api import as_strings
from newsloom.archive.base import Filters
from newsloom.archive.reading.matches import FoundArticle
from newsloom.archive.reading.subjects import name_searched
from newsloom.days import day_range
from newsloom.models import Article, Event, Storyline
from newsloom.text.search.advice import Advice, advise
from newsloom.web.caching import aggregates
from newsloom.web.context import Context, Filtered

PageNumber = Annotated[int, Query(alias="page", ge=1, le=10**9)]

_OUTLETS_OFFERED = 300


@dataclass(frozen=True, slots=True)
class Pager:
    number: int
    size: int
    total: int

    @property
    def offset(self) -> int:
        return (self.number - 1) * self.size

    @property
    def pages(self) -> int:
        return ceil(self.total / self.size)


@dataclass(frozen=True, slots=True)
class FilterBar:
    filters: Filters
    since: str | None
    until: str | None
    outlets: list[str]
    languages: list[str]
    within: Article | Event | Storyline | None
    now: str | None
    kept: dict[str, str]
    """The page's other choices, which a search leaves as they are."""
    swapped: bool
    advice: list[Advice]
    suggested_name: str | None
    """The name that the query spells, if it is one."""
    matches: Callable[[Sequence[Article | Event | Storyline]], dict[str, FoundArticle]]
    """Where the query matches the items of a list, by id."""


def _in_order(context: Context, filters: Filtered) -> Filters:
    """Someone who puts "From" after "To" means the days between them."""
    if "since" in filters and "until" in filters:
        now = context.archive.now
        first, _ = day_range(filters["since"], None, now=now)
        _, last = day_range(None, filters["until"], now=now)
        if first and last and first > last:
            return {**filters, "since": filters["until"], "until": filters["since"]}
    return filters


PageFilters = Annotated[Filters, Depends(_in_order)]


def filter_bar(context: Context, filters: Filters) -> FilterBar:
    since, until = day_range(filters.get("since"), filters.get("until"), now=context.archive.now)
    now, within = context.archive.view(until=until).now, filters.get("within")
    largest = islice(aggregates.outlets(context, {}), _OUTLETS_OFFERED)
    outlets = list(dict.fromkeys((*largest, *as_strings(filters.get("source")))))
    group = context.archive.get(within) if within else None
    given = context.request.query_params
    kept = {name: given[name] for name in ("sort", "after") if name in given}
    swapped = filters.get("since", "") != given.get("since", "").strip()
    languages = list(aggregates.languages(context, {}))
    queries = as_strings(filters.get("query"))
    matches = context.archive.view(**filters).matches
    hints = advise(queries), name_searched(context.archive, queries)
    return FilterBar(
        filters, since, until, outlets, languages, group, now, kept, swapped, *hints, matches
    )
