"""Lists and look-ups."""

from typing import Annotated, Any

from fastapi import APIRouter, Query

from newsloom.archive.reading.overviews import last_arrival
from newsloom.grouping.evolution import Evolution
from newsloom.models import Article, Event, Storyline
from newsloom.render.records import details_record
from newsloom.store.groups import Order
from newsloom.web.api.shapes import (
    EventDetails,
    Overview,
    Page,
    StorylineDetails,
    ThreadDetails,
    Window,
)
from newsloom.web.caching import aggregates
from newsloom.web.context import Context, Filtered

router = APIRouter(tags=["Read"])

Sort = Annotated[Order, Query(description="By breadth of coverage, articles or last day.")]


@router.get("/archive")
def overview(context: Context) -> Overview:
    """What the archive holds."""
    archive = context.archive
    counts, languages = aggregates.totals(context, {}), aggregates.languages(context, {})
    return Overview(archive.id, archive.now, last_arrival(archive), **counts, languages=languages)


@router.get("/storylines")
def storylines(
    context: Context, filters: Filtered, window: Window, sort: Sort = "rank"
) -> Page[Storyline]:
    """The storylines that have an article which matches, described by those articles."""
    found = context.archive.storylines(
        sort=sort, limit=window.limit, offset=window.offset, **filters
    )
    return window.page(found, context.archive.count("storylines", **filters))


@router.get("/events")
def events(context: Context, filters: Filtered, window: Window, sort: Sort = "date") -> Page[Event]:
    """The events that have an article which matches, described by those articles."""
    found = context.archive.events(sort=sort, limit=window.limit, offset=window.offset, **filters)
    return window.page(found, context.archive.count("events", **filters))


@router.get("/articles")
def articles(
    context: Context,
    filters: Filtered,
    window: Window,
    copies: Annotated[bool, Query(description="Whether to list reprints too.")] = True,
) -> Page[Article]:
    """Articles, newest first."""
    found = context.archive.articles(
        copies=copies, limit=window.limit, offset=window.offset, **filters
    )
    return window.page(found, context.archive.count(copies=copies, **filters))


@router.get("/storylines/{id}", response_model=StorylineDetails)
def storyline(context: Context, id: str, filters: Filtered) -> dict[str, Any]:
    """A storyline with its events, and why each is there. A merged id gives its heir."""
    view = context.archive.view(**filters)
    return details_record(view.storyline(id), view.members(id), (), view.threads(id))


@router.get("/threads/{id}", response_model=ThreadDetails)
def thread(context: Context, id: str, filters: Filtered) -> dict[str, Any]:
    """One of the threads that a large storyline lists, with its events."""
    view = context.archive.view(**filters)
    return details_record(view.thread(id), view.members(id), ())


@router.get("/storylines/{id}/evolution")
def evolution(context: Context, id: str, filters: Filtered) -> Evolution:
    """Coverage for each day, and who and what enters and leaves with each event."""
    return context.archive.view(**filters).evolution(id)


@router.get("/events/{id}", response_model=EventDetails)
def event(context: Context, id: str, filters: Filtered) -> dict[str, Any]:
    """An event with its reports, why each is there, and the figures on which they disagree."""
    view = context.archive.view(**filters)
    found = view.event(id)
    disagreements = aggregates.disagreements(context, found.id, filters)
    return details_record(found, view.members(id), disagreements)


@router.get("/articles/{id}")
def article(
    context: Context,
    id: str,
    revision: Annotated[
        int | None, Query(description="The revision that a citation names.")
    ] = None,
) -> Article:
    """One article."""
    return context.archive.article(id, revision=revision)


@router.get("/coverage")
def coverage(context: Context, filters: Filtered) -> dict[str, int]:
    """Articles for each day. With a quoted name as the query, its mentions over time."""
    return aggregates.coverage(context, filters)


@router.get("/sources")
def sources(context: Context, filters: Filtered) -> dict[str, int]:
    """Articles for each outlet, the most first."""
    return aggregates.outlets(context, filters)
