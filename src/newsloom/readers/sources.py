"""Walk a source, be it a file, a folder or Python objects, and account for every row in it."""

import os
import tarfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path, PurePosixPath
from typing import IO, Any

from newsloom.errors import InputError
from newsloom.models import Article, Skip
from newsloom.readers import formats
from newsloom.readers.conversion import OBJECTS, Observer, log_doubt, part_rows
from newsloom.readers.files import File, open_file, printable_name
from newsloom.readers.options import DEFAULT_OPTIONS, ReadOptions
from newsloom.readers.pages.article import read_page
from newsloom.readers.parts import Page, Part, Table
from newsloom.readers.records import object_record, skip_for, unexpected
from newsloom.readers.signatures import is_tar, is_zip
from newsloom.readers.tables.frames import items_of

Source = str | Path | File | Iterable[Any]
"""A file, a folder, "-" for standard input, dicts or articles, or a data frame."""
Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]

_Row = Article | Skip | Page
_Handler = Callable[[Part, str | None], Iterator[_Row]]
"""Gives the rows of a file or sheet, which comes with its encoding."""


def read_rows(
    source: Source,
    options: ReadOptions = DEFAULT_OPTIONS,
    *,
    map_pages: Map = map,
    observe: Observer = log_doubt,
) -> Iterator[Article | Skip]:
    """An article or a skip for every row, streamed and in order.

    A source that is unusable as a whole raises `InputError`; in a folder or a zip file it is one
    skip. Web pages are extracted through `map_pages`, which may spread them over processes.
    `observe` is told of each file or sheet once it has been read.
    """
    rows = walk(source, options, partial(part_rows, options=options, observe=observe))
    for row in rows:
        if isinstance(row, Page):
            after: list[Article] = []
            yield from map_pages(read_page, chain([row], _until_article(rows, after)))
            yield from after
        else:
            yield row


def walk(source: Source, options: ReadOptions, handle: _Handler) -> Iterator[_Row]:
    return _Walk(options, handle).source(source)


def _until_article(rows: Iterator[_Row], found: list[Article]) -> Iterator[Page | Skip]:
    for row in rows:
        if isinstance(row, Article):
            found.append(row)
            return
        yield row


class _Walk:
    def __init__(self, options: ReadOptions, handle: _Handler) -> None:
        self._options, self._part = options, handle

    def source(self, source: Source) -> Iterator[_Row]:
        if isinstance(source, File):
            return self._file(source)
        if not isinstance(source, str | os.PathLike):
            items = enumerate(items_of(source), 1)
            records = (object_record(item, f"row {number}") for number, item in items)
            return self._part(Table("rows", OBJECTS, records), None)
        if source != "-" and os.path.isdir(source):  # noqa: PTH112 (never raises on a bad name)
            return _not_empty(str(source), self._folder(Path(source)), "the folder has no files")
        return self._path(source)

    def _folder(self, folder: Path) -> Iterator[_Row]:
        for path in sorted(folder.iterdir()):
            if _is_clutter(path.name) or (path.is_dir() and _holds_page_assets(path)):
                continue
            name = printable_name(str(path))
            if path.is_file():
                yield from _or_skip(name, self._path(path))
            elif path.is_dir() and not path.is_symlink():
                yield from _or_skip(name, self._folder(path))
            else:
                yield Skip(name, "not a regular file or folder")

    def _path(self, path: str | Path) -> Iterator[_Row]:
        with open_file(path, encoding=self._options.encoding) as file:
            yield from self._file(file)

    def _file(self, file: File) -> Iterator[_Row]:
        return _not_empty(file.name, self._contents(file), "there are no articles in it")

    def _contents(self, file: File) -> Iterator[_Row]:
        if is_zip(file):
            yield from self._zip(file)
            return
        if is_tar(file):
            yield from self._tar(file)
            return
        binary = False
        for part in formats.binary_parts(file, self._options):
            binary = True
            yield from self._one_of(file, part)
        if not binary:
            yield from self._part(formats.text_part(file, self._options), file.encoding)

    def _zip(self, file: File) -> Iterator[_Row]:
        with file.seekable() as whole:
            try:
                parts = formats.office_parts(file, whole, self._options)
                package = zipfile.ZipFile(whole)
            except formats.ZIP_DAMAGE as error:
                raise file.error(f"damaged or cut short ({error})") from error
            if parts:
                yield from chain.from_iterable(self._one_of(file, part) for part in parts)
                return
            for member in sorted(package.infolist(), key=lambda member: member.filename):
                if not member.is_dir():
                    yield from self._member(file, member.filename, partial(_unzip, package, member))

    def _tar(self, file: File) -> Iterator[_Row]:
        try:
            with tarfile.open(fileobj=file.stream, mode="r|") as package:
                for member in package:
                    if member.isfile():
                        opener = partial(package.extractfile, member)
                        yield from self._member(file, member.name, opener)
        except tarfile.TarError as error:
            raise file.error(f"damaged or cut short ({error})") from error

    def _member(self, outer: File, inner: str, opener: Callable[[], Any]) -> Iterator[_Row]:
        """A packed file is read as a stream. Nothing is ever written under its name."""
        path = PurePosixPath(inner)
        name = printable_name(f"{outer.name}/{path}")

        def rows() -> Iterator[_Row]:
            with opener() as stream:
                encoding = self._options.encoding
                yield from self._file(File(name, stream, encoding=encoding, inside=outer))

        if not any(_is_clutter(part) for part in path.parts if part != ".."):
            yield from _or_skip(name, rows())
            outer.expansion.add(0, outer.name)  # Past the limit, the whole file is refused.

    def _one_of(self, file: File, part: Part) -> Iterator[_Row]:
        """A sheet that is one among several is skipped if unusable, like a file in a folder."""
        rows = self._part(part, None)
        if part.name == file.name:
            return rows
        return _or_skip(part.name, _not_empty(part.name, rows, "there are no articles in it"))


def _unzip(package: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    try:
        return package.open(member)
    except formats.ZIP_DAMAGE as error:
        locked = member.flag_bits & 1
        raise InputError("needs a password" if locked else f"damaged ({error})") from error


def _or_skip(name: str, rows: Iterator[_Row]) -> Iterator[_Row]:
    try:
        yield from rows
    except InputError as error:
        yield skip_for(name, error)
    except OSError as error:
        yield Skip(name, str(error.strerror or error).lower())
    except Exception as error:  # A library's fault on one file must not cost the others.
        yield Skip(name, unexpected(error))


def _not_empty(name: str, rows: Iterator[_Row], reason: str) -> Iterator[_Row]:
    first = next(rows, None)
    if first is None:
        raise InputError(f"{printable_name(name)}: {reason}")
    yield first
    yield from rows


def _is_clutter(name: str) -> bool:
    """Hidden files, and what operating systems and Office leave beside real ones."""
    return name.startswith((".", "~$")) or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


def _holds_page_assets(folder: Path) -> bool:
    """A browser saves `page.html` with its scripts and images in `page_files`."""
    page = folder.name.removesuffix("_files")
    return page != folder.name and any(
        folder.with_name(page + suffix).exists() for suffix in (".html", ".htm")
    )
