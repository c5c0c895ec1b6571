"""A selection's articles as arrays, in which they are counted and put in order."""

import sqlite3
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from newsloom.arrays import Ints, starts_run
from newsloom.days import day_number
from newsloom.store import matches, packed_columns
from newsloom.store.search import expression
from newsloom.store.selection import EVERYTHING, Selection

Table = Literal["events", "storylines"]


class Picked:
    """Each array has one entry for each article, in the order of `ids`, which rise."""

    def __init__(self, db: sqlite3.Connection, selection: Selection) -> None:
        self._db = db
        self._columns: dict[str, NDArray[Any]] = {}
        rest = replace(selection, copies=True)
        if not selection.query or expression(selection.query).absent:
            self.ids = _numbers(db, rest)
        else:
            self.ids = matches.matching(db, expression(selection.query).match)
            # These filters often pass most of an archive, which SQLite would read row by row.
            rest = replace(rest, query=(), since=None, until=None, lang=None)
            if rest != EVERYTHING:
                self._keep(np.isin(self.ids, _numbers(db, rest), kind="table"))
            if selection.since or selection.until:
                first, last = (
                    day_number(selection.since),
                    day_number(selection.until or "9999-12-31"),
                )
                self._keep((self["day"] >= max(first, 1)) & (self["day"] <= last))
            if selection.lang:
                self._keep(self["lang"] == packed_columns.label_code(selection.lang))
        if not selection.copies:
            self._keep_each_text_once()

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, column: str) -> NDArray[Any]:
        if column not in self._columns:
            self._columns[column] = packed_columns.values(self._db, "articles", column, self.ids)
        return self._columns[column]

    def groups(self, table: Table) -> Ints:
        """The number of each article's event or storyline."""
        events = self["event"].astype(np.intp)
        if table == "events":
            return events
        return packed_columns.values(self._db, "events", "storyline", events).astype(np.intp)

    def count(self, table: Table) -> int:
        return int(np.count_nonzero(np.bincount(self.groups(table))))

    def outlets(self) -> int:
        return int(np.count_nonzero(np.unique(self["source"])))

    def coverage(self) -> dict[str, int]:
        """Articles for each day that has any, in date order."""
        days, counts = np.unique(self["day"], return_counts=True)
        pairs = zip(days.tolist(), counts.tolist(), strict=True)
        return {date.fromordinal(day).isoformat(): count for day, count in pairs if day}

    def over_time(self, runs: Sequence[tuple[str, str]]) -> list[tuple[int, int, int]]:
        """The articles, events and outlets in each run of days."""
        edges = np.array([day_number(runs[0][0]), *(day_number(last) + 1 for _, last in runs)])
        run = edges.searchsorted(self["day"], "right")
        counts = np.bincount(run), _distinct(run, self["event"]), _distinct(run, self["source"])
        inside = (np.pad(each, (0, len(edges)))[1 : len(edges)].tolist() for each in counts)
        return list(zip(*inside, strict=True))

    def newest_first(self, most: int | None, scores: NDArray[Any] | None = None) -> Ints:
        """Places in the arrays. With `scores`, the date only decides between equal ones."""
        keys = [self["day"], self["time"], self.ids]
        return highest_first(keys if scores is None else [scores, *keys], most)

    def groups_in_order(
        self, table: Table, order: str, most: int | None, scores: NDArray[Any] | None = None
    ) -> Ints:
        """Their numbers, by `order` or else by the `scores` of their articles."""
        group = self.groups(table)
        counts = np.bincount(group)
        numbers = np.flatnonzero(counts)
        size = counts[numbers]
        if order == "size":
            return numbers[highest_first([size, -numbers], most)]
        keys = [_greatest(group, self["day"])[numbers], size, numbers]
        if scores is not None:
            keys.insert(0, _greatest(group, scores)[numbers] * (1 + np.log(size) / 4))
        elif order == "rank":
            # A text counts two, each reprint of it one, and each outlet two more.
            is_copy = self["copy_of"] > 0
            texts = _distinct(group, np.where(is_copy, self["copy_of"], self.ids))
            keys.insert(0, size + (texts + 2 * _distinct(group, self["source"]))[numbers])
        return numbers[highest_first(keys, most)]

    def _keep(self, wanted: NDArray[np.bool_]) -> None:
        self.ids = self.ids[wanted]
        self._columns = {name: column[wanted] for name, column in self._columns.items()}

    def _keep_each_text_once(self) -> None:
        """As its original, or else as its first reprint."""
        original = self["copy_of"]
        wanted = original == 0
        copies = np.flatnonzero(~wanted)
        orphans = copies[~np.isin(original[copies], self.ids, kind="table")]
        wanted[orphans[np.unique(original[orphans], return_index=True)[1]]] = True
        self._keep(wanted)


def highest_first(keys: Sequence[NDArray[Any]], most: int | None) -> Ints:
    """Places by the first key, then the next. Only those that can be in the top are sorted."""
    first = keys[0]
    places = np.arange(len(first))
    if most and most < len(first):
        places = np.flatnonzero(first >= np.sort(first)[-most])
    return places[np.lexsort([key[places] for key in reversed(keys)])[::-1][:most]]


def _numbers(db: sqlite3.Connection, selection: Selection) -> Ints:
    where, parameters = selection.where()
    return np.sort(matches.numbers(db, f"SELECT a.id FROM articles AS a WHERE {where}", parameters))


def _greatest(group: Ints, values: NDArray[Any]) -> NDArray[Any]:
    greatest = np.zeros(group.max(initial=0) + 1, values.dtype)
    np.maximum.at(greatest, group, values)
    return greatest


def _distinct(group: Ints, values: NDArray[Any]) -> Ints:
    """How many values other than 0 each group has."""
    pairs = np.sort((group << 32 | values)[values > 0])
    return np.bincount(pairs[starts_run(pairs)] >> 32, minlength=group.max(initial=0) + 1)
