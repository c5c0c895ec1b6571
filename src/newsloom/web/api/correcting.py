"""Corrections. No later import undoes one."""

from dataclasses import dataclass

from fastapi import APIRouter

from newsloom.models import Event, Storyline
from newsloom.web.api.shapes import Body
from newsloom.web.context import Context

router = APIRouter(tags=["Correct"])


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


@dataclass(frozen=True, slots=True)
class Removal:
    """How many articles went."""

    removed: int


@router.post("/merge")
def merge(context: Context, asked: Ids) -> Event | Storyline:
    """Join events, or storylines. The oldest id stays and the others lead to it."""
    return context.archive.merge(*asked.ids)


@router.post("/split")
def split(context: Context, asked: SplitRequest) -> list[Event | Storyline]:
    """Part members from their group. Gives their part, then the rest."""
    return list(context.archive.split(asked.id, asked.members))


@router.post("/move")
def move(context: Context, asked: MoveRequest) -> Event | Storyline:
    """Move articles to an event, or events or articles to a storyline."""
    return context.archive.move(asked.members, asked.to)


@router.post("/rename")
def rename(context: Context, asked: RenameRequest) -> Event | Storyline:
    """Give an event or a storyline a title."""
    return context.archive.rename(asked.id, asked.title)


@router.post("/remove")
def remove(context: Context, asked: Ids) -> Removal:
    """Delete articles, or all of a group's, for good: later imports skip them."""
    return Removal(context.archive.remove(*asked.ids))
