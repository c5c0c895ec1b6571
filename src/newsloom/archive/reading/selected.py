"""Events and storylines as a selection shows them: described by the selected articles alone.

A group that is selected whole is read as it was stored. Any other is described afresh, by the
functions that described the stored one, so ask only for the groups that will be shown.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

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
        return _told_apart(db, groups.read_storylines(db, numbers, now=now(db, selection)))
    return [strand.storyline for strand in strands(db, selection, numbers)]


def events(db: sqlite3.Connection, selection: Selection, numbers: Sequence[int]) -> list[Event]:
    """In the order given, less any that has no selected article."""
    if selection == EVERYTHING:
        return groups.read_events(db, numbers)
    picks = tallies.picks_by_event(db, selection, "events", numbers)
    names = groups.user_titles(db, "events", numbers)
    found = _events(db, {number: picks[number] for number in numbers if number in picks})
    return [_named(event, names) for event in found]


def strands(db: sqlite3.Connection, selection: Selection, numbers: Sequence[int]) -> list[Strand]:
    """These storylines in the order given, less any that has no selected article."""
    found = _strands(db, selection, numbers)
    shown = _told_apart(db, [strand.storyline for strand in found])
    return [Strand(each, strand.events) for each, strand in zip(shown, found, strict=True)]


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
    for event in sorted(_events(db, picks), key=_date_order):
        members[event.storyline].append(event)
    names = groups.user_titles(db, "storylines", numbers)
    event_names = groups.user_titles(db, "events", list(picks))
    found = []
    for storyline in (each for each in stored if each.id in members):
        told = members[storyline.id]
        shown = tuple(_named(event, event_names) for event in told)
        chosen = [pick for event in told for pick in picks[number_of(event.id)]]
        if len(chosen) < storyline.articles:
            part = _part_of_storyline(db, storyline, told, chosen, today)
            found.append(Strand(_named(part, names), shown))
        else:
            found.append(Strand(storyline, shown))
    return found


def originals(picks: Sequence[Pick]) -> dict[int, int]:
    """For each article, the one that stands for its text: the original, or the first reprint."""
    standing: dict[int, int] = {}
    for pick in sorted(picks, key=lambda pick: (pick.copy_of is not None, pick.number)):
        standing.setdefault(pick.copy_of or pick.number, pick.number)
    return {pick.number: standing[pick.copy_of or pick.number] for pick in picks}


def _events(db: sqlite3.Connection, picks: Mapping[int, Sequence[Pick]]) -> list[Event]:
    """Under their automatic titles."""
    stored = groups.read_events(db, list(picks), named=False)
    return [
        event if len(chosen) == event.articles else _part_of_event(db, event, chosen)
        for event, chosen in zip(stored, picks.values(), strict=True)
    ]


def _part_of_event(db: sqlite3.Connection, whole: Event, picks: Sequence[Pick]) -> Event:
    from newsloom.grouping.descriptions import describe_event

    read = {pick.number: tallies.opening(db, pick.number) for pick in picks}
    told = describe_event(
        [article for article, _ in read.values()],
        [read[number] for number, original in originals(picks).items() if number == original],
    )
    return replace(whole, **told._asdict())


def _part_of_storyline(
    db: sqlite3.Connection,
    whole: Storyline,
    events: Sequence[Event],
    picks: Sequence[Pick],
    today: str | None,
) -> Storyline:
    """Its start and state also count what came earlier and was not selected."""
    from newsloom.grouping.descriptions import describe_storyline
    from newsloom.grouping.titles.sample import OPENING_CHARS, spread

    standing = [number for number, original in originals(picks).items() if number == original]
    sample = rollups.openings(db, spread(rollups.by_time(db, standing)), OPENING_CHARS)
    told = describe_storyline(events, sample)
    past = tallies.spans_until(db, number_of(whole.id), told.end) if told.end else []
    start = past[0][0] if past else None
    return replace(
        whole,
        **told._replace(start=start)._asdict(),
        state=state_on(today, start=start, end=told.end, resumed=resumed_day(past)),
        sources=len({pick.source.lower() for pick in picks if pick.source}),
    )


def _named(group: Group, names: Mapping[int, str]) -> Group:
    name = names.get(number_of(group.id))
    return replace(group, title=name) if name else group


def _date_order(event: Event) -> tuple[bool, str, int]:
    return event.start is None, event.start or "", number_of(event.id)
