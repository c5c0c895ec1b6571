"""What the filter bar and the pager of a list need."""

from dataclasses import dataclass
from itertools import islice
from math import ceil
from typing import Annotated

from fastapi import Query

from newsloom.api import as_strings
from newsloom.archive.base import Filters
from newsloom.days import day_range
from newsloom.models import Article, Event, Storyline
from newsloom.web.caching import aggregates
from newsloom.web.context import Context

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


def filter_bar(context: Context, filters: Filters) -> FilterBar:
    now, within = context.archive.now, filters.get("within")
    since, until = day_range(filters.get("since"), filters.get("until"), now=now)
    largest = islice(aggregates.outlets(context, {}), _OUTLETS_OFFERED)
    outlets = list(dict.fromkeys((*largest, *as_strings(filters.get("source")))))
    group = context.archive.get(within) if within else None
    return FilterBar(
        filters, since, until, outlets, list(aggregates.languages(context)), group, now
    )
