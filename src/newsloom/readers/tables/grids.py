"""Rows of cells to records: name the cells by the header, and pass over what is not a row."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from math import isclose
from typing import Any

from newsloom.models import Skip
from newsloom.readers.records import Record
from newsloom.readers.tables.columns import distinct_names, map_columns, plain_name
from newsloom.readers.tables.headers import HEADER_ROWS, find_header
from newsloom.readers.tables.profiles import is_link, is_number, length_in_words
from newsloom.text.lexicon import word_set
from newsloom.text.regexes import lazy_regex

Row = tuple[int, Sequence[Any]]
"""The number of the line on which a row starts, and its cells."""

_GUARDED_FORMULA = lazy_regex(r"'(?:\s*[=+\-@＝＋－＠]| *[\t\r])")
_HYPERLINK = lazy_regex(r'=?HYPERLINK\(\s*"([^"]+)"\s*(?:[,;]\s*"((?:[^"]|"")*)")?', re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Linked:
    """A cell that shows one thing and leads to another."""

    label: Any
    target: str

    def __str__(self) -> str:
        return str(self.label or self.target)

    @classmethod
    def of_formula(cls, formula: str) -> "Linked | None":
        found = _HYPERLINK.match(formula)
        return cls((found[2] or "").replace('""', '"'), found[1]) if found else None


def table_records(
    name: str, rows: Iterable[Row | Skip], chosen: Mapping[str, str]
) -> Iterator[Record | Skip]:
    stream = iter(rows)
    top = list(islice(stream, HEADER_ROWS))
    cells_of = [() if isinstance(row, Skip) else row[1] for row in top]
    named = [column for column in chosen.values() if column]
    numbered = bool(named) and all(map(str.isdecimal, named))
    found = find_header(cells_of, {field: name for field, name in chosen.items() if name})
    heading = cells_of[found.position] if found.present else None
    if numbered and not {*named} <= {*_column_names(heading or ())} and not found.score:
        found, heading = found._replace(position=-1), None
    header = _column_names(heading or ())
    if heading is None or (numbered and not {*named} <= {*header}):
        header = [str(number) for number in range(1, max(map(len, cells_of), default=0) + 1)]
    if found.cover is not None:
        for row in top[found.cover + 1 : found.position]:
            if not isinstance(row, Skip):
                yield Skip(f"{name}:{row[0]}", "belongs to a block above the table")
    grid = _Grid(name, header, heading, chosen)
    for row in chain(top[found.position + 1 :], stream):
        yield row if isinstance(row, Skip) else grid.record(*row)


class _Grid:
    def __init__(
        self, name: str, header: list[str], heading: Sequence[Any] | None, chosen: Mapping[str, str]
    ) -> None:
        self._name, self._header, self._heading = name, header, heading
        self._layout = map_columns(header, chosen)
        words = [*self._layout.fields["title"][:1], *self._layout.fields["text"][:1]]
        # A lone cell under several columns is a footer.
        self._fewest = max([*map(header.index, words), int(len(header) > 2)]) + 1
        self._totals = _Totals()

    def record(self, number: int, cells: Sequence[Any]) -> Record | Skip:
        where, header = f"{self._name}:{number}", self._header
        if cells == self._heading:
            return Skip(where, "repeats the header")
        if len(cells) < self._fewest or any(str(cell).strip() for cell in cells[len(header) :]):
            return Skip(where, f"has {len(cells)} cells where the header has {len(header)}")
        values = map(_unguarded, cells) if self._layout.own else cells
        fields = dict(zip(header, chain(values, [""] * len(header)), strict=False))
        if self._layout.own:
            return Record(where, fields)
        if self._totals.is_total(cells):
            return Skip(where, "a total, not an article")
        for column, cell in zip(header, cells, strict=False):
            if type(cell) is str and cell.startswith("=HYPERLINK("):
                cell = Linked.of_formula(cell) or cell
            if type(cell) is Linked:
                fields |= self._link_fields(column, cell)
        return Record(where, fields)

    def _link_fields(self, column: str, cell: Linked) -> dict[str, Any]:
        if column in self._layout.fields["url"] or not cell.label or is_link(str(cell.label)):
            return {column: cell.target}
        return {column: cell.label, f"{column} link": cell.target}


class _Totals:
    """Tells a row that sums those above it: a short label among figures and blanks."""

    def __init__(self) -> None:
        self._sums: dict[int, float] | None = None
        self._rows = 0

    def is_total(self, cells: Sequence[Any]) -> bool:
        if self._sums is None:
            self._sums = {at: 0 for at, cell in enumerate(cells) if _figure(cell) is not None}
        figures = {at: _figure(cells[at]) or 0 for at in self._sums if at < len(cells)}
        if self._rows and "" in cells and (labels := _short_labels(cells)):
            summed = any(
                figure > self._rows + 1 and isclose(figure, self._sums[at])
                for at, figure in figures.items()
            )
            named = plain_name(labels[0]).strip("0123456789") in word_set("columns.totals")
            if named or (summed and self._rows > 1 and len(labels) == 1):
                return True
        self._rows += 1
        for at, figure in figures.items():
            self._sums[at] += figure
        return False


def _figure(cell: Any) -> float | None:
    try:
        return float(cell.replace(",", "") if type(cell) is str else cell)
    except (TypeError, ValueError):
        return None


def _short_labels(cells: Sequence[Any]) -> list[str]:
    """The cells that are not figures, if none is long enough for a headline."""
    texts = [text for cell in cells if (text := str(cell).strip())]
    if any(len(text) > 30 or length_in_words(text) > 3 for text in texts):
        return []
    return [text for text in texts if not is_number(text)]


def _column_names(cells: Sequence[Any]) -> list[str]:
    return distinct_names(_unguarded(str(cell)).strip("\ufeff \t\r\n\xa0") for cell in cells)


def _unguarded(cell: Any) -> Any:
    """Without the apostrophe that Newsloom's exports put before a would-be formula."""
    return cell[1:] if isinstance(cell, str) and _GUARDED_FORMULA.match(cell) else cell
