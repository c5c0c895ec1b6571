"""Save a watchlist, mark it as read, and delete it."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from newsloom.errors import NameTakenError, NotFoundError, StaleError
from newsloom.web.announcements import Marking, announced
from newsloom.web.context import Context
from newsloom.web.responses.html import address, page, see_other
from newsloom.web.resubmission import OnceRoute

router = APIRouter(route_class=OnceRoute)

Text = Annotated[str, Form()]
Texts = Annotated[list[str] | None, Form()]


@router.post("/watchlists")
def watch(
    context: Context,
    name: Text = "",
    query: Texts = None,
    about: Texts = None,
    mentions: Texts = None,
    source: Texts = None,
    lang: Text = "",
    replace: Text = "",
) -> Response:
    """`replace` names the watchlist that the visitor has agreed to lose."""
    try:
        saved = context.archive.watch(
            replace or name,
            query=query,
            about=about,
            mentions=mentions,
            source=source,
            lang=lang,
            replace=bool(replace),
        )
    except NameTakenError:
        given = {"query": query, "about": about, "mentions": mentions, "source": source}
        conditions = {key: values or [] for key, values in given.items()}
        conditions["lang"] = [lang] if lang else []
        return page(
            context.request, "confirm/replace.html", status=409, name=name, conditions=conditions
        )
    return see_other(address("/digest", watchlist=saved.name))


@router.post("/watchlists/read")
def mark_read(context: Context, name: Text, arrival: Annotated[int, Form(ge=0)]) -> Response:
    archive = context.archive
    before = archive.read_up_to(name)
    archive.mark_read(name, arrival=arrival)
    return see_other(address("/", done=Marking(name, before, archive.read_up_to(name)).id))


@router.post("/watchlists/unread")
def undo_marking(context: Context, marking: Text) -> Response:
    done = announced(context.archive, marking)
    if not isinstance(done, Marking):
        raise StaleError("Nothing was undone: that is no longer the last change.")
    context.archive.mark_unread(done.watchlist, after=done.before)
    return see_other(address("/digest", watchlist=done.watchlist))


@router.get("/watchlists/delete")
def ask_to_unwatch(context: Context, name: str) -> Response:
    if name not in (each.name for each in context.archive.watchlists()):
        raise NotFoundError("There is no such watchlist.")
    return page(context.request, "confirm/unwatch.html", name=name)


@router.post("/watchlists/delete")
def unwatch(context: Context, name: Text) -> Response:
    context.archive.unwatch(name)
    return see_other("/")
