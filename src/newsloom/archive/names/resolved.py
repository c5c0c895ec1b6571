"""Elements under the archive's names. They are stored as written, since names grow and join."""

import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from newsloom.archive.names.finding import names_keyed
from newsloom.archive.names.results import Name
from newsloom.models import Elements, EntityType, Event, Storyline
from newsloom.store import names
from newsloom.text.names.keys import spelling_key

Group = TypeVar("Group", bound=Event | Storyline)


def with_resolved_names(db: sqlite3.Connection, groups: Sequence[Group]) -> list[Group]:
    resolved = resolve_elements(db, [each.elements for each in groups])
    return [
        group if elements == group.elements else replace(group, elements=elements)
        for group, elements in zip(groups, resolved, strict=True)
    ]


def resolve_elements(db: sqlite3.Connection, many: Sequence[Elements]) -> list[Elements]:
    """Each name once, in its usual spelling and under its usual type."""
    keys = {
        written: spelling_key(written)
        for each in many
        for written in (*each.locations, *each.persons, *each.organizations)
    }
    owners = {each.key: each.name for each in names.spellings_keyed(db, set(keys.values()))}
    found = names_keyed(db, set(owners.values()))
    usual = {written: found.get(owners.get(key, "")) for written, key in keys.items()}
    return [_resolved(each, usual) for each in many]


def _resolved(elements: Elements, usual: Mapping[str, Name | None]) -> Elements:
    given: dict[EntityType, tuple[str, ...]] = {
        "location": elements.locations,
        "person": elements.persons,
        "organization": elements.organizations,
    }
    ranks: dict[EntityType, dict[str, int]] = {kind: {} for kind in given}
    for kind, listed in given.items():
        for rank, written in enumerate(listed):
            name = usual[written]
            ranks[(name and name.type) or kind].setdefault(name.name if name else written, rank)
    longest = max(map(len, given.values()))
    locations, persons, organizations = (
        tuple(sorted(each, key=each.__getitem__)[:longest]) for each in ranks.values()
    )
    return Elements(locations, persons, organizations, elements.keywords)
