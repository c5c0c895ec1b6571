"""The name that a user means, or else a message with the near ones."""

import difflib
import sqlite3
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from newsloom.errors import NotFoundError
from newsloom.models import EntityType
from newsloom.store import name_index, names
from newsloom.store.names import Spelling
from newsloom.text.names.keys import TICKER, typed_keys

_NEAR_NAMES = 6
_LEAST_LIKENESS = 0.75
_LONGEST_SHOWN = 80


@dataclass(frozen=True, slots=True)
class Name:
    """One person, organization or place."""

    name: str
    type: EntityType
    spellings: tuple[str, ...]
    """All that stand for it, commonest first. A ticker opens with a dollar sign."""


class UnknownNameError(NotFoundError):
    """A typed name matches none of the archive's, or several."""

    def __init__(self, typed: str, near: Sequence[Name], *, ambiguous: bool) -> None:
        self.typed, self.near, self.ambiguous = typed, tuple(near), ambiguous
        shown, listed = repr(typed[:_LONGEST_SHOWN]), ", ".join(each.name for each in near)
        if ambiguous:
            message = f"{shown} stands for several names: give one of {listed}"
        elif near:
            message = f"no name {shown} in this archive; the nearest are {listed}"
        else:
            message = f"no name {shown} in this archive: see `newsloom names`, or use --query"
        super().__init__(message)


def find_name(db: sqlite3.Connection, typed: str) -> Name:
    """Raises `UnknownNameError` unless it is one name."""
    key = find_key(db, typed)
    return names_keyed(db, [key])[key]


def find_key(db: sqlite3.Connection, typed: str) -> str:
    """The key under which the index has the name."""
    key = names.name_meant(db, typed)
    if key and names.spellings_of(db, [key]):
        return key
    keys = typed_keys(typed)
    fuller = {each.fuller for each in name_index.evidence_of(db, keys) if each.tie != "apart"}
    bearers = _heaviest(names.spellings_keyed(db, fuller))
    near = bearers or near_keys(db, keys[0])
    found = names_keyed(db, near[:_NEAR_NAMES])
    raise UnknownNameError(typed, list(found.values()), ambiguous=len(bearers) > 1)


def near_keys(db: sqlite3.Connection, key: str) -> list[str]:
    """The names with a spelling that holds this one or looks like it, likeliest first."""
    if not key:
        return []
    holding = _heaviest(names.spellings_holding(db, key))
    matcher = difflib.SequenceMatcher(b=key)
    alike = []
    for each in names.spellings_near(db, key):
        matcher.set_seq1(each.key)
        if matcher.quick_ratio() >= _LEAST_LIKENESS and matcher.ratio() >= _LEAST_LIKENESS:
            alike.append((-round(matcher.ratio(), 1), -each.articles, each.meant and each.name))
    return list(dict.fromkeys([*holding, *(name for *_, name in sorted(alike) if name)]))


def names_keyed(db: sqlite3.Connection, keys: Collection[str]) -> dict[str, Name]:
    """In the order given, less those that the index lacks."""
    members: dict[str, list[Spelling]] = {key: [] for key in keys}
    for spelling in names.spellings_of(db, keys):
        members[spelling.name].append(spelling)
    chosen = {each.key: each.written for each in name_index.aliases(db) if each.joins == each.key}
    return {key: _name(each, chosen) for key, each in members.items() if each}


def _name(spellings: Sequence[Spelling], chosen: dict[str, str]) -> Name:
    """It goes by the spelling that the user last chose, or else by its commonest full one."""
    ranked = sorted(spellings, key=lambda each: (-_fitness(each), -len(each.key), each.key))
    keys = {each.key for each in ranked}
    name = next((chosen[key] for key in reversed(chosen) if key in keys), ranked[0].written)
    written = (TICKER * each.key.startswith(TICKER) + each.written for each in ranked)
    return Name(name, ranked[0].kind, tuple(dict.fromkeys((name, *written))))


def _fitness(spelling: Spelling) -> float:
    is_short = spelling.key != spelling.root and spelling.key.isascii()
    is_slight = " " not in spelling.written and (
        spelling.kind != "organization" or spelling.written.isupper()
    )
    return spelling.articles / (1000 if is_short and is_slight else 1)


def _heaviest(spellings: Sequence[Spelling]) -> list[str]:
    weights: dict[str, int] = {}
    for each in spellings:
        if each.meant:
            weights[each.name] = weights.get(each.name, 0) + each.articles + each.about
    return sorted(weights, key=lambda name: (-weights[name], name))
