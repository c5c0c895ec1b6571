"""`Archive`: the ways to change one, on top of the ways to read it."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from newsloom import api
from newsloom.archive.base import Target, id_of
from newsloom.archive.changes import corrections
from newsloom.archive.linking.choice import choose_linker
from newsloom.archive.reading.briefing import Briefing
from newsloom.archive.reading.browsing import Browsing
from newsloom.models import Article, Event, Progress, Receipt, Storyline
from newsloom.readers import ReadOptions
from newsloom.store import database
from newsloom.workers import map_in_order

if TYPE_CHECKING:
    from newsloom.archive.importing.feeds import Feed, RefreshReport


def _quietly(step: str, done: int, total: int | None) -> None:
    """Report no progress."""


class Archive(Browsing, Briefing):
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
    ) -> Receipt:
        """Read, store and group files, folders, URLs, dicts, articles or a DataFrame.

        With `strict`, a row that cannot be read is an error and nothing is added.
        With `punctuate`, Chinese text that has lost its marks is stored with them put back.
        `linker` is "learned" (the default) or "nsem". `encoder` names a multilingual model that
        joins events across languages. The archive remembers all three for later imports.
        """
        from newsloom.archive.importing.ingest import ingest, punctuated

        rows = api.rows_of(sources, options, workers=workers)
        with database.plain_errors(self.path):
            return ingest(
                self._db,
                map_in_order(punctuated, rows, workers=workers) if punctuate else rows,
                link=choose_linker(self._db, linker, linker_settings or {}, encoder),
                strict=strict,
                workers=workers,
                progress=progress or _quietly,
            )

    def follow(self, source: str, *, timezone: str | None = None) -> list["Feed"]:
        """Follow a feed's URL, or all the feeds of an OPML file. `refresh` fetches them."""
        from newsloom.archive.importing import feeds

        with database.plain_errors(self.path):
            return feeds.follow(self._db, source, timezone=timezone)

    def unfollow(self, feed: str) -> "Feed":
        from newsloom.archive.importing import feeds

        with self._writing() as db:
            return feeds.unfollow(db, feed)

    def feeds(self) -> list["Feed"]:
        from newsloom.archive.importing import feeds

        with self.snapshot() as db:
            return feeds.list_feeds(db)

    def refresh(self, *, progress: Progress | None = None) -> "RefreshReport":
        """Fetch every feed and add what is new. One dead feed does not stop the rest."""
        from newsloom.archive.importing import feeds

        with database.plain_errors(self.path):
            return feeds.refresh(
                self._db,
                lambda rows: self.add(rows, progress=progress),
                progress=progress or _quietly,
            )

    def merge(self, *groups: Target) -> Event | Storyline:
        """Join events, or storylines. The oldest id stays and the others lead to it."""
        with self._writing() as db:
            kept = corrections.merge(db, [id_of(group) for group in groups])
        return self._group(str(kept))

    def split(
        self, group: Target, members: Iterable[Target]
    ) -> tuple[Event | Storyline, Event | Storyline]:
        """Part these members from the rest of their group. The larger part keeps the id."""
        with self._writing() as db:
            named, rest = corrections.split(db, id_of(group), _ids(members))
        return self._group(str(named)), self._group(str(rest))

    def move(self, members: Target | Iterable[Target], to: Target) -> Event | Storyline:
        """Move articles to an event, or events or articles to a storyline."""
        with self._writing() as db:
            target = corrections.move(db, _ids(members), id_of(to))
        return self._group(str(target))

    def rename(self, group: Target, title: str) -> Event | Storyline:
        """An empty title brings the automatic one back."""
        with self._writing() as db:
            key = corrections.rename(db, id_of(group), title)
        return self._group(str(key))

    def remove(self, *targets: Target) -> int:
        """Delete articles, or all of a group's, for good: later imports skip them."""
        with self._writing() as db:
            return corrections.remove(db, _ids(targets))

    def _group(self, public_id: str) -> Event | Storyline:
        group = self.get(public_id)
        assert not isinstance(group, Article)
        return group


def _ids(targets: Target | Iterable[Target]) -> list[str]:
    return [id_of(each) for each in ([targets] if isinstance(targets, Target) else targets)]
