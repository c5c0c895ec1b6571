"""Save a watchlist, mark it as read, and delete it."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from newsloom.errors import NotFoundError
from newsloom.web import changes
from newsloom.web.context import Context
from newsloom.web.responses.html import address, page, see_other
from newsloom.web.resubmission import OnceRoute

router = APIRouter(route_class=OnceRoute)

Text = Annotated[str, Form()]
Texts = Annotated[list[str] | None, Form()]


@router.post("/watchlists")
def watch(
    context: Context, name: Text = "", query: Texts = None, source: Texts = None, lang: Text = ""
) -> Response:
    saved = context.archive.watch(name, query=query, source=source, lang=lang)
    return see_other(address("/digest", watchlist=saved.name))


@router.post("/watchlists/read")
def mark_read(context: Context, name: Text, arrival: Annotated[int, Form(ge=0)]) -> Response:
    changes.mark_read(context, name, arrival)
    return see_other("/")


@router.get("/watchlists/delete")
def ask_to_unwatch(context: Context, name: str) -> Response:
    if name not in (each.name for each in context.archive.watchlists()):
        raise NotFoundError("There is no such watchlist.")
    return page(context.request, "confirm/unwatch.html", name=name)


@router.post("/watchlists/delete")
def unwatch(context: Context, name: Text) -> Response:
    context.archive.unwatch(name)
    return see_other("/")
