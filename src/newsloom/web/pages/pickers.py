"""The events and storylines that a list to choose from offers."""

import re
from contextlib import suppress
from typing import Annotated, Literal

from fastapi import APIRouter, Query

from newsloom.archive import Archive
from newsloom.archive.reading.overviews import whole_storylines
from newsloom.errors import InputError
from newsloom.models import Event, Storyline
from newsloom.render.wording import choice_label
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
    found: dict[str, Group] = {}
    quoted = [each.replace('"', " ").join('""') for each in keywords]
    for query in (" ".join(quoted), quoted, None):
        if len(found) <= _OFFERED:
            view, most = archive.view(query=query), _OFFERED + 1
            is_event = isinstance(group, Event)
            similar = view.events(limit=most) if is_event else whole_storylines(view, limit=most)
            found |= {each.id: each for each in similar}
    return [each for each in found.values() if each.id != group.id][:_OFFERED]


def _found(archive: Archive, kind: Kind, words: str) -> list[Group]:
    """By id, or else by a name that a user gave, then by the words of its articles."""
    is_event = kind == "events"
    # Half-typed words are no mistake: they find nothing.
    with suppress(InputError):
        if _ID.fullmatch(words):
            return [(archive.event if is_event else archive.storyline)(words.lower())]
        if words:
            view = archive.view(query=words)
            named = (each for each in archive.named() if isinstance(each, Event) == is_event)
            typed = fold(words).split()
            return [
                *(each for each in named if all(word in fold(each.title) for word in typed)),
                *(
                    view.events(sort="rank", limit=_OFFERED)
                    if is_event
                    else whole_storylines(view, limit=_OFFERED)
                ),
            ]
    return []
