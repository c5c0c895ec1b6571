"""Walk a source, be it a file, a folder or Python objects, and account for every row in it."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from newsloom.errors import InputError
from newsloom.models import Article, Skip
from newsloom.readers.files import open_file, printable_name
from newsloom.readers.formats import Part, file_parts
from newsloom.readers.options import DEFAULT_OPTIONS, ReadOptions
from newsloom.readers.records import Converter, checked, object_records, skip_for

Source = str | Path | Iterable[Any]
"""A file, a folder, "-" for standard input, dicts or articles, or a data frame."""
Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]


def read_rows(
    source: Source, options: ReadOptions = DEFAULT_OPTIONS, *, map_pages: Map = map
) -> Iterator[Article | Skip]:
    """An article or a skip for every row, streamed. An unusable source raises `InputError`."""
    if not isinstance(source, str | os.PathLike):
        yield from _rows(Part("rows", "rows", object_records(_objects(source), "row")), options)
    elif source != "-" and Path(source).is_dir():
        for path in sorted(p for p in Path(source).rglob("*") if p.is_file()):
            try:
                yield from read_rows(path, options)
            except InputError as error:
                yield skip_for(printable_name(str(path)), error)
    else:
        with open_file(source, encoding=options.encoding) as file:
            for part in file_parts(file, options):
                yield from [part] if isinstance(part, Skip) else _rows(part, options)


def _rows(part: Part, options: ReadOptions) -> Iterator[Article | Skip]:
    converter = Converter(part.name, options if part.is_table else replace(options, columns={}))
    return checked(converter, converter.convert(part.rows))


def _objects(source: Any) -> Iterable[Any]:
    if hasattr(source, "itertuples"):
        columns = list(source.columns)
        return (dict(zip(columns, row, strict=True)) for row in source.itertuples(index=False))
    return [source] if isinstance(source, Mapping | Article) else source
