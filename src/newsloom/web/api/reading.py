"""Lists and look-ups."""

from typing import Annotated, Any

from fastapi import APIRouter, Query

from newsloom.archive.reading.comparisons import Basis, Comparison
from newsloom.archive.reading.matches import FoundArticle
from newsloom.archive.reading.overviews import last_arrival
from newsloom.archive.reading.view import ArticleOrder
from newsloom.days import Step
from newsloom.extracts.exclusives import OutletReport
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

Sort = Annotated[
    Order, Query(description="By breadth of coverage, articles, last day or relevance.")
]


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
    sort: Annotated[ArticleOrder, Query(description="Newest or most relevant first.")] = "date",
    copies: Annotated[bool, Query(description="Whether to list reprints too.")] = True,
) -> Page[FoundArticle | Article]:
    """Articles. Under a query, each has its `match`: where it was found, in context."""
    view = context.archive.view(**filters)
    found = view.articles(sort=sort, copies=copies, limit=window.limit, offset=window.offset)
    shown = [view.with_match(article) if view.query else article for article in found]
    return window.page(shown, view.count(copies=copies))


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


@router.get("/events/{id}/outlets")
def outlets(context: Context, id: str, filters: Filtered) -> tuple[OutletReport, ...]:
    """Each outlet's headline on an event, and what no other outlet has."""
    return context.archive.view(**filters).side_by_side(id)


@router.get("/compare")
def compare(
    context: Context,
    filters: Filtered,
    subject: Annotated[list[str], Query(description="A name or a search. Repeat for each.")],
    by: Annotated[Basis | None, Query(description="about if all are names, else query.")] = None,
    step: Annotated[Step | None, Query(description="The unit of time.")] = None,
) -> Comparison:
    """Coverage over time, share of voice, the change on the period before, and the peaks."""
    return context.archive.compare(subject, by=by, step=step, **filters)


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
