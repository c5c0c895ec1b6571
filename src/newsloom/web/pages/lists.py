"""Lists of events and of articles, and the Atom feed."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from xxhash import xxh3_64_hexdigest

from newsloom.archive.reading.view import ArticleOrder
from newsloom.models import Article, Event, Storyline
from newsloom.render.atom import FEED_ENTRIES, events_feed
from newsloom.render.matches import exported
from newsloom.store.groups import Order
from newsloom.web.caching import aggregates
from newsloom.web.context import Context
from newsloom.web.pages.asking import asked_instead
from newsloom.web.pages.filtering import PageFilters, PageNumber, Pager, filter_bar
from newsloom.web.responses.downloads import AskedForm, Export
from newsloom.web.responses.html import address, page, without

router = APIRouter()

_LIST_LENGTH = 30


@router.get("/events")
def events_page(
    context: Context,
    filters: PageFilters,
    sort: Order = "date",
    number: PageNumber = 1,
    form: AskedForm = None,
) -> Response:
    if not form and (answer := asked_instead(filters)):
        return answer
    archive = context.archive
    if form:
        everything = archive.events(sort=sort, **filters)
        return Export.of_list("events", Event, everything, context.ui).download(form)
    counts = aggregates.totals(context, filters)
    pager = Pager(number, _LIST_LENGTH, counts["events"])

    def listed() -> list[tuple[Event, Storyline]]:
        events = archive.events(sort=sort, limit=pager.size, offset=pager.offset, **filters)
        view = archive.view(**without(filters, "within"))
        homes = {home: view.storyline(home) for home in {event.storyline for event in events}}
        return [(event, homes[event.storyline]) for event in events]

    return page(
        context.request,
        "events.html",
        bar=filter_bar(context, filters),
        coverage=aggregates.coverage(context, filters),
        totals=counts,
        pager=pager,
        sort=sort,
        events=context.remember(listed, "events", filters, sort, number),
    )


@router.get("/articles")
def articles_page(
    context: Context,
    filters: PageFilters,
    sort: ArticleOrder = "date",
    number: PageNumber = 1,
    form: AskedForm = None,
) -> Response:
    if not form and (answer := asked_instead(filters)):
        return answer
    view = context.archive.view(**filters)
    if form:
        everything, extra = exported(view, form, sort=sort)
        return Export.of_list("articles", Article, everything, context.ui, extra).download(form)
    counts = aggregates.totals(context, filters)
    pager = Pager(number, _LIST_LENGTH, counts["articles"])
    return page(
        context.request,
        "articles.html",
        bar=filter_bar(context, filters),
        coverage=aggregates.coverage(context, filters),
        totals=counts,
        pager=pager,
        sort=sort,
        articles=view.articles(sort=sort, limit=pager.size, offset=pager.offset),
    )


@router.get("/feed.atom")
def atom_feed(
    context: Context,
    filters: PageFilters,
    limit: Annotated[int, Query(ge=0, le=1000)] = FEED_ENTRIES,
) -> Response:
    archive = context.archive
    home = address(f"{context.request.base_url}events", **filters)

    def write() -> str:
        view = archive.view(**filters)
        return events_feed(view, view.last_reported(limit), filters, home=home)

    feed = context.remember(write, "atom", home, limit).encode()
    headers = {"ETag": f'"{xxh3_64_hexdigest(feed)}"'}
    if headers["ETag"] in context.request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return Response(feed, headers=headers, media_type="application/atom+xml")
