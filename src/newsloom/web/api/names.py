"""People, organizations and places, and the user's corrections to them."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from newsloom.archive.names.results import Alias, CountedName, Name, Statements
from newsloom.models import EntityType
from newsloom.web.api.correcting import changed
from newsloom.web.api.shapes import Body, Window
from newsloom.web.context import Context, Filtered

router = APIRouter(tags=["Names"])

Typed = Annotated[str, Query(description="A name in any spelling, an acronym or a ticker.")]


class AliasRequest(Body):
    name: str
    spellings: list[str]


class PartRequest(Body):
    spellings: list[str]
    name: str | None = None
    """If it is given, each spelling must be one of this name's."""


@router.get("/names")
def names(
    context: Context,
    filters: Filtered,
    window: Window,
    like: Annotated[str, Query(description="A name, or a part of one, to look for.")] = "",
    type: EntityType | None = None,
) -> list[CountedName]:
    """The names that most of the matching articles are about."""
    return context.archive.names(
        like, type=type, limit=window.limit, offset=window.offset, **filters
    )


@router.get("/name")
def name(context: Context, name: Typed) -> Name:
    """The name that a spelling stands for. If none or several do, a 404 gives the near ones."""
    return context.archive.name(name)


@router.get("/statements")
def statements(
    context: Context,
    filters: Filtered,
    name: Typed,
    limit: Annotated[int, Query(ge=1, le=100, description="Statements to list.")] = 10,
) -> Statements:
    """What a person or a body has lately said, cited."""
    return context.archive.statements(name, limit=limit, **filters)


@router.get("/aliases")
def aliases(context: Context) -> list[Alias]:
    """The spellings that have been joined or parted."""
    return context.archive.aliases()


@router.post("/alias")
def alias(context: Context, asked: AliasRequest, response: Response) -> Name:
    """Join spellings to a name, for good and across languages."""
    return changed(context.archive.alias(asked.name, *asked.spellings), context, response)


@router.post("/part")
def part(context: Context, asked: PartRequest, response: Response) -> list[Name]:
    """Make each spelling a name of its own."""
    return changed(context.archive.part(*asked.spellings, name=asked.name), context, response)
