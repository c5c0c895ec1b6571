"""A thread, as an archive gives it out."""

from collections.abc import Iterable
from dataclasses import dataclass
from heapq import nlargest
from operator import attrgetter

from newsloom.models import Event, Storyline


@dataclass(frozen=True, slots=True)
class Thread(Storyline):
    """One strand of a large storyline. It is described as a storyline is, and its id is like t4."""

    storyline: str
    event_ids: tuple[str, ...]
    """In date order."""


def events_of(thread: Thread, events: Iterable[Event]) -> list[Event]:
    """Those of its storyline's events that are in it."""
    members = set(thread.event_ids)
    return [event for event in events if event.id in members]


def main_events(thread: Thread, events: Iterable[Event], most: int = 3) -> list[Event]:
    """Its most widely reported events, in the order given."""
    members = events_of(thread, events)
    main = {each.id for each in nlargest(most, members, key=attrgetter("sources", "articles"))}
    return [event for event in members if event.id in main]
