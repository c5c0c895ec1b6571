"""A storyline's threads, as a selection shows them."""

import sqlite3
from collections.abc import Sequence
from dataclasses import replace
from statistics import mode
from typing import Any

from newsloom.archive.names.resolved import with_resolved_names
from newsloom.archive.reading import selected
from newsloom.archive.reading.parts import EventParts
from newsloom.archive.reading.selected import Strand
from newsloom.grouping.states import resumed_day, state_on
from newsloom.grouping.threads.thread import Thread
from newsloom.grouping.titles.distinct import distinct_titles, with_period
from newsloom.models import Event, Storyline, Summary
from newsloom.store import groups, rollups, tallies, threads
from newsloom.store.ids import Key, number_of
from newsloom.store.membership import group_of
from newsloom.store.selection import EVERYTHING, Selection
from newsloom.store.threads import ThreadRow


def threads_of(db: sqlite3.Connection, selection: Selection, storyline: int) -> list[Thread]:
    """Those that have a selected article, in order of time. A small storyline has none."""
    if not (rows := threads.of_storyline(db, storyline)):
        return []
    today = selected.now(db, selection)
    (whole,) = groups.read_storylines(db, [storyline], now=today)
    members = [groups.read_outlines(db, row.events) for row in rows]
    shown = [_thread(row, whole, events, today) for row, events in zip(rows, members, strict=True)]
    if selection != EVERYTHING:
        parts = EventParts(db, tallies.picks_by_event(db, selection, "storylines", [storyline]))
        told = {event.id: event for event in parts.outlines}
        wholes = [(each, [told[one] for one in each.event_ids if one in told]) for each in shown]
        wholes = [(each, events) for each, events in wholes if events]
        described = selected.described(db, wholes, parts, selection.until)
        shown = [
            replace(each, event_ids=tuple(event.id for event in events), **_course(events, today))
            for each, (_, events) in zip(described, wholes, strict=True)
        ]
        members = [events for _, events in wholes]
    general = rollups.automatic_title(db, storyline)
    shown = [
        replace(each, title=with_period(each.title, events)) if _is_period(each, general) else each
        for each, events in zip(shown, members, strict=True)
    ]
    titles = distinct_titles(shown)
    shown = [replace(each, title=titles.get(each.id, each.title)) for each in shown]
    return with_resolved_names(db, shown)


def numbered(db: sqlite3.Connection, selection: Selection, number: int) -> list[Thread]:
    """One thread, or none if it has no selected article."""
    siblings = threads_of(db, selection, threads.storyline_of(db, number))
    return [thread for thread in siblings if number_of(thread.id) == number]


def threads_cited(
    db: sqlite3.Connection, selection: Selection, storyline: int, summary: Summary
) -> tuple[Thread, ...]:
    """The threads that a summary of the storyline draws on, in the order of its sentences."""
    if not (found := threads_of(db, selection, storyline)):
        return ()
    holder = {event: thread for thread in found for event in thread.event_ids}
    cited = (Key("a", number_of(str(each.citations[0].article))) for each in summary.sentences)
    events = (str(group_of(db, article)) for article in cited)
    return tuple(dict.fromkeys(holder[event] for event in events if event in holder))


def with_events(db: sqlite3.Connection, selection: Selection, thread: Thread) -> Strand:
    numbers = [number_of(each) for each in thread.event_ids]
    return Strand(thread, tuple(selected.events(db, selection, numbers)))


def _is_period(thread: Thread, storyline_title: str | None) -> bool:
    """Whether only its time sets it apart: it has the storyline's title, or a bare subject's."""
    names = thread.elements.locations, thread.elements.persons, thread.elements.organizations
    return thread.title == storyline_title or any(thread.title in each[:1] for each in names)


def _thread(row: ThreadRow, whole: Storyline, events: Sequence[Event], today: str | None) -> Thread:
    return Thread(
        id=f"t{row.number}",
        title=row.title or whole.title,
        **_course(events, today),
        events=len(events),
        articles=sum(event.articles for event in events),
        sources=row.sources,
        lang=mode(event.lang for event in events),
        elements=row.elements,
        storyline=whole.id,
        event_ids=tuple(event.id for event in events),
    )


def _course(events: Sequence[Event], today: str | None) -> dict[str, Any]:
    spans = sorted((each.start, each.end) for each in events if each.start and each.end)
    start, end = (spans[0][0], max(end for _, end in spans)) if spans else (None, None)
    state = state_on(today, start=start, end=end, resumed=resumed_day(spans))
    return {"start": start, "end": end, "state": state}
