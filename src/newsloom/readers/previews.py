"""What adding a source would do, without doing it."""

from dataclasses import dataclass
from itertools import islice

from newsloom.models import Article, Skip
from newsloom.readers.options import DEFAULT_OPTIONS, ReadOptions
from newsloom.readers.sources import Source, read_rows


@dataclass(frozen=True, slots=True)
class FilePreview:
    name: str
    format: str
    encoding: str | None
    columns: dict[str, str]
    unmapped: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Preview:
    files: tuple[FilePreview, ...]
    first: tuple[Article, ...]
    articles: int
    undated: int
    skipped: tuple[Skip, ...]


def preview(source: Source, options: ReadOptions = DEFAULT_OPTIONS) -> Preview:
    rows = list(read_rows(source, options))
    articles = [row for row in rows if isinstance(row, Article)]
    skipped = tuple(row for row in rows if isinstance(row, Skip))
    undated = sum(not article.date for article in articles)
    return Preview((), tuple(islice(articles, 5)), len(articles), undated, skipped)
