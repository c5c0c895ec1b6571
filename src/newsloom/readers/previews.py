"""What adding a source would do, without doing it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from newsloom.errors import InputError
from newsloom.models import Article, Skip
from newsloom.readers.conversion import Reading, peek
from newsloom.readers.options import DEFAULT_OPTIONS, ReadOptions
from newsloom.readers.parts import Documents, Part, Table
from newsloom.readers.records import Converter, Record
from newsloom.readers.sources import Map, Source, read_rows, walk
from newsloom.readers.values import as_text
from newsloom.text.tokens import squeeze

_FIRST_ARTICLES = 5
_CELL_CHARS = 200
_MOST_TABLES = 20


@dataclass(frozen=True, slots=True)
class FilePreview:
    """How one file or sheet is read."""

    name: str
    format: str
    encoding: str | None
    columns: dict[str, str]
    """Each field that was found, with its column. Empty where the format fixes them."""
    unmapped: tuple[str, ...]
    """The other columns, which are kept in each article's `extra`."""


@dataclass(frozen=True, slots=True)
class Preview:
    files: tuple[FilePreview, ...]
    first: tuple[Article, ...]
    articles: int
    undated: int
    skipped: tuple[Skip, ...]
    without_text: int = 0
    without_outlet: int = 0
    warnings: tuple[str, ...] = ()
    """Each names a file that does not look like news, and says what it looks like."""

    @classmethod
    def of_all(cls, previews: Sequence["Preview"]) -> "Preview":
        return cls(
            tuple(file for each in previews for file in each.files),
            tuple(article for each in previews for article in each.first)[:_FIRST_ARTICLES],
            sum(each.articles for each in previews),
            sum(each.undated for each in previews),
            tuple(skip for each in previews for skip in each.skipped),
            sum(each.without_text for each in previews),
            sum(each.without_outlet for each in previews),
            tuple(warning for each in previews for warning in each.warnings),
        )


@dataclass(frozen=True, slots=True)
class TableSample:
    """The top of one table or sheet, as text, for a user to choose columns from."""

    name: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


def preview(
    source: Source,
    options: ReadOptions = DEFAULT_OPTIONS,
    *,
    first: int = _FIRST_ARTICLES,
    map_pages: Map = map,
) -> Preview:
    """Read the whole source, so that every problem shows, and keep its `first` articles."""
    files: list[FilePreview] = []
    shown: list[Article] = []
    skipped: list[Skip] = []
    warnings: list[str] = []
    articles = undated = without_text = without_outlet = 0

    def observe(reading: Reading) -> None:
        part, converter = reading.part, reading.converter
        mapped = converter and not isinstance(part, Documents)
        columns, unmapped = _mapping(converter) if converter and mapped else ({}, ())
        files.append(FilePreview(part.name, part.format, reading.encoding, columns, unmapped))
        if reading.doubt:
            warnings.append(f"{part.name}: {reading.doubt}")

    for row in read_rows(source, options, map_pages=map_pages, observe=observe):
        if isinstance(row, Skip):
            skipped.append(row)
            continue
        articles += 1
        undated += row.date is None
        without_text += not row.text.strip()
        without_outlet += row.source is None
        if len(shown) < first:
            shown.append(row)
    return Preview(
        *(tuple(files), tuple(shown), articles, undated, tuple(skipped)),
        without_text=without_text,
        without_outlet=without_outlet,
        warnings=tuple(warnings),
    )


def sample_tables(
    source: Source, options: ReadOptions = DEFAULT_OPTIONS
) -> tuple[TableSample, ...]:
    """The columns and first rows of each table in a source, mapped or not. It never raises."""
    samples: list[TableSample] = []

    def sample(part: Part, encoding: str | None) -> Iterator[Skip]:
        if isinstance(part, Table) and not isinstance(part, Documents):
            top, _ = peek(part.rows, _FIRST_ARTICLES * 10)
            records = [row.fields for row in top if isinstance(row, Record)]
            columns = tuple(dict.fromkeys(name for record in records for name in record))
            rows = (
                tuple(squeeze(as_text(record.get(name))[:_CELL_CHARS]) for name in columns)
                for record in records[:_FIRST_ARTICLES]
            )
            if columns:
                samples.append(TableSample(part.name, columns, tuple(rows)))
        yield Skip(part.name, "sampled")

    with suppress(InputError):
        for _ in walk(source, options, sample):
            if len(samples) == _MOST_TABLES:
                break
    return tuple(samples)


def _mapping(converter: Converter) -> tuple[dict[str, str], tuple[str, ...]]:
    columns: dict[str, str] = {}
    for layout in converter.layouts.values():
        for field, candidates in layout.fields.items():
            free = [name for name in candidates if name not in columns.values()]
            if free:
                columns.setdefault(field, free[0])
    others = (
        name
        for names, layout in converter.layouts.items()
        for name in names
        if name not in layout.own and name not in columns.values()
        if not any(name in layout.fields[field] for field in layout.joined)
    )
    return columns, tuple(dict.fromkeys(others))
