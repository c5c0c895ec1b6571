"""Rows of cells to records: find the header, wherever it is, and name the cells under it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any

from newsloom.errors import InputError
from newsloom.models import Skip
from newsloom.readers.columns import distinct_names, header_score, map_columns, no_text_column
from newsloom.readers.records import Record

HEADER_ROWS = 30
"""How far down the header may be, below titles and notes."""

Row = tuple[int, Sequence[Any]]
"""The number of the line on which a row starts, and its cells."""

_GUARDED_FORMULA = re.compile(r"' *[=+\-@\t\r]")


def find_header(rows: Sequence[Sequence[Any]], chosen: Mapping[str, str]) -> tuple[int, int]:
    """The score and position of the row that names the most fields."""
    scores = [header_score(cells, chosen) for cells in rows]
    best = max(scores, default=0)
    return best, scores.index(best) if best else 0


def table_records(
    name: str, rows: Iterable[Row | Skip], chosen: Mapping[str, str]
) -> Iterator[Record | Skip]:
    stream = iter(rows)
    top = list(islice(stream, HEADER_ROWS))
    cells_of = [() if isinstance(row, Skip) else row[1] for row in top]
    numbered = bool(chosen) and all(column.isdecimal() for column in chosen.values() if column)
    score, position = find_header(cells_of, {} if numbered else chosen)
    if numbered:
        header = [str(number) for number in range(1, max(map(len, cells_of), default=0) + 1)]
        position = position if score else -1
    elif score:
        header = _column_names(cells_of[position])
    else:
        widest = max(cells_of, key=lambda cells: sum(map(bool, cells)), default=())
        raise InputError(f"{name}: {no_text_column(_column_names(widest))}")
    layout = map_columns(header, chosen)
    words = [*layout.fields["title"][:1], *layout.fields["text"][:1]]
    fewest = max(map(header.index, words), default=0) + 1
    for row in chain(top[position + 1 :], stream):
        if isinstance(row, Skip):
            yield row
            continue
        where, cells = f"{name}:{row[0]}", row[1]
        if score and cells == cells_of[position]:
            yield Skip(where, "repeats the header")
        elif len(cells) < fewest or any(str(cell).strip() for cell in cells[len(header) :]):
            yield Skip(where, f"has {len(cells)} cells where the header has {len(header)}")
        else:
            values = map(_unguarded, cells) if layout.own else cells
            yield Record(where, dict(zip(header, chain(values, [""] * len(header)), strict=False)))


def _column_names(cells: Sequence[Any]) -> list[str]:
    return distinct_names(_unguarded(str(cell)).strip("\ufeff \t\r\n\xa0") for cell in cells)


def _unguarded(cell: Any) -> Any:
    """Without the apostrophe that Newsloom's exports put before a would-be formula."""
    return cell[1:] if isinstance(cell, str) and _GUARDED_FORMULA.match(cell) else cell
