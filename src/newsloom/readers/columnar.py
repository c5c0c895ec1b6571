"""Spreadsheets and Parquet files."""

from collections.abc import Iterator, Mapping
from typing import IO, Any

from newsloom.errors import InputError
from newsloom.models import Skip
from newsloom.readers.files import DamagedError, printable_name
from newsloom.readers.frames import arrow_rows
from newsloom.readers.records import Record
from newsloom.readers.tables import Row, table_records
from newsloom.text.tokens import squeeze

_PARQUET_BATCH_ROWS = 256


def sheets(
    name: str, workbook: IO[bytes], chosen: Mapping[str, str]
) -> list[tuple[str, Iterator[Record | Skip]]]:
    """The name and records of each sheet that has anything in it."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(workbook)
        every = (book.get_sheet_by_name(each, load_merged_cells=False) for each in book.sheet_names)
        filled = [sheet for sheet in every if sheet.height]
    except CalamineError as error:
        raise InputError(f"{name}: not a spreadsheet that can be read ({error})") from error
    found = []
    for sheet in filled:
        label = name if len(filled) == 1 else f"{name}[{printable_name(sheet.name)}]"
        found.append((label, table_records(label, _sheet_rows(sheet), chosen)))
    return found


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    for number, cells in enumerate(sheet.iter_rows(), 1):
        if any(cell != "" for cell in cells):
            # A spreadsheet holds every number as a float.
            yield number, [int(c) if isinstance(c, float) and c.is_integer() else c for c in cells]


def parquet_records(name: str, table: IO[bytes]) -> Iterator[Record]:
    from pyarrow import ArrowException, parquet

    try:
        reader = parquet.ParquetFile(table, buffer_size=1 << 20, pre_buffer=False)
        batches = reader.iter_batches(_PARQUET_BATCH_ROWS, use_threads=False)
        for number, row in enumerate(arrow_rows(batches), 1):
            yield Record(f"{name}:{number}", row)
    except (ArrowException, OSError, ValueError, OverflowError) as error:
        cause = squeeze(str(error))
        raise DamagedError(f"{name}: not a Parquet file that can be read ({cause})") from error
