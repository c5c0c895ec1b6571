"""Bring the names up to date with the evidence and the user's aliases."""

import sqlite3
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from operator import attrgetter

from newsloom.store import name_index
from newsloom.store.name_index import Alias
from newsloom.text.names.evidence import Verdict, weigh
from newsloom.text.names.keys import fullness

_KEYS_AT_ONCE = 5000


def settle_names(db: sqlite3.Connection, corrected: Collection[str] = ()) -> None:
    """Weigh again each spelling whose evidence has changed, or that is among the `corrected`."""
    stale = [*name_index.take_stale(db), *corrected]
    if not stale:
        return
    aliases = name_index.aliases(db)
    name_index.part_names(db)
    waiting: dict[int, set[str]] = {}
    _queue(waiting, stale)
    while waiting:
        # The fullest go first, since the shorter ones follow them.
        keys = sorted(waiting.pop(max(waiting)))
        for start in range(0, len(keys), _KEYS_AT_ONCE):
            moved = _weigh_all(db, keys[start : start + _KEYS_AT_ONCE], aliases)
            _queue(waiting, name_index.shorter_than(db, moved))
    name_index.join_names(db, _joined_roots(db, standing(aliases)))


def standing(aliases: Sequence[Alias]) -> list[Alias]:
    """The joins that no later parting has taken back."""
    joins: list[Alias] = []
    for alias in aliases:
        if alias.joins:
            joins.append(alias)
        elif alias.joins is None:
            joins = [each for each in joins if alias.key not in (each.key, each.joins)]
    return joins


def _queue(waiting: dict[int, set[str]], keys: Iterable[str]) -> None:
    for key in keys:
        waiting.setdefault(fullness(key)[0], set()).add(key)


def _weigh_all(db: sqlite3.Connection, keys: Sequence[str], aliases: Sequence[Alias]) -> list[str]:
    """Returns the keys that now lead elsewhere."""
    evidence = name_index.evidence_of(db, keys)
    roots = name_index.roots_of(db, {*keys, *(each.fuller for each in evidence)})
    parted = {alias.key for alias in aliases if not alias.joins}
    verdicts = {
        alias.key: Verdict(alias.key, alias.written, alias.kind, 0, 0, alias.key, alias.key)
        for alias in aliases
        if alias.key in keys
    }
    for key, rows in groupby(evidence, attrgetter("key")):
        verdict = weigh(list(rows), roots)
        if key in parted:
            verdict = verdict._replace(root=key, meant=key)
        verdicts[key] = verdict
    name_index.save_verdicts(db, verdicts.values())
    name_index.drop_spellings(db, [key for key in keys if key not in verdicts])
    return [key for key in keys if roots[key] != (verdicts[key].root if key in verdicts else key)]


def _joined_roots(db: sqlite3.Connection, joins: Sequence[Alias]) -> list[tuple[str, str]]:
    """Each root that an alias joins to another, and the name that it takes."""
    roots = name_index.roots_of(db, {key for each in joins for key in (each.key, each.joins or "")})
    names: dict[str, str] = {}
    for alias in joins:
        old, new = (names.get(roots[key], roots[key]) for key in (alias.key, alias.joins or ""))
        names = {root: new if name == old else name for root, name in names.items()} | {old: new}
    return [(root, name) for root, name in names.items() if root != name]
