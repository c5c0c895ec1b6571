"""Turn one part of a file into rows, once its columns have been judged and found usable."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any, TypeVar

from newsloom.errors import InputError
from newsloom.models import Article, Skip
from newsloom.readers.files import DamagedError
from newsloom.readers.options import ReadOptions
from newsloom.readers.parts import Documents, NotNews, Page, Pages, Part, Table
from newsloom.readers.records import Converter, Markup, Record, skip_for
from newsloom.readers.tables.columns import (
    Judgement,
    find_column,
    header_score,
    map_columns,
    no_text_column,
)
from newsloom.readers.tables.judging import SAMPLE_ROWS, judge_columns
from newsloom.readers.tables.profiles import Profile

OBJECTS = "Python objects"
_ROWS_TO_FIND_COLUMNS = 1000
_WORDS_OF_AN_ARTICLE = 20
_FIELDS_OF_A_RECORD = 3
_log = logging.getLogger("newsloom")
_Item = TypeVar("_Item")


@dataclass(frozen=True, slots=True)
class Reading:
    """How a file or sheet was read."""

    part: Part
    encoding: str | None
    converter: Converter | None
    doubt: str | None


Observer = Callable[[Reading], None]


def log_doubt(reading: Reading) -> None:
    if reading.doubt and not isinstance(reading.part, NotNews):  # Whose skip says it.
        _log.warning("%s: %s", reading.part.name, reading.doubt)


def part_rows(
    part: Part, encoding: str | None, *, options: ReadOptions, observe: Observer
) -> Iterator[Article | Skip | Page]:
    if isinstance(part, NotNews):
        yield Skip(part.name, part.reason)
        observe(Reading(part, encoding, None, part.reason))
        return
    converter = None
    if isinstance(part, Pages):
        rows: Iterator[Article | Skip | Page] = iter(part.rows)
    else:
        converter, records = _converter(part, options)
        rows = converter.convert(records)
    leading, usable = [], False
    try:
        for row in rows:
            leading.append(row)
            usable = not isinstance(row, Skip)
            if usable or len(leading) == _ROWS_TO_FIND_COLUMNS:
                break
        if converter and not isinstance(part, Documents):
            _check_columns(converter, usable=usable)
        yield from leading
        yield from rows
    except DamagedError as error:
        if not usable:
            raise
        yield skip_for(part.name, error)
    observe(Reading(part, encoding, converter, converter.judgement.doubt if converter else None))


def peek(items: Iterable[_Item], count: int) -> tuple[list[_Item], Iterator[_Item]]:
    """The first items, and all of them. Damage shows only when reading gets that far."""
    stream = iter(items)
    first: list[_Item] = []
    try:
        for item in islice(stream, count):
            first.append(item)
    except DamagedError as error:
        return first, _then_raise(first, error)
    return first, chain(first, stream)


def _then_raise(items: Iterable[_Item], error: Exception) -> Iterator[_Item]:
    yield from items
    raise error


def _converter(part: Table, options: ReadOptions) -> tuple[Converter, Iterable[Record | Skip]]:
    if isinstance(part, Documents):
        fixed = replace(options, columns={})
        doubted = Judgement(doubt=part.doubt)
        converter = Converter(part.name, fixed, judgement=doubted, independent=part.independent)
        return converter, part.rows
    top, records = peek(part.rows, SAMPLE_ROWS)
    sample = [row.fields for row in top if isinstance(row, Record)]
    if not (part.among_others or any(options.columns.values())) and _is_sideways(sample):
        raise InputError(f"{part.name}: its fields run down the first column: transpose the table")
    judgement = judge_columns(sample, options.columns)
    if part.among_others and sample:
        fields = map_columns(sample[0], options.columns, judgement).fields
        text = Profile([row.get(name) for row in sample for name in fields["text"][:1]])
        named = "title" not in dict(judgement.found) and fields["title"]
        placed = fields["date"] or fields["url"] or any(options.columns.values())
        worded = fields["title"] or fields["text"]
        if worded and not (named or placed or text.words >= _WORDS_OF_AN_ARTICLE):
            raise InputError(f"{part.name}: looks like a legend or notes, and not like news")
    markup: Markup = "whole" if part.format == OBJECTS else "any"
    return Converter(part.name, options, markup=markup, judgement=judgement), records


def _is_sideways(sample: list[Mapping[str, Any]]) -> bool:
    first = next(iter(sample[0]), "") if sample else ""
    cells = [first, *(row.get(first) for row in sample)]
    labels = [cell for cell in cells if isinstance(cell, str) and len(cell) < 30]
    if len(set(labels)) < len(labels):  # A column of kinds, such as "article" and "link".
        return False
    return header_score(labels, {}) >= max(_FIELDS_OF_A_RECORD, len(cells) / 4)


def _check_columns(converter: Converter, *, usable: bool) -> None:
    columns = dict.fromkeys(column for layout in converter.layouts for column in layout)
    columns |= dict.fromkeys(converter.judgement.columns)
    if not columns:
        return
    for field, name in converter.options.columns.items():
        if name and not find_column(name, columns):
            listed = ", ".join(map(repr, list(columns)[:20]))
            raise InputError(f"{converter.name}: no column {name!r} for the {field} among {listed}")
    if not usable and not any(layout.has_words for layout in converter.layouts.values()):
        raise InputError(f"{converter.name}: {no_text_column(columns)}")
