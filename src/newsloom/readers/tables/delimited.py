"""CSV and its kin, in which one broken row costs only that row."""

import csv
import io
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from newsloom.models import Skip
from newsloom.readers import limits
from newsloom.readers.files import UNDECODED, File, bounded_lines
from newsloom.readers.records import Record
from newsloom.readers.tables.columns import header_score
from newsloom.readers.tables.grids import Row, table_records
from newsloom.readers.tables.headers import HEADER_ROWS

_DELIMITERS = ",\t;|，"
_SAMPLE_CHARS = 100_000


def is_delimited(file: File, chosen: Mapping[str, str], *, by_names: bool = False) -> bool:
    """Prose has commas too, so a file that is not named as a table has to look like one.

    `by_names` asks for more than even rows: a header that names its fields.
    """
    if file.suffix in (".csv", ".tsv"):
        return True
    score, delimiter = _find_delimiter(file, chosen)
    if score > 1 or by_names:
        return score > 1
    header, *rows = _top_rows(file, delimiter)[:6] or [[]]
    names = all(len(name) < 30 and name == name.strip() and "。" not in name for name in header)
    even = bool(rows) and all(len(row) == len(header) for row in rows)
    if file.suffix == ".txt":
        tabbed = delimiter == "\t" and all(row[0].strip() for row in rows) and len(header) > 1
        return (
            even and len(rows) > 1 and (tabbed or (names and len(header) > 2 and delimiter != "，"))
        )
    return names and even and (bool(score) or (len(header) > 1 and delimiter != "，"))


def _top_rows(file: File, delimiter: str) -> list[list[str]]:
    sample = io.StringIO(file.opening[:_SAMPLE_CHARS], newline="")
    return list(islice(filter(None, csv.reader(sample, delimiter=delimiter)), HEADER_ROWS))


def _find_delimiter(file: File, chosen: Mapping[str, str]) -> tuple[int, str]:
    """The delimiter under which a header names the most fields, after that number.

    Failing names, it is the one that gives the most rows of one width. `csv.Sniffer` counts
    characters, and prose full of commas and quotes misleads it.
    """
    lines = list(islice(io.StringIO(file.opening[:_SAMPLE_CHARS], newline=""), HEADER_ROWS))

    def merit(delimiter: str) -> tuple[int, int, int]:
        rows = [next(csv.reader([line], delimiter=delimiter), []) for line in lines]
        named = max(((header_score(row, chosen), len(row)) for row in rows), default=(0, 0))
        if named[0]:
            return named[0], named[1], 0
        widths = Counter(len(row) for row in _top_rows(file, delimiter))
        width, count = widths.most_common(1)[0] if widths else (0, 0)
        even = width > 1 and count * 3 >= widths.total() * 2 and delimiter != "，"
        return 0, count * even, width * even

    merits = {delimiter: merit(delimiter) for delimiter in _DELIMITERS}
    best = max(merits, key=merits.__getitem__)
    return merits[best][0], best


def delimited_records(file: File, chosen: Mapping[str, str]) -> Iterator[Record | Skip]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD_CHARS))
    _, delimiter = _find_delimiter(file, chosen)
    return table_records(file.name, _rows(file, delimiter), chosen)


class _Lines:
    """Lines that can be handed back, when an open quote has swallowed the rows after it."""

    def __init__(self, lines: Iterable[str | None]) -> None:
        self._lines = iter(lines)
        self._returned: deque[str | None] = deque()
        self.taken: list[str] = []
        self.first_number = 1
        self._size = 0

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        line = self._returned.popleft() if self._returned else next(self._lines)
        if line is None and self.taken:
            self._returned.appendleft(None)
        else:
            self.taken.append(line or "")
        self._size += len(line or "")
        if line is None or self._size > limits.RECORD_CHARS:
            raise csv.Error(limits.TOO_LONG)
        return line

    def start_row(self) -> None:
        self.first_number += len(self.taken)
        self.taken, self._size = [], 0

    def keep_first(self) -> str:
        self._returned.extendleft(reversed(self.taken[1:]))
        del self.taken[1:]
        return self.taken[0]


def _rows(file: File, delimiter: str) -> Iterator[Row | Skip]:
    lines = _Lines(bounded_lines(file.text()))
    first_line = file.opening.partition("\n")[0]
    padded = 0 < first_line.count(delimiter) == first_line.count(f"{delimiter} ")
    reader = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=padded)
    width, in_broken_row = 0, False
    while True:
        lines.start_row()
        number = lines.first_number
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            line = lines.keep_first()
            cells = _plain_cells(line, delimiter)
            if not line or len(cells) != width:
                if not (in_broken_row and line and line.count(delimiter) < width - 1):
                    too_long = str(error) == limits.TOO_LONG
                    reason = limits.TOO_LONG if too_long else "has an unmatched quote"
                    yield Skip(f"{file.name}:{number}", reason)
                in_broken_row = True
                continue
        blank = len(cells) < 2 and not "".join(cells).strip()
        if blank or (in_broken_row and len(cells) != width):
            continue
        in_broken_row = False
        width = max(width, len(cells)) if number <= HEADER_ROWS else width
        if any(UNDECODED in line for line in lines.taken):
            yield Skip(f"{file.name}:{number}", file.undecodable)
        else:
            yield number, cells


def _plain_cells(line: str, delimiter: str) -> list[str]:
    """The cells of a line whose quotes are part of its text, as in `"No deal," says union`."""
    cells = line.rstrip("\r\n").split(delimiter)
    return cells if all(cell.count('"') % 2 == 0 for cell in cells) else []
