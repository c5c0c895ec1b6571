"""HTTP. Nothing here runs unless a user gives an address or refreshes their feeds."""

from collections.abc import Iterator
from dataclasses import replace

from newsloom.models import Article, Skip
from newsloom.readers import Preview, ReadOptions, preview, read_rows
from newsloom.readers.files import File
from newsloom.readers.options import DEFAULT_OPTIONS
from newsloom.readers.signatures import is_feed

__all__ = ["is_url", "preview_url", "read_url"]


def is_url(source: object) -> bool:
    return isinstance(source, str) and source.lower().startswith(("http://", "https://"))


def read_url(url: str, options: ReadOptions = DEFAULT_OPTIONS) -> Iterator[Article | Skip]:
    """The article of a page, the entries of a feed, or the rows of any other readable file."""
    fetched = _fetch(url, options)
    yield from read_rows(fetched, options) if isinstance(fetched, File) else fetched


def preview_url(url: str, options: ReadOptions = DEFAULT_OPTIONS) -> Preview:
    fetched = _fetch(url, options)
    if isinstance(fetched, File):
        return preview(fetched, options)
    return replace(preview(fetched), files=())


def _fetch(url: str, options: ReadOptions) -> File | tuple[Article | Skip, ...]:
    from newsloom.fetch.client import Client
    from newsloom.fetch.feeds import read_feed

    with Client() as client:
        download = client.get(url, named=url)
        file = download.file(options.encoding)
        return read_feed(client, download, options).rows if is_feed(file) else file
