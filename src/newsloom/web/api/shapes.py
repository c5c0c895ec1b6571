"""The shapes that only the API has."""

from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

from fastapi import Depends, Query, Request
from pydantic import BaseModel, ConfigDict

from newsloom.archive.reading.details import Link
from newsloom.checking import Disagreement
from newsloom.grouping.threads.thread import Thread
from newsloom.models import Article, Event, Storyline
from newsloom.web.access import BODY_BYTES
from newsloom.web.responses.html import here

Item = TypeVar("Item")


class Body(BaseModel):
    """A misspelt field is an error, not a silent default."""

    # Any limit on strings makes Pydantic refuse half a surrogate pair, which SQLite cannot store.
    model_config = ConfigDict(
        extra="forbid", use_attribute_docstrings=True, str_max_length=BODY_BYTES
    )


class Failure(BaseModel):
    error: str


class Page(BaseModel, Generic[Item]):
    """One page of a list. `next` is the address of the following page, or null."""

    items: list[Item]
    total: int
    limit: int
    offset: int
    next: str | None


@dataclass(frozen=True, slots=True)
class _Window:
    request: Request
    limit: Annotated[int, Query(ge=1, le=1000, description="Items on this page.")] = 50
    offset: Annotated[int, Query(ge=0, le=10**15, description="Items to pass over.")] = 0

    def page(self, items: list[Item], total: int) -> Page[Item]:
        end = self.offset + self.limit
        following = here(self.request, offset=end) if end < total else None
        return Page(items=items, total=total, limit=self.limit, offset=self.offset, next=following)


Window = Annotated[_Window, Depends()]


@dataclass(frozen=True, slots=True)
class Overview:
    """`now` is the newest day of publication, and `arrival` the number of the last import."""

    id: str
    now: str | None
    arrival: int
    articles: int
    events: int
    storylines: int
    languages: dict[str, int]


@dataclass(frozen=True, slots=True, kw_only=True)
class MemberArticle(Article):
    link: Link
    reprints: list[Article]


@dataclass(frozen=True, slots=True)
class MemberEvent(Event):
    link: Link
    reprints: list[Article]


@dataclass(frozen=True, slots=True)
class EventDetails(Event):
    members: list[MemberArticle]
    disagreements: list[Disagreement]


@dataclass(frozen=True, slots=True)
class StorylineDetails(Storyline):
    members: list[MemberEvent]
    disagreements: list[Disagreement]
    threads: list[Thread]


@dataclass(frozen=True, slots=True)
class ThreadDetails(Thread):
    members: list[MemberEvent]
