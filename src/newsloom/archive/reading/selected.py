"""Events and storylines as a selection shows them: described by the selected articles alone.

A group that is selected whole is read as it was stored. Any other is described afresh, by the
functions that described the stored one, so ask only for the groups that will be shown. It keeps
its stored title if the selected articles bear that out, except in a view of an earlier day.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from newsloom.archive.names.resolved import with_resolved_names
from newsloom.days import latest_plausible_day
from newsloom.grouping.states import resumed_day, state_on
from newsloom.grouping.titles.distinct import distinct_titles
from newsloom.models import Event, Storyline
from newsloom.store import articles, groups, rollups, tallies
from newsloom.store.groups import Order
from newsloom.store.ids import number_of
from newsloom.store.selection import EVERYTHING, Selection
from newsloom.store.tallies import Pick

Group = TypeVar("Group", Event, Storyline)
Whole = TypeVar("Whole", bound=Storyline)

_READ_FOR_A_STORED_TITLE = 16
_LEAST_BEARING_OUT = 0.15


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
    return [strand.storyline for strand in strands(db, selection, numbers)]


def events(db: sqlite3.Connection, selection: Selection, numbers: Sequence[int]) -> list[Event]:
    """In the order given, less any that has no selected article."""
    if selection == EVERYTHING:
        return with_resolved_names(db, groups.read_events(db, numbers))
    picks = tallies.picks_by_event(db, selection, "events", numbers)
    names = groups.user_titles(db, "events", numbers)
    found = parts_of_events(db, {number: picks[number] for number in numbers if number in picks})
    return [_named(event, names) for event in with_resolved_names(db, found)]


def strands(db: sqlite3.Connection, selection: Selection, numbers: Sequence[int]) -> list[Strand]:
    """These storylines in the order given, less any that has no selected article."""
    found = _strands(db, selection, numbers)
    shown = _told_apart(db, with_resolved_names(db, [strand.storyline for strand in found]))
    return [
        Strand(each, tuple(with_resolved_names(db, strand.events)))
        for each, strand in zip(shown, found, strict=True)
    ]


def _told_apart(db: sqlite3.Connection, shown: list[Storyline]) -> list[Storyline]:
    """No two have one title, unless a user gave it to both."""
    if not (titles := distinct_titles(shown)):
        return shown
    names = groups.user_titles(db, "storylines", [number_of(each) for each in titles])
    return [_named(replace(each, title=titles.get(each.id, each.title)), names) for each in shown]


def _strands(db: sqlite3.Connection, selection: Selection, numbers: Sequence[int]) -> list[Strand]:
    today = now(db, selection)
    stored = groups.read_storylines(db, numbers, now=today)
    if selection == EVERYTHING:
        return [Strand(each, tuple(groups.events_of(db, number_of(each.id)))) for each in stored]
    picks = tallies.picks_by_event(db, selection, "storylines", numbers)
    members: defaultdict[str, list[Event]] = defaultdict(list)
    for event in sorted(parts_of_events(db, picks), key=_date_order):
        members[event.storyline].append(event)
    names = groups.user_titles(db, "storylines", numbers)
    event_names = groups.user_titles(db, "events", list(picks))
    parts = [(each, members[each.id]) for each in stored if each.id in members]
    found = []
    for (whole, told), part in zip(
        parts, described(db, parts, picks, selection.until), strict=True
    ):
        shown = part if part is whole else _named(_with_past(db, part, today), names)
        found.append(Strand(shown, tuple(_named(event, event_names) for event in told)))
    return found


def originals(picks: Sequence[Pick]) -> dict[int, int]:
    """For each article, the one that stands for its text: the original, or the first reprint."""
    standing: dict[int, int] = {}
    for pick in sorted(picks, key=lambda pick: (pick.copy_of is not None, pick.number)):
        standing.setdefault(pick.copy_of or pick.number, pick.number)
    return {pick.number: standing[pick.copy_of or pick.number] for pick in picks}


def parts_of_events(db: sqlite3.Connection, picks: Mapping[int, Sequence[Pick]]) -> list[Event]:
    """The events as these of their articles show them, under their automatic titles."""
    found = groups.read_events(db, list(picks), named=False)
    partial = {at: each for at, each in enumerate(picks.values()) if len(each) < found[at].articles}
    if not partial:
        return found
    from newsloom.grouping.descriptions import describe_event, event_titles

    untitled = {}
    for at, chosen in partial.items():
        read = {pick.number: tallies.opening(db, pick.number) for pick in chosen}
        texts, elements = zip(*(read[number] for number in _standing(chosen)), strict=True)
        told = describe_event([article for article, _ in read.values()], elements)
        found[at] = replace(found[at], **told._asdict())
        untitled[at] = texts
    for at, title in zip(untitled, event_titles([*untitled.values()]), strict=True):
        found[at] = replace(found[at], title=title)
    return found


def described(
    db: sqlite3.Connection,
    parts: Sequence[tuple[Whole, Sequence[Event]]],
    picks: Mapping[int, Sequence[Pick]],
    until: str | None,
) -> list[Whole]:
    """Each storyline or thread as its selected events show it, or itself if that is all of it.

    With `until`, the title is always made afresh: the stored one has the benefit of hindsight.
    """
    found = [whole for whole, _ in parts]
    untitled = {}
    for at, (whole, events) in enumerate(parts):
        chosen = [pick for event in events for pick in picks[number_of(event.id)]]
        if len(chosen) == whole.articles:
            continue
        from newsloom.grouping.descriptions import describe_storyline

        sources = len({pick.source.lower() for pick in chosen if pick.source})
        found[at] = replace(whole, **describe_storyline(events)._asdict(), sources=sources)
        standing = _standing(chosen)
        if whole.events == 1 or until or not _bear_out(db, standing, whole.title):
            found[at] = replace(found[at], title=events[0].title)
            if events[1:]:
                untitled[at] = rollups.by_time(db, standing)
    for at, title in zip(untitled, _fresh_titles(db, untitled, found), strict=True):
        found[at] = replace(found[at], title=title)
    return found


def _standing(picks: Sequence[Pick]) -> list[int]:
    return [number for number, original in originals(picks).items() if number == original]


def _bear_out(db: sqlite3.Connection, numbers: Sequence[int], title: str) -> bool:
    from newsloom.grouping.titles.standing import READ_CHARS, share_bearing_out

    some = numbers[:: -(-len(numbers) // _READ_FOR_A_STORED_TITLE)]
    return share_bearing_out(title, rollups.openings(db, some, READ_CHARS)) >= _LEAST_BEARING_OUT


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
    name = names.get(number_of(group.id))
    return replace(group, title=name) if name else group


def _date_order(event: Event) -> tuple[bool, str, int]:
    return event.start is None, event.start or "", number_of(event.id)
