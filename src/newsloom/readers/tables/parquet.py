"""Parquet files."""

from collections.abc import Iterator
from typing import IO

from newsloom.errors import MissingExtraError
from newsloom.readers.files import DamagedError
from newsloom.readers.records import Record
from newsloom.readers.tables.frames import arrow_rows
from newsloom.text.tokens import squeeze

_PARQUET_BATCH_ROWS = 256


def parquet_records(name: str, table: IO[bytes]) -> Iterator[Record]:
    try:
        from pyarrow import ArrowException, parquet
    except ModuleNotFoundError as error:
        raise MissingExtraError(f"the Parquet file {name}", "parquet") from error

    try:
        reader = parquet.ParquetFile(table, buffer_size=1 << 20, pre_buffer=False)
        batches = reader.iter_batches(_PARQUET_BATCH_ROWS, use_threads=False)
        for number, row in enumerate(arrow_rows(batches), 1):
            yield Record(f"{name}:{number}", row)
    except (ArrowException, OSError, ValueError, OverflowError) as error:
        cause = squeeze(str(error))
        raise DamagedError(f"{name}: not a Parquet file that can be read ({cause})") from error
