"""The list of imports and corrections, and taking one back."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Form, Response

from newsloom.archive import Archive
from newsloom.errors import NotFoundError, StaleError
from newsloom.models import Article, Change, Event, Storyline
from newsloom.web.context import Context
from newsloom.web.pages.filtering import PageNumber
from newsloom.web.responses.html import address, page, path_of, see_other
from newsloom.web.resubmission import OnceRoute

router = APIRouter(route_class=OnceRoute)

_LIST_LENGTH = 50


@router.get("/history")
def history_page(context: Context, number: PageNumber = 1) -> Response:
    return _history_page(context, number)


@router.post("/undo")
def undo(context: Context, change: Annotated[str, Form(min_length=1)]) -> Response:
    archive = context.archive
    try:
        undone = archive.undo(change)
    except StaleError:
        return _history_page(context, 1, problem=_why_stale(archive, archive.change(change)))
    group = _group_of(archive, undone)
    return see_other(address(path_of(group.id) if group else "/history", done=undone.id))


def _history_page(context: Context, number: int, *, problem: str | None = None) -> Response:
    archive = context.archive
    found = archive.history(limit=_LIST_LENGTH + 1, offset=(number - 1) * _LIST_LENGTH)
    return page(
        context.request,
        "history.html",
        status=409 if problem else 200,
        changes=[(change, _group_of(archive, change)) for change in found[:_LIST_LENGTH]],
        number=number,
        more=len(found) > _LIST_LENGTH,
        problem=problem,
    )


def _group_of(archive: Archive, change: Change) -> Event | Storyline | None:
    """The group that it was made to, if that is still there."""
    with suppress(NotFoundError):
        if change.target and not isinstance(group := archive.get(change.target), Article):
            return group
    return None


def _why_stale(archive: Archive, change: Change) -> str:
    if change.undone:
        return "Nothing was undone: that change has been undone already."
    for each in archive.history(limit=_LIST_LENGTH):
        if each == change:
            break
        if each.undoable:
            return "Nothing was undone: that is no longer the last change."
    return "Nothing was undone: that change is out of reach."
