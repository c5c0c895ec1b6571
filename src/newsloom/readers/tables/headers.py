"""Find a table's header among titles, notes and cover blocks, in any language."""

from collections.abc import Mapping, Sequence
from statistics import median_high
from typing import Any, NamedTuple

from newsloom.readers.tables.columns import header_score
from newsloom.readers.tables.profiles import day_in, is_link, is_number, length_in_words

HEADER_ROWS = 30
"""How far down the header may be."""
_LONGEST_KNOWN, _LONGEST_UNKNOWN = 20, 4


class Header(NamedTuple):
    score: int
    """How many fields it names."""
    position: int
    """Among the first rows. In a table without a header, that of the row before its data."""
    present: bool = True
    cover: int | None = None
    """The position of an earlier header, which heads a block about the table."""


def find_header(rows: Sequence[Sequence[Any]], chosen: Mapping[str, str]) -> Header:
    filled = [[cell for cell in cells if str(cell).strip()] for cells in rows]
    widths = [len(cells) for cells in filled if cells]
    width = median_high(widths[len(widths) // 2 :]) if widths else 0
    scores: dict[int, int] = {}
    for position, cells in enumerate(filled):
        score = header_score(cells, chosen)
        # One name in a narrow row is a note above the table, as "Title, March report" is.
        wide = score > 1 or (score and len(cells) * 2 > width and _is_worded(cells, _LONGEST_KNOWN))
        if wide and cells not in filled[:position] and not _holds_data(cells, score):
            scores[position] = score
    first = next((at for at, cells in enumerate(filled) if cells and len(cells) >= width - 1), 0)
    first = next((at for at in (first, first + 1) if at < len(rows) and len(filled[at]) > 1), first)
    if strong := [position for position, score in scores.items() if score > 1]:
        ends = dict(zip(strong, [*strong[1:], len(rows)], strict=True))
        best = max(reversed(strong), key=lambda position: ends[position] - position)
        return Header(scores[best], best, cover=None if best == strong[0] else strong[0])
    if scores:
        return Header(1, min(scores))
    if filled and _is_worded(filled[first], _LONGEST_UNKNOWN) and not _holds_data(filled[first], 0):
        return Header(0, first)
    return Header(0, -1 if len(rows) < 3 else first - 1, present=False)


def _is_worded(cells: Sequence[Any], longest: int) -> bool:
    return all(length_in_words(str(cell)) <= longest for cell in cells)


def _holds_data(cells: Sequence[Any], score: int) -> bool:
    """A header that names several fields may have a date or a number as a further name."""
    if score > 2:
        return False
    texts = [str(cell).strip() for cell in cells]
    numbers = not score and any(map(is_number, texts)) and texts[:2] != ["0", "1"]
    return numbers or any(map(is_link, texts)) or any(map(day_in, cells))
