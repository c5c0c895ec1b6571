"""Digests and watchlists."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from newsloom.archive.reading.digests import Digest
from newsloom.store.watchlists import Watchlist
from newsloom.web.api.shapes import Body
from newsloom.web.caching import tasks
from newsloom.web.context import Context, Filtered

router = APIRouter(tags=["Keep up"])


class Conditions(Body):
    query: str | list[str] | None = None
    about: str | list[str] | None = None
    mentions: str | list[str] | None = None
    source: str | list[str] | None = None
    lang: str | None = None
    replace: bool = False
    """Whether another filter of that name may be replaced. Its place is then forgotten."""


class Place(Body):
    arrival: int = Field(ge=0)
    """That of the digest which was read."""


@router.get("/digest")
def digest(
    context: Context,
    filters: Filtered,
    watchlist: Annotated[str | None, Query(description="What is unread in this watchlist.")] = None,
    after: Annotated[
        int | None, Query(ge=0, le=10**18, description="Only what came after this `arrival`.")
    ] = None,
    limit: Annotated[int, Query(ge=0, le=100, description="Storylines to summarize.")] = 10,
    words: Annotated[int | None, Query(ge=1, le=5000, description="For each summary.")] = None,
) -> Digest:
    """The top storylines of the last seven days, and what is new in each."""
    return context.result(
        tasks.digest(
            context.version, filters, watchlist=watchlist, after=after, limit=limit, words=words
        )
    )


@router.get("/watchlists")
def watchlists(context: Context) -> list[Watchlist]:
    """The saved filters."""
    return context.archive.watchlists()


@router.put("/watchlists/{name:path}")
def watch(context: Context, name: str, conditions: Conditions) -> Watchlist:
    """Save a filter under a name. A name that another filter has is refused with 409."""
    return context.archive.watch(name, **conditions.model_dump())


@router.post("/watchlists/{name:path}/read", status_code=204)
def mark_read(context: Context, name: str, place: Place) -> None:
    """Make the watchlist's next digest start where this one ended."""
    context.archive.mark_read(name, arrival=place.arrival)


@router.delete("/watchlists/{name:path}", status_code=204)
def unwatch(context: Context, name: str) -> None:
    """Delete a watchlist."""
    context.archive.unwatch(name)
