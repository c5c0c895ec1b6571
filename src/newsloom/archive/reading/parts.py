"""Events as their selected articles show them, worked out only as far as they are asked for."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from newsloom.grouping.descriptions import TITLE_CHARS, describe_event, event_titles, telling_events
from newsloom.models import Elements, Event
from newsloom.store import groups, rollups, tallies
from newsloom.store.ids import number_of
from newsloom.store.tallies import Pick


def originals(picks: Sequence[Pick]) -> dict[int, int]:
    """For each article, the one that stands for its text: the original, or the first reprint."""
    standing: dict[int, int] = {}
    for pick in sorted(picks, key=lambda pick: (pick.copy_of is not None, pick.number)):
        standing.setdefault(pick.copy_of or pick.number, pick.number)
    return {pick.number: standing[pick.copy_of or pick.number] for pick in picks}


def standing(picks: Sequence[Pick]) -> list[int]:
    return [number for number, original in originals(picks).items() if number == original]


class EventParts:
    """`picks` are the selected articles of each event."""

    def __init__(self, db: sqlite3.Connection, picks: Mapping[int, Sequence[Pick]]) -> None:
        self._db = db
        self._partial: dict[str, list[int]] = {}
        self.picks: dict[str, Sequence[Pick]] = {}
        self.outlines: list[Event] = []
        """With their days and counts, but no elements. One that is not whole has no title yet."""
        for event, chosen in zip(groups.read_outlines(db, [*picks]), picks.values(), strict=True):
            self.picks[event.id] = chosen
            if len(chosen) < event.articles:
                self._partial[event.id] = texts = standing(chosen)
                event = replace(event, title="", **describe_event(chosen, len(texts))._asdict())
            self.outlines.append(event)

    def titled(self, events: Sequence[Event]) -> list[Event]:
        """Under their automatic titles."""
        partial = {each.id: self._partial[each.id] for each in events if each.id in self._partial}
        if not partial:
            return list(events)
        read = iter(rollups.openings(self._db, _joined(partial.values()), TITLE_CHARS))
        reports = [[next(read) for _ in numbers] for numbers in partial.values()]
        titles = dict(zip(partial, event_titles(reports), strict=True))
        return [replace(e, title=titles[e.id]) if e.id in titles else e for e in events]

    def with_elements(self, events: Sequence[Event]) -> list[Event]:
        found = self._elements(events)
        return [replace(event, elements=each) for event, each in zip(events, found, strict=True)]

    def combined_elements(self, events: Sequence[Event]) -> Elements:
        from newsloom.text.elements import combine_elements

        return combine_elements(self._elements(telling_events(events)))

    def _elements(self, events: Sequence[Event]) -> list[Elements]:
        whole = [number_of(each.id) for each in events if each.id not in self._partial]
        stored = iter(groups.read_events(self._db, whole))
        if len(whole) == len(events):
            return [each.elements for each in stored]
        from newsloom.text.elements import combine_elements

        texts = _joined(self._partial.get(each.id, ()) for each in events)
        read = iter(tallies.elements_of(self._db, texts))
        return [
            combine_elements(next(read) for _ in self._partial[each.id])
            if each.id in self._partial
            else next(stored).elements
            for each in events
        ]


def _joined(lists: Iterable[Sequence[int]]) -> list[int]:
    return [number for numbers in lists for number in numbers]
