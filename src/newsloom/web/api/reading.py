"""Lists and look-ups."""

from typing import Annotated, Any

from fastapi import APIRouter, Query

from newsloom.archive.reading.overviews import last_arrival
from newsloom.grouping.evolution import Evolution
from newsloom.models import Article, Event, Storyline
from newsloom.render.records import details_record
from newsloom.store.groups import Order
from newsloom.web import briefs
from newsloom.web.api.shapes import EventDetails, Overview, Page, StorylineDetails, Window
from newsloom.web.visits import Filtered, Visit

router = APIRouter(tags=["Read"])

Sort = Annotated[Order, Query(description="By breadth of coverage, articles or last day.")]


@router.get("/archive")
def overview(visit: Visit) -> Overview:
    """What the archive holds."""
    archive = visit.archive
    counts, languages = briefs.totals(visit, {}), briefs.languages(visit)
    return Overview(archive.id, archive.now, last_arrival(archive), **counts, languages=languages)


@router.get("/storylines")
def storylines(
    visit: Visit, filters: Filtered, window: Window, sort: Sort = "rank"
) -> Page[Storyline]:
    """The storylines that have an article which matches."""
    found = visit.archive.storylines(sort=sort, limit=window.limit, offset=window.offset, **filters)
    return window.page(found, visit.archive.count("storylines", **filters))


@router.get("/events")
def events(visit: Visit, filters: Filtered, window: Window, sort: Sort = "date") -> Page[Event]:
    """The events that have an article which matches."""
    found = visit.archive.events(sort=sort, limit=window.limit, offset=window.offset, **filters)
    return window.page(found, visit.archive.count("events", **filters))


@router.get("/articles")
def articles(
    visit: Visit,
    filters: Filtered,
    window: Window,
    copies: Annotated[bool, Query(description="Whether to list reprints too.")] = True,
) -> Page[Article]:
    """Articles, newest first."""
    found = visit.archive.articles(
        copies=copies, limit=window.limit, offset=window.offset, **filters
    )
    return window.page(found, visit.archive.count(copies=copies, **filters))


@router.get("/storylines/{id}", response_model=StorylineDetails)
def storyline(visit: Visit, id: str) -> dict[str, Any]:
    """A storyline with its events, and why each is there. A merged id gives its heir."""
    return details_record(visit.archive.storyline(id), visit.archive.members(id), ())


@router.get("/storylines/{id}/evolution")
def evolution(visit: Visit, id: str) -> Evolution:
    """Coverage for each day, and who and what enters and leaves with each event."""
    return visit.archive.evolution(id)


@router.get("/events/{id}", response_model=EventDetails)
def event(visit: Visit, id: str) -> dict[str, Any]:
    """An event with its reports, why each is there, and the figures on which they disagree."""
    found = visit.archive.event(id)
    return details_record(found, visit.archive.members(id), briefs.disagreements(visit, found.id))


@router.get("/articles/{id}")
def article(
    visit: Visit,
    id: str,
    revision: Annotated[
        int | None, Query(description="The revision that a citation names.")
    ] = None,
) -> Article:
    """One article."""
    return visit.archive.article(id, revision=revision)


@router.get("/coverage")
def coverage(visit: Visit, filters: Filtered) -> dict[str, int]:
    """Articles for each day. With a quoted name as the query, its mentions over time."""
    return briefs.coverage(visit, filters)


@router.get("/sources")
def sources(visit: Visit, filters: Filtered) -> dict[str, int]:
    """Articles for each outlet, the most first."""
    return briefs.outlets(visit, filters)
