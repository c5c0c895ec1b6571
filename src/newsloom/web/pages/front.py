"""The front page."""

from fastapi import APIRouter, Request, Response

from newsloom.archive import Archive
from newsloom.archive.base import Filters
from newsloom.archive.reading import overviews
from newsloom.archive.reading.selected import Strand
from newsloom.models import Storyline
from newsloom.store.groups import Order
from newsloom.web.caching import aggregates, tasks
from newsloom.web.context import Context
from newsloom.web.pages.asking import asked_instead
from newsloom.web.pages.filtering import PageFilters, PageNumber, Pager, filter_bar
from newsloom.web.responses.downloads import AskedForm, Export
from newsloom.web.responses.html import COOKIE_SECONDS, page, see_other

router = APIRouter()

_BESIDE = 5
_VISIT_SECONDS = 30 * 60


@router.get("/")
def front_page(
    context: Context,
    filters: PageFilters,
    sort: Order = "rank",
    number: PageNumber = 1,
    form: AskedForm = None,
) -> Response:
    if not form and (answer := asked_instead(filters)):
        return answer
    archive = context.archive
    if form:
        everything = archive.storylines(sort=sort, **filters)
        return Export.of_list("storylines", Storyline, everything, context.ui).download(form)
    arrival = overviews.last_arrival(archive)
    cookie = f"newsloom_seen_{archive.id[:8]}"
    seen = _seen_before_this_visit(context.request, cookie, arrival)
    if not aggregates.totals(context, {})["articles"]:
        return see_other("/add")
    counts = aggregates.totals(context, filters)
    pager = Pager(number, len(tasks.FRONT_SENTENCES), counts["storylines"])
    told = tasks.latest(context.version, filters, sort, pager.offset)
    context.begin(told)
    strands = _strands(context, filters, sort, pager)
    response = page(
        context.request,
        "front.html",
        bar=filter_bar(context, filters),
        totals=counts,
        pager=pager,
        sort=sort,
        strands=strands,
        latest=context.remember(
            lambda: archive.events(limit=_BESIDE, **filters), "latest", filters
        ),
        seen=seen,
        arrivals=context.remember(
            lambda: overviews.arrivals(archive.view(**filters), after=seen, limit=_BESIDE),
            "arrivals",
            seen,
            filters,
        ),
        watchlists=context.remember(lambda: _unread(archive), "unread"),
        told=context.result(told),
    )
    response.set_cookie(cookie, str(arrival), COOKIE_SECONDS, httponly=True)
    response.set_cookie(f"{cookie}_before", str(seen), _VISIT_SECONDS, httponly=True)
    return response


def _strands(context: Context, filters: Filters, sort: Order, pager: Pager) -> list[Strand]:
    view = context.archive.view(**filters)
    return context.remember(
        lambda: view.strands(sort=sort, limit=pager.size, offset=pager.offset, elements=False),
        *("front", filters, sort, pager.offset),
    )


def _unread(archive: Archive) -> dict[str, int]:
    return {each.name: archive.unread(each.name) for each in archive.watchlists()}


def _seen_before_this_visit(request: Request, cookie: str, arrival: int) -> int:
    """The last import of the previous visit. A visit ends after half an hour away."""
    seen = request.cookies.get(f"{cookie}_before") or request.cookies.get(cookie, "")
    return min(int(seen[:18]), arrival) if seen.isdecimal() else arrival
