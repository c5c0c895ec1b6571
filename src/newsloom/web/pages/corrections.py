"""Rename, merge, split and move."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response

from newsloom.archive import Archive
from newsloom.errors import InputError
from newsloom.models import Article, Event, Storyline
from newsloom.web.context import Context
from newsloom.web.responses.html import address, page, path_of, see_other

router = APIRouter()

Text = Annotated[str, Form()]

_OFFERED = 15
_TELLING_WORDS = 2


@router.get("/correct/{public_id}")
def corrections_page(context: Context, public_id: str) -> Response:
    members = context.archive.members(public_id)
    group = context.archive.get(public_id)
    assert not isinstance(group, Article)
    return page(
        context.request,
        "correct.html",
        group=group,
        kind="events" if isinstance(group, Event) else "storylines",
        members=[member.item for member in members],
        offered=_alike(context.archive, group),
    )


@router.post("/correct/{public_id}")
def correct(
    context: Context,
    public_id: str,
    action: Annotated[Literal["rename", "merge", "split", "move"], Form()],
    title: Text = "",
    target: Text = "",
    members: Annotated[list[str] | None, Form()] = None,
) -> Response:
    archive = context.archive
    if action in ("split", "move") and not members:
        raise InputError("Tick at least one member first.")
    if action in ("merge", "move") and not target:
        raise InputError("Choose where they should go.")
    match action:
        case "rename":
            result = archive.rename(public_id, title)
        case "merge":
            result = archive.merge(public_id, target)
        case "split":
            result, _ = archive.split(public_id, members or ())
        case "move":
            result = archive.move(members or (), target)
    return see_other(address(path_of(result.id), done=action))


def _alike(archive: Archive, group: Event | Storyline) -> list[Event | Storyline]:
    """The groups that a user is most likely to want: those that share its first keywords."""
    keywords = group.elements.keywords[:_TELLING_WORDS]
    find = archive.events if isinstance(group, Event) else archive.storylines
    found: dict[str, Event | Storyline] = {}
    for query in (" ".join(keywords), keywords, None):
        if len(found) <= _OFFERED:
            found |= {each.id: each for each in find(query=query, limit=_OFFERED + 1)}
    return [each for each in found.values() if each.id != group.id][:_OFFERED]
