"""Corrections and their history. The header `Newsloom-Change` gives a correction's id."""

from dataclasses import dataclass
from typing import Annotated, TypeVar

from fastapi import APIRouter, Query, Response
from pydantic import Field

from newsloom.models import Change, Event, Storyline
from newsloom.web.api.shapes import Body
from newsloom.web.context import Context

router = APIRouter(tags=["Correct"])

Result = TypeVar("Result")


class Ids(Body):
    ids: list[str]


class SplitRequest(Body):
    id: str
    members: list[str]


class MoveRequest(Body):
    members: list[str]
    to: str


class RenameRequest(Body):
    id: str
    title: str
    """An empty title brings the automatic one back."""


class UndoRequest(Body):
    change: str | None = Field(None, min_length=1)
    """The change that is meant. If it is no longer the last, the answer is 409."""


@dataclass(frozen=True, slots=True)
class Removal:
    """How many articles went."""

    removed: int


@router.post("/merge")
def merge(context: Context, asked: Ids, response: Response) -> Event | Storyline:
    """Join events, or storylines. The oldest id stays and the others lead to it."""
    return changed(context.archive.merge(*asked.ids), context, response)


@router.post("/split")
def split(context: Context, asked: SplitRequest, response: Response) -> list[Event | Storyline]:
    """Part members from their group. Gives their part, then the rest."""
    return changed(list(context.archive.split(asked.id, asked.members)), context, response)


@router.post("/move")
def move(context: Context, asked: MoveRequest, response: Response) -> Event | Storyline:
    """Move articles to an event, or events or articles to a storyline."""
    return changed(context.archive.move(asked.members, asked.to), context, response)


@router.post("/rename")
def rename(context: Context, asked: RenameRequest, response: Response) -> Event | Storyline:
    """Give an event or a storyline a title."""
    return changed(context.archive.rename(asked.id, asked.title), context, response)


@router.post("/remove")
def remove(context: Context, asked: Ids, response: Response) -> Removal:
    """Delete articles, or all of a group's, for good: there is no undo, and imports skip them."""
    return changed(Removal(context.archive.remove(*asked.ids)), context, response)


@router.get("/history")
def history(
    context: Context,
    limit: Annotated[int, Query(ge=1, le=1000, description="Changes to list.")] = 50,
    offset: Annotated[int, Query(ge=0, le=10**15, description="Changes to pass over.")] = 0,
) -> list[Change]:
    """Imports and corrections, newest first. At most one is `undoable`."""
    return context.archive.history(limit=limit, offset=offset)


@router.get("/history/{id}")
def change(context: Context, id: str) -> Change:
    """One import or correction."""
    return context.archive.change(id)


@router.post("/undo")
def undo(context: Context, asked: UndoRequest | None = None) -> Change:
    """Take back the last import or correction. What feeds have brought since stays."""
    return context.archive.undo(asked.change if asked else None)


def changed(result: Result, context: Context, response: Response) -> Result:
    if made := context.archive.last_change:
        response.headers["Newsloom-Change"] = made.id
    return result
