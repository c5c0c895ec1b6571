"""A user joins spellings into one name, or parts one from its name."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress

from newsloom.archive.names import results
from newsloom.archive.names.finding import find_name
from newsloom.archive.names.results import UnknownNameError
from newsloom.archive.names.settling import settle_names, standing
from newsloom.errors import InputError
from newsloom.store import name_index, names
from newsloom.store.name_index import Alias
from newsloom.store.names import Spelling
from newsloom.text.names.keys import TICKER, typed_keys
from newsloom.text.names.short_forms import short_forms

_LONGEST_SPELLING = 200
_CUT = ""
"""In place of a key to join: the spelling leads to no fuller one, and keeps its user's joins."""


def join(db: sqlite3.Connection, change: int, name: str, spellings: Sequence[str]) -> str:
    """Returns a label for the history. Any but one of them may be new to the archive."""
    if not spellings:
        raise InputError("give a name, and then the spellings to join to it")
    head, others = _head(db, name, spellings), [_spelling(db, each) for each in spellings]
    if all(each.key == head.key for each in others):
        raise InputError(f"those are one spelling already: {head.written}")
    kind = next((each.kind for each in (head, *others) if each.articles), head.kind)
    short = {form.key for form in short_forms(head.written, kind)}
    rows = [Alias(change, head.key, head.written, kind, head.key)]
    for each in others:
        # "Ford" may be given to a person without the carmaker coming along.
        if each.key in short and each.name != head.name:
            rows.append(Alias(change, each.key, each.written, kind, None))
        if each.key != head.key:
            rows.append(Alias(change, each.key, each.written, kind, head.key))
    _record(db, rows)
    return " = ".join(dict.fromkeys(each.written for each in rows))


def part(db: sqlite3.Connection, change: int, spellings: Sequence[str], name: str | None) -> str:
    """Returns a label for the history."""
    if not spellings:
        raise InputError("give the spellings to part")
    parted = [_spelling(db, each) for each in spellings]
    joined = {key for each in standing(name_index.aliases(db)) for key in (each.key, each.joins)}
    rows = []
    for typed, each in zip(spellings, parted, strict=True):
        others = [one for one in names.spellings_of(db, [each.name]) if one.key != each.key]
        if not each.name:
            find_name(db, typed)
        if name and _spelling(db, find_name(db, name).name).name not in (each.name, each.meant):
            raise InputError(f"{each.written!r} is not a spelling of {find_name(db, name).name}")
        if name and each.key == _spelling(db, name).key:
            raise InputError(f"{typed!r} and {name!r} are one spelling, which cannot be parted")
        if not others and each.meant == each.root:
            raise InputError(f"{each.written!r} is the only spelling of its name")
        rows.append(Alias(change, each.key, each.written, each.kind, None))
        if each.key == each.root and each.key not in joined:
            # It is the fullest spelling, so it is the shorter ones that must stop leading to it.
            direct = name_index.shorter_than(db, [each.key])
            shorter = (one for one in others if one.key in direct and one.articles)
            rows += (Alias(change, one.key, one.written, one.kind, _CUT) for one in shorter)
    _record(db, rows)
    return ", ".join(each.written for each in parted)


def listed(db: sqlite3.Connection) -> list[results.Alias]:
    """The corrections that stand, oldest first."""
    rows = name_index.aliases(db)
    written = {each.key: each.written for each in rows}
    joins = [each for each in standing(rows) if each.joins != each.key]
    moved = {each.key for each in joins}
    return [
        results.Alias(each.written, written.get(each.joins or ""), f"c{each.change}")
        for each in rows
        if each in joins or (each.joins is None and each.key not in moved)
    ]


def forget(db: sqlite3.Connection, is_void: Callable[[Alias], bool]) -> None:
    """Drop some corrections, with those that join anything to them, and settle the names."""
    rows = name_index.aliases(db)
    heads = {(each.change, each.key) for each in rows if is_void(each)}
    void = [each for each in rows if heads & {(each.change, each.key), (each.change, each.joins)}]
    name_index.drop_aliases(db, void)
    settle_names(db, {each.key for each in void})


def _record(db: sqlite3.Connection, rows: Sequence[Alias]) -> None:
    name_index.add_aliases(db, rows)
    settle_names(db, {each.key for each in rows})


def _head(db: sqlite3.Connection, name: str, spellings: Sequence[str]) -> Spelling:
    """The spelling that the joined name will go by."""
    head = _spelling(db, name)
    try:
        found = find_name(db, name)
    except UnknownNameError as unknown:
        if unknown.ambiguous or not any(_is_known(db, each) for each in spellings):
            raise
        return head
    is_its_own = head.written in found.spellings and not head.key.startswith(TICKER)
    return head if is_its_own or not head.name else _spelling(db, found.name)


def _is_known(db: sqlite3.Connection, typed: str) -> bool:
    with suppress(UnknownNameError):
        return bool(_spelling(db, typed).name or find_name(db, typed))
    return False


def _spelling(db: sqlite3.Connection, typed: str) -> Spelling:
    """One that is new to the archive has no `name`."""
    written, keys = " ".join(typed.split()), typed_keys(typed)
    if not keys[0] or len(written) > _LONGEST_SPELLING or not written.isprintable():
        raise InputError(f"{typed[:40]!r} cannot be a name")
    known = {each.key: each for each in names.spellings_keyed(db, keys)}
    new = Spelling(keys[0], written.removeprefix(TICKER), "organization", 0, 0, "", "", "")
    return next((known[key] for key in keys if key in known), new)
