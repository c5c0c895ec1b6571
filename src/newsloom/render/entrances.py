"""The names that matter most to a storyline, and the events in which each appears."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil, sqrt

from newsloom.models import EntityType, Event
from newsloom.text.names.aliases import Name, merge_aliases, owners_of

_MOST_NAMES = 12
_NAMES_WEIGHED = 40
_SPELLINGS_WEIGHED = 80
# In a long storyline all the heaviest names are there from the start, which tells nothing.
_PLACES_FOR_LATECOMERS = 5
_OPENING_SHARE = 0.1


@dataclass(frozen=True, slots=True)
class Appearances:
    name: str
    kind: EntityType
    events: tuple[Event, ...]


def leading_names(events: Sequence[Event]) -> list[Appearances]:
    """For events in date order, the names in the order in which they enter."""
    weights: defaultdict[Name, float] = defaultdict(float)
    for event in events:
        for rank, name in _names(event):
            weights[name] += sqrt(event.articles) / (2 + rank)
    spellings = {name: weights[name] for name in _heaviest(weights, _SPELLINGS_WEIGHED)}
    leaders = _heaviest(merge_aliases(spellings), _NAMES_WEIGHED)
    owners = owners_of(spellings)
    named_in: dict[Name, dict[str, Event]] = {}
    for event in events:
        for _, name in _names(event):
            if owner := owners.get(name):
                named_in.setdefault(owner, {})[event.id] = event
    opening = {event.id for event in events[: ceil(_OPENING_SHARE * len(events))]}
    late = [name for name in leaders if opening.isdisjoint(named_in[name])]
    chosen = list(dict.fromkeys((*late[:_PLACES_FOR_LATECOMERS], *leaders)))[:_MOST_NAMES]
    return [
        Appearances(*name, tuple(named_in[name].values())) for name in named_in if name in chosen
    ]


def _names(event: Event) -> Iterator[tuple[int, Name]]:
    kinds: dict[EntityType, tuple[str, ...]] = {
        "person": event.elements.persons,
        "organization": event.elements.organizations,
        "location": event.elements.locations,
    }
    for kind, names in kinds.items():
        yield from enumerate((name, kind) for name in names)


def _heaviest(weights: dict[Name, float], limit: int) -> list[Name]:
    return sorted(weights, key=weights.__getitem__, reverse=True)[:limit]
