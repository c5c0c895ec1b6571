"""The events and storylines that a list to choose from offers."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Literal

from fastapi import APIRouter, Query

from newsloom.archive import Archive, View
from newsloom.archive.reading.overviews import whole_storylines
from newsloom.errors import InputError
from newsloom.models import Event, Storyline
from newsloom.render.wording import choice_label
from newsloom.store.groups import Order
from newsloom.text.tokens import fold
from newsloom.web.context import Context

router = APIRouter()

Group = Event | Storyline
Kind = Literal["events", "storylines"]

_OFFERED = 15
_TELLING_WORDS = 2
_ID = re.compile(r"[es]\d+", re.IGNORECASE)


@router.get("/choices")
def choices(
    context: Context, kind: Annotated[list[Kind], Query()], words: str = "", besides: str = ""
) -> list[dict[str, str]]:
    found = (group for each in kind for group in _found(context.archive, each, words.strip()))
    return [
        {"id": group.id, "label": choice_label(group, context.ui)}
        for group in {group.id: group for group in found if group.id != besides}.values()
    ]


def similar_groups(archive: Archive, group: Group) -> list[Group]:
    """The groups that a user is most likely to want: those that share its first keywords."""
    keywords = group.elements.keywords[:_TELLING_WORDS]
    kind: Kind = "events" if isinstance(group, Event) else "storylines"
    found: dict[str, Group] = {}
    quoted = [each.replace('"', " ").join('""') for each in keywords]
    for query in (" ".join(quoted), quoted, None):
        if len(found) <= _OFFERED:
            view = archive.view(query=query)
            found |= {each.id: each for each in _top(view, kind, _OFFERED + 1, "date")}
    return [each for each in found.values() if each.id != group.id][:_OFFERED]


def _top(view: View, kind: Kind, limit: int, event_order: Order) -> Sequence[Group]:
    """A storyline is offered under its own title and days, not those of the matching articles."""
    if kind == "events":
        return view.events(sort=event_order, limit=limit)
    return whole_storylines(view, limit=limit)


def _found(archive: Archive, kind: Kind, words: str) -> list[Group]:
    """By id, or else by a name that a user gave, then by the words of its articles."""
    is_event = kind == "events"
    # Half-typed words are no mistake: they find nothing.
    with suppress(InputError):
        if _ID.fullmatch(words):
            return [(archive.event if is_event else archive.storyline)(words.lower())]
        if words:
            named = (each for each in archive.named() if isinstance(each, Event) == is_event)
            typed = fold(words).split()
            return [
                *(each for each in named if all(word in fold(each.title) for word in typed)),
                *_top(archive.view(query=words), kind, _OFFERED, "rank"),
            ]
    return []
