"""Who and what enters and leaves a storyline with each event."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields

from newsloom.models import Elements, Event
from newsloom.text.names.aliases import Name, owners_of
from newsloom.text.tokens import fold

_KINDS = [kind.name for kind in fields(Elements)]


@dataclass(frozen=True, slots=True)
class Turn:
    event: Event
    entering: Elements
    """Named here for the first time."""
    leaving: Elements
    """Named here for the last time, having been named before. The last event has none."""


@dataclass(frozen=True, slots=True)
class Evolution:
    storyline: str
    coverage: Mapping[str, int]
    """Articles for each day that has any."""
    turns: tuple[Turn, ...]


def trace_turns(events: Sequence[Event]) -> tuple[Turn, ...]:
    """`events` are one storyline's, in date order."""
    keys = _keys(events)
    first: dict[str, int] = {}
    last: dict[str, int] = {}
    for position, event in enumerate(events):
        for kind in _KINDS:
            for name in map(keys.__getitem__, getattr(event.elements, kind)):
                first.setdefault(name, position)
                last[name] = position
    final = {name: at for name, at in last.items() if first[name] < at < len(events) - 1}
    return tuple(
        Turn(event, *(_those_at(position, each, event, keys) for each in (first, final)))
        for position, event in enumerate(events)
    )


def _keys(events: Sequence[Event]) -> dict[str, str]:
    """What each element is compared by: someone who is later named by surname enters once."""
    persons = Counter[Name]((name, "person") for each in events for name in each.elements.persons)
    words = {word for each in events for kind in _KINDS for word in getattr(each.elements, kind)}
    return {word: fold(word) for word in words} | {
        name: fold(owner) for (name, _), (owner, _) in owners_of(persons).items()
    }


def _those_at(
    position: int, positions: Mapping[str, int], event: Event, keys: Mapping[str, str]
) -> Elements:
    groups = (getattr(event.elements, kind) for kind in _KINDS)
    return Elements(
        *(
            tuple(name for name in names if positions.get(keys[name]) == position)
            for names in groups
        )
    )
