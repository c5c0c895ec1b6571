"""An archive's lists and look-ups."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Literal, Unpack

from newsloom.archive.base import ArchiveFile, Filters, Target, id_of
from newsloom.archive.reading import details
from newsloom.archive.reading.details import Link, Member
from newsloom.grouping.evolution import Evolution, trace_turns
from newsloom.models import Article, Elements, Event, Storyline
from newsloom.store import articles, groups
from newsloom.store.groups import Order
from newsloom.store.ids import resolve


def outlet_counts(counts: Mapping[str, int]) -> dict[str, int]:
    """The most first. Names that differ only in case are one outlet, as they are in a filter."""
    spellings: dict[str, str] = {}
    merged: Counter[str] = Counter()
    for name, count in Counter(counts).most_common():
        merged[spellings.setdefault(name.lower(), name)] += count
    return dict(merged.most_common())


class Browsing(ArchiveFile):
    def articles(
        self,
        *,
        copies: bool = True,
        limit: int | None = None,
        offset: int = 0,
        **filters: Unpack[Filters],
    ) -> list[Article]:
        """Newest first. `copies=False` leaves reprints out."""
        return list(self.iter_articles(copies=copies, limit=limit, offset=offset, **filters))

    def iter_articles(
        self,
        *,
        copies: bool = True,
        limit: int | None = None,
        offset: int = 0,
        **filters: Unpack[Filters],
    ) -> Iterator[Article]:
        """The same, one at a time."""
        # No transaction: its one statement keeps a snapshot, and the caller may write meanwhile.
        selection = self._select(filters, copies=copies)
        return articles.select(self._db, selection, newest_first=True, limit=limit, offset=offset)

    def events(
        self,
        *,
        sort: Order = "date",
        limit: int | None = None,
        offset: int = 0,
        **filters: Unpack[Filters],
    ) -> list[Event]:
        with self.snapshot() as db:
            return groups.events(db, self._select(filters), order=sort, limit=limit, offset=offset)

    def last_reported(self, limit: int, **filters: Unpack[Filters]) -> list[Event]:
        """Events by the time of their newest report, so that a busy day's lone ones get a turn."""
        found: dict[str, Event] = {}
        with self.snapshot():
            for article in self.iter_articles(**filters):
                if len(found) == limit:
                    break
                if article.event and article.event not in found:
                    found[article.event] = self.event(article.event)
        return list(found.values())

    def storylines(
        self,
        *,
        sort: Order = "rank",
        limit: int | None = None,
        offset: int = 0,
        **filters: Unpack[Filters],
    ) -> list[Storyline]:
        """By breadth of coverage and recency; under a filter, by the coverage that matches."""
        with self.snapshot() as db:
            return groups.storylines(
                db, self._select(filters), now=self.now, order=sort, limit=limit, offset=offset
            )

    def count(
        self,
        what: Literal["articles", "events", "storylines"] = "articles",
        *,
        copies: bool = True,
        **filters: Unpack[Filters],
    ) -> int:
        with self.snapshot() as db:
            selection = self._select(filters, copies=copies)
            if what == "articles":
                return articles.count(db, selection)
            return groups.count(db, "events" if what == "events" else "storylines", selection)

    def coverage(self, **filters: Unpack[Filters]) -> dict[str, int]:
        """Articles for each day that has any, in date order."""
        with self.snapshot() as db:
            return articles.count_by(db, "day", self._select(filters))

    def sources(self, **filters: Unpack[Filters]) -> dict[str, int]:
        """Articles for each outlet, the most first."""
        with self.snapshot() as db:
            return outlet_counts(articles.count_by(db, "source", self._select(filters)))

    def languages(self, **filters: Unpack[Filters]) -> dict[str, int]:
        with self.snapshot() as db:
            return articles.count_by(db, "lang", self._select(filters))

    def extra_columns(self) -> list[str]:
        """The names of the imported columns that Newsloom only carries through."""
        with self.snapshot() as db:
            return articles.extra_columns(db)

    def get(self, target: Target) -> Article | Event | Storyline:
        """Whatever the id names. The id of a merged group gives the group it went into."""
        with self.snapshot() as db:
            key = resolve(db, id_of(target))
            if key.kind == "a":
                return self.article(target)
            return self.event(target) if key.kind == "e" else self.storyline(target)

    def article(self, target: Target, *, revision: int | None = None) -> Article:
        with self.snapshot() as db:
            number = resolve(db, id_of(target), "a").number
            if revision is None:
                return articles.get(db, number)
            return articles.get_revision(db, number, revision)

    def event(self, target: Target) -> Event:
        with self.snapshot() as db:
            return groups.event(db, resolve(db, id_of(target), "e").number)

    def storyline(self, target: Target) -> Storyline:
        with self.snapshot() as db:
            return groups.storyline(db, resolve(db, id_of(target), "s").number, now=self.now)

    def members(self, target: Target) -> tuple[Member, ...]:
        """An event's articles or a storyline's events, in date order, and why each is there."""
        with self.snapshot() as db:
            return details.members(db, resolve(db, id_of(target), "es"))

    def link(self, target: Target) -> Link:
        """Why an article is in its event."""
        with self.snapshot() as db:
            return details.article_link(db, resolve(db, id_of(target), "a").number)

    def elements(self, target: Target) -> Elements:
        with self.snapshot() as db:
            item = self.get(target)
            if isinstance(item, Article):
                return articles.elements_of(db, resolve(db, id_of(item)).number)
            return item.elements

    def evolution(self, target: Target) -> Evolution:
        """A storyline's coverage for each day, and who and what enters and leaves it."""
        with self.snapshot() as db:
            key = resolve(db, id_of(target), "s")
            turns = trace_turns(groups.events_of(db, key.number))
            return Evolution(str(key), self.coverage(within=target), turns)
