"""Rename, merge, split, move and remove."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Query, Response

from newsloom.archive import Archive
from newsloom.archive.reading.overviews import contents_key
from newsloom.errors import InputError, NotFoundError, StaleError
from newsloom.models import Article, Event
from newsloom.web.context import Context
from newsloom.web.pages.pickers import Group, similar_groups
from newsloom.web.responses.html import address, page, path_of, see_other
from newsloom.web.resubmission import OnceRoute

router = APIRouter(route_class=OnceRoute)

Text = Annotated[str, Form()]
Action = Literal["rename", "merge", "split", "move"]

_ARTICLES_NAMED = 10


@router.get("/correct/{public_id}")
def corrections_page(
    context: Context, public_id: str, tick: Annotated[list[str] | None, Query()] = None
) -> Response:
    item = context.archive.get(public_id)
    if isinstance(item, Article):
        return see_other(address(f"/correct/{item.event}", tick=item.id))
    return _corrections_page(context, item, ticked=tick or ())


@router.get("/correct/{public_id}/merge")
def ask_to_merge(context: Context, public_id: str, target: str = "") -> Response:
    group = _group(context.archive, public_id)
    other = _group(context.archive, target) if target else None
    if other == group and target != public_id:  # Merged already, as after Back.
        return see_other(path_of(group.id))
    if other is None or other == group or type(other) is not type(group):
        return _corrections_page(context, group, problem="Choose another one to merge with.")
    return page(context.request, "confirm/merge.html", group=group, other=other)


@router.post("/correct/{public_id}")
def correct(
    context: Context,
    public_id: str,
    action: Annotated[Action, Form()],
    title: Text = "",
    target: Text = "",
    members: Annotated[list[str] | None, Form()] = None,
) -> Response:
    group = _group(context.archive, public_id)
    try:
        if (
            action == "merge"
            and target not in ("", public_id)
            and context.archive.get(target) == group
        ):
            return see_other(path_of(group.id))  # Merged already.
        result = _corrected(context.archive, group, action, title, target, members or [])
    except InputError as error:
        return _corrections_page(context, group, ticked=members or (), problem=str(error))
    return see_other(_announced(path_of(result.id), context.archive))


@router.get("/remove/{public_id}")
def ask_to_remove(context: Context, public_id: str) -> Response:
    articles = context.archive.articles_of(public_id)
    return page(
        context.request,
        "confirm/remove.html",
        item=context.archive.get(public_id),
        total=len(articles),
        first=articles[:_ARTICLES_NAMED],
        contents=contents_key(context.archive, public_id),
    )


@router.post("/remove/{public_id}")
def remove(context: Context, public_id: str, contents: Text) -> Response:
    """`contents` names what the question showed: what has joined since was not agreed to."""
    archive = context.archive
    item = archive.get(public_id)
    if contents != contents_key(archive, public_id):
        raise StaleError("It has changed since you were asked, so nothing was removed.")
    archive.remove(item)
    return see_other(_announced(_nearest_page(archive, item), archive))


def _announced(path: str, archive: Archive) -> str:
    """The page there will name the change that was just made, and offer to undo it."""
    return address(path, done=archive.last_change and archive.last_change.id)


def _corrections_page(
    context: Context, group: Group, *, ticked: Sequence[str] = (), problem: str | None = None
) -> Response:
    return page(
        context.request,
        "correct.html",
        status=400 if problem else 200,
        group=group,
        kind="events" if isinstance(group, Event) else "storylines",
        members=context.archive.members(group),
        offered=similar_groups(context.archive, group),
        ticked=ticked,
        problem=problem,
    )


def _corrected(
    archive: Archive, group: Group, action: Action, title: str, target: str, members: list[str]
) -> Group:
    if action in ("split", "move") and not members:
        raise InputError("Tick at least one member first.")
    if action in ("merge", "move") and (not target or _group(archive, target) == group):
        raise InputError("Choose where they should go.")
    match action:
        case "rename":
            return archive.rename(group, title)
        case "merge":
            return archive.merge(group, target)
        case "split":
            return archive.split(group, members)[0]
        case "move":
            return archive.move(members, target)


def _group(archive: Archive, public_id: str) -> Group:
    item = archive.get(public_id)
    if isinstance(item, Article):
        raise InputError(f"{public_id} is an article, not an event or a storyline")
    return item


def _nearest_page(archive: Archive, removed: Article | Group) -> str:
    """That of the smallest group which held it and is still there."""
    for holder in (getattr(removed, "event", None), getattr(removed, "storyline", None)):
        with suppress(NotFoundError):
            if holder:
                return path_of(_group(archive, holder).id)
    return "/articles"
