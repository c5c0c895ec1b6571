"""Corrections. No later import undoes one."""

from dataclasses import dataclass

from fastapi import APIRouter

from newsloom.models import Event, Storyline
from newsloom.web.api.shapes import Body
from newsloom.web.visits import Visit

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
def merge(visit: Visit, asked: Ids) -> Event | Storyline:
    """Join events, or storylines. The oldest id stays and the others lead to it."""
    return visit.archive.merge(*asked.ids)


@router.post("/split")
def split(visit: Visit, asked: SplitRequest) -> list[Event | Storyline]:
    """Part members from their group. Gives their part, then the rest."""
    return list(visit.archive.split(asked.id, asked.members))


@router.post("/move")
def move(visit: Visit, asked: MoveRequest) -> Event | Storyline:
    """Move articles to an event, or events or articles to a storyline."""
    return visit.archive.move(asked.members, asked.to)


@router.post("/rename")
def rename(visit: Visit, asked: RenameRequest) -> Event | Storyline:
    """Give an event or a storyline a title."""
    return visit.archive.rename(asked.id, asked.title)


@router.post("/remove")
def remove(visit: Visit, asked: Ids) -> Removal:
    """Delete articles, or all of a group's, for good: later imports skip them."""
    return Removal(visit.archive.remove(*asked.ids))
