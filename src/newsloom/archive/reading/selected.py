"""Events and storylines as a selection shows them: described by the selected articles alone.

A group that is selected whole is read as it was stored. Any other is described afresh, by the
functions that described the stored one, so ask only for the groups that will be shown. It keeps
its stored title if the selected articles bear that out, except in a view of an earlier day.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import TypeVar

from newsloom.archive.names.resolved import with_resolved_names
from newsloom.archive.reading.parts import EventParts, standing
from newsloom.days import latest_plausible_day
from newsloom.grouping.descriptions import describe_storyline
from newsloom.grouping.states import resumed_day, state_on
from newsloom.grouping.titles.distinct import distinct_titles
from newsloom.models import Event, Storyline
from newsloom.store import articles, groups, rollups, tallies
from newsloom.store.groups import Order
from newsloom.store.ids import number_of
from newsloom.store.selection import EVERYTHING, Selection

Group = TypeVar("Group", Event, Storyline)
Whole = TypeVar("Whole", bound=Storyline)

_READ_FOR_A_STORED_TITLE = 16
_LEAST_BEARING_OUT = 0.15
_MOST = 0.6


@dataclass(frozen=True, slots=True)
class Strand:
    """A storyline with its selected events, in date order."""

    storyline: Storyline
    events: tuple[Event, ...]

    @property
    def latest(self) -> Event:
        """The most widely reported event of its last day."""
        return max(self.events, key=lambda event: (event.end or "", event.articles))


def now(db: sqlite3.Connection, selection: Selection) -> str | None:
    """The archive's newest day, had it ended where the selection does."""
    latest = latest_plausible_day()
    return articles.newest_day(db, min(selection.until or latest, latest))


def ranked(db: sqlite3.Connection, selection: Selection, *, limit: int | None = None) -> list[int]:
    """The storylines' numbers, the most widely covered first."""
    return groups.in_order(db, "storylines", selection, order="rank", limit=limit)


def storylines(
    db: sqlite3.Connection,
    selection: Selection,
    *,
    order: Order = "rank",
    limit: int | None = None,
    offset: int = 0,
) -> list[Storyline]:
    """One page of the storylines that have a selected article."""
    numbers = groups.in_order(db, "storylines", selection, order=order, limit=limit, offset=offset)
    return storylines_numbered(db, selection, numbers)


def storylines_numbered(
    db: sqlite3.Connection, selection: Selection, numbers: Sequence[int]
) -> list[Storyline]:
    """In the order given, less any that has no selected article."""
    if selection == EVERYTHING:
        stored = groups.read_storylines(db, numbers, now=now(db, selection))
        return _told_apart(db, with_resolved_names(db, stored))
    found, _ = _outlined(db, selection, numbers)
    return _told_apart(db, with_resolved_names(db, [strand.storyline for strand in found]))


def events(db: sqlite3.Connection, selection: Selection, numbers: Sequence[int]) -> list[Event]:
    """In the order given, less any that has no selected article."""
    if selection == EVERYTHING:
        return with_resolved_names(db, groups.read_events(db, numbers))
    picks = tallies.picks_by_event(db, selection, "events", numbers)
    names = groups.user_titles(db, "events", numbers)
    parts = EventParts(db, {number: picks[number] for number in numbers if number in picks})
    found = parts.with_elements(parts.titled(parts.outlines))
    return [_named(event, names) for event in with_resolved_names(db, found)]


def strands(
    db: sqlite3.Connection, selection: Selection, numbers: Sequence[int], *, elements: bool = True
) -> list[Strand]:
    """These storylines in the order given, less any that has no selected article.

    Without `elements`, the events have none, which is far quicker.
    """
    found, parts = _outlined(db, selection, numbers)
    shown = _told_apart(db, with_resolved_names(db, [strand.storyline for strand in found]))
    told = parts.titled([event for strand in found for event in strand.events])
    if elements:
        told = with_resolved_names(db, parts.with_elements(told))
    names = groups.user_titles(db, "events", [number_of(event.id) for event in told])
    named = (_named(event, names) for event in told)
    return [
        Strand(each, tuple(islice(named, len(strand.events))))
        for each, strand in zip(shown, found, strict=True)
    ]


def _told_apart(db: sqlite3.Connection, shown: list[Storyline]) -> list[Storyline]:
    """No two have one title, unless a user gave it to both."""
    if not (titles := distinct_titles(shown)):
        return shown
    names = groups.user_titles(db, "storylines", [number_of(each) for each in titles])
    return [_named(replace(each, title=titles.get(each.id, each.title)), names) for each in shown]


def _outlined(
    db: sqlite3.Connection, selection: Selection, numbers: Sequence[int]
) -> tuple[list[Strand], EventParts]:
    """The storylines with the outlines of their events."""
    today = now(db, selection)
    parts = EventParts(db, tallies.picks_by_event(db, selection, "storylines", numbers))
    members: defaultdict[str, list[Event]] = defaultdict(list)
    for event in sorted(parts.outlines, key=_date_order):
        members[event.storyline].append(event)
    stored = groups.read_storylines(db, numbers, now=today)
    wholes = [Strand(each, tuple(members[each.id])) for each in stored if each.id in members]
    names = groups.user_titles(db, "storylines", numbers)
    pairs = [(each.storyline, each.events) for each in wholes]
    return [
        whole
        if part is whole.storyline
        else Strand(_named(_with_past(db, part, today), names), whole.events)
        for whole, part in zip(wholes, described(db, pairs, parts, selection.until), strict=True)
    ], parts


def described(
    db: sqlite3.Connection,
    wholes: Sequence[tuple[Whole, Sequence[Event]]],
    parts: EventParts,
    until: str | None,
) -> list[Whole]:
    """Each storyline or thread as its selected events show it, or itself if that is all of it.

    With `until`, the title is always made afresh: the stored one has the benefit of hindsight.
    """
    found = [whole for whole, _ in wholes]
    untitled, lone = {}, {}
    for at, (whole, events) in enumerate(wholes):
        chosen = [pick for event in events for pick in parts.picks[event.id]]
        if len(chosen) == whole.articles:
            continue
        found[at] = replace(
            whole,
            **describe_storyline(events)._asdict(),
            sources=len({pick.source.lower() for pick in chosen if pick.source}),
            elements=parts.combined_elements(events),
        )
        texts, share = standing(chosen), len(chosen) / whole.articles
        if whole.events > 1 and not until and _bear_out(db, texts, whole.title, share):
            continue
        if events[1:]:
            untitled[at] = rollups.by_time(db, texts)
        else:
            lone[at] = events[0]
    titles = [
        *_fresh_titles(db, untitled, found),
        *(e.title for e in parts.titled([*lone.values()])),
    ]
    for at, title in zip([*untitled, *lone], titles, strict=True):
        found[at] = replace(found[at], title=title)
    return found


def _bear_out(db: sqlite3.Connection, numbers: Sequence[int], title: str, share: float) -> bool:
    """Whether these articles, which are that `share` of a group's, may go by its stored title."""
    from newsloom.grouping.titles.standing import READ_CHARS, share_bearing_out

    some = numbers[:: -(-len(numbers) // _READ_FOR_A_STORED_TITLE)]
    using = share_bearing_out(title, rollups.openings(db, some, READ_CHARS))
    return using >= _LEAST_BEARING_OUT or (using > 0 and share >= _MOST)


def _fresh_titles(
    db: sqlite3.Connection, members: Mapping[int, Sequence[int]], found: Sequence[Storyline]
) -> list[str]:
    if not members:
        return []
    from newsloom.grouping.titles.naming import Untitled, storyline_titles
    from newsloom.grouping.titles.sample import OPENING_CHARS, spread

    return storyline_titles(
        [
            Untitled(
                rollups.openings(db, spread(numbers), OPENING_CHARS),
                found[at].elements,
                size=found[at].articles,
            )
            for at, numbers in members.items()
        ]
    )


def _with_past(db: sqlite3.Connection, part: Storyline, today: str | None) -> Storyline:
    """Its start and state also count what came earlier and was not selected."""
    past = tallies.spans_until(db, number_of(part.id), part.end) if part.end else []
    start = past[0][0] if past else None
    state = state_on(today, start=start, end=part.end, resumed=resumed_day(past))
    return replace(part, start=start, state=state)


def _named(group: Group, names: Mapping[int, str]) -> Group:
    name = names.get(number_of(group.id)) if names else None
    return replace(group, title=name) if name else group


def _date_order(event: Event) -> tuple[bool, str, int]:
    return event.start is None, event.start or "", number_of(event.id)
