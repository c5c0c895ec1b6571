"""`Archive`: the ways to bring news into one, on top of the ways to correct and read it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from newsloom import api
from newsloom.archive.changes.changing import Changing
from newsloom.archive.linking.choice import Linker, choose_linker
from newsloom.archive.reading.watching import Watching
from newsloom.fetch import is_url
from newsloom.models import Article, Progress, Receipt, Skip
from newsloom.readers import ReadOptions
from newsloom.readers.values import without_surrogates
from newsloom.store import database, removal
from newsloom.workers import map_in_order

if TYPE_CHECKING:
    from newsloom.archive.importing.feeds import Feed, RefreshReport

_SOURCES_NAMED = 3


def _quietly(step: str, done: int, total: int | None) -> None:
    """Report no progress."""


class Archive(Changing, Watching):
    """Articles, events and storylines in one SQLite file. Each change is all or nothing."""

    def add(
        self,
        *sources: api.Source,
        options: ReadOptions | None = None,
        linker: str | None = None,
        linker_settings: Mapping[str, object] | None = None,
        encoder: str | None = None,
        punctuate: bool = False,
        strict: bool = False,
        workers: int | None = None,
        progress: Progress | None = None,
        label: str | None = None,
        tag: str | None = None,
    ) -> Receipt:
        """Read, store and group files, folders, URLs, dicts, articles or a DataFrame.

        With `strict`, a row that cannot be read is an error and nothing is added.
        With `punctuate`, Chinese text that has lost its marks is stored with them put back.
        `linker` is "learned" (the default) or "nsem". `encoder` names a multilingual model that
        joins events across languages. The archive remembers all three for later imports.
        The history lists the import under `label`, or else its files' names, and finds it by `tag`.
        """
        from newsloom.archive.importing.ingest import punctuated

        rows = api.rows_of(sources, options, workers=workers)
        with database.plain_errors(self.path):
            link = choose_linker(self._db, linker, linker_settings or {}, encoder)
        return self._ingest(
            map_in_order(punctuated, rows, workers=workers) if punctuate else rows,
            link=link,
            strict=strict,
            workers=workers,
            progress=progress,
            label=without_surrogates(label or _label_of(sources)) or None,
            tag=tag,
        )

    def follow(self, source: str, *, timezone: str | None = None) -> list["Feed"]:
        """Follow a feed's URL, or all the feeds of an OPML file. `refresh` fetches them."""
        from newsloom.archive.importing import feeds

        with database.plain_errors(self.path):
            return feeds.follow(self._db, source, timezone=timezone)

    def unfollow(self, feed: str) -> "Feed":
        """Stop following the feed with this id, address or title. Its articles stay."""
        from newsloom.archive.importing import feeds

        with self._writing() as db:
            return feeds.unfollow(db, feed)

    def feeds(self) -> list["Feed"]:
        """The followed feeds, and how each fared when it was last fetched."""
        from newsloom.archive.importing import feeds

        with self.snapshot() as db:
            return feeds.list_feeds(db)

    def refresh(
        self, *, progress: Progress | None = None, tag: str | None = None
    ) -> "RefreshReport":
        """Fetch every feed and add what is new. One dead feed does not stop the rest.

        What it brings is never undone. The history finds the refresh by `tag`.
        """
        from newsloom.archive.importing import feeds

        with database.plain_errors(self.path):
            add = partial(self._ingest, progress=progress, tag=tag, by_feed=True)
            return feeds.refresh(self._db, add, progress=progress or _quietly)

    def _ingest(
        self,
        rows: Iterable[Article | Skip],
        *,
        link: Linker | None = None,
        strict: bool = False,
        workers: int | None = None,
        progress: Progress | None = None,
        by_feed: bool = False,
        label: str | None = None,
        tag: str | None = None,
    ) -> Receipt:
        from newsloom.archive.importing.ingest import ingest

        with database.plain_errors(self.path):
            receipt = ingest(
                self._db,
                rows,
                link=link or choose_linker(self._db, None, {}, None),
                strict=strict,
                workers=workers,
                progress=progress or _quietly,
                by_feed=by_feed,
                label=label,
                tag=tag,
            )
            self._wipe_later = removal.needs_wipe(self._db)
        self.last_change = self.change(receipt.change) if receipt.change else None
        return receipt


def _label_of(sources: Sequence[api.Source]) -> str:
    """Files by name and pages by host: a path or a URL may be private."""
    names = [
        (urlsplit(each).hostname if isinstance(each, str) and is_url(each) else Path(each).name)
        for each in sources
        if isinstance(each, str | PathLike)
    ]
    shown = ["standard input" if name == "-" else name or "." for name in dict.fromkeys(names)]
    more = f" and {len(shown) - _SOURCES_NAMED:,} more" if len(shown) > _SOURCES_NAMED else ""
    return ", ".join(shown[:_SOURCES_NAMED]) + more
