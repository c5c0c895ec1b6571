"""What adding a source would do, without doing it."""

from collections.abc import Sequence
from dataclasses import dataclass

from newsloom.models import Article, Skip
from newsloom.readers.formats import Documents, Pages, Table
from newsloom.readers.options import DEFAULT_OPTIONS, ReadOptions
from newsloom.readers.records import Converter
from newsloom.readers.sources import Map, Source, read_rows

_FIRST_ARTICLES = 5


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

    @classmethod
    def of_all(cls, previews: Sequence["Preview"]) -> "Preview":
        return cls(
            tuple(file for each in previews for file in each.files),
            tuple(article for each in previews for article in each.first)[:_FIRST_ARTICLES],
            sum(each.articles for each in previews),
            sum(each.undated for each in previews),
            tuple(skip for each in previews for skip in each.skipped),
        )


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
    articles = undated = 0

    def observe(part: Table | Pages, encoding: str | None, converter: Converter | None) -> None:
        mapped = converter and not isinstance(part, Documents)
        columns, unmapped = _mapping(converter) if converter and mapped else ({}, ())
        files.append(FilePreview(part.name, part.format, encoding, columns, unmapped))

    for row in read_rows(source, options, map_pages=map_pages, observe=observe):
        if isinstance(row, Skip):
            skipped.append(row)
            continue
        articles += 1
        undated += row.date is None
        if len(shown) < first:
            shown.append(row)
    return Preview(tuple(files), tuple(shown), articles, undated, tuple(skipped))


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
    )
    return columns, tuple(dict.fromkeys(others))
