"""Look up one article, event or storyline, in a whole archive or in a view of it."""

import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from typing import TypeVar

from newsloom.archive.base import Target, id_of
from newsloom.archive.names.resolved import resolve_elements
from newsloom.archive.reading import details, selected, threads
from newsloom.archive.reading.details import Link, Member
from newsloom.archive.reading.selected import Strand
from newsloom.errors import NotFoundError
from newsloom.grouping.evolution import Evolution, trace_turns
from newsloom.grouping.threads.thread import Thread
from newsloom.models import Article, Elements, Event, Storyline
from newsloom.store import articles, tallies
from newsloom.store.ids import Key, resolve
from newsloom.store.selection import EVERYTHING, Selection

Found = TypeVar("Found")


class Lookups(ABC):
    """An id that names nothing, or nothing that is selected, raises `NotFoundError`."""

    _selection: Selection = EVERYTHING

    @property
    @abstractmethod
    def id(self) -> str:
        """A random name, fixed when the archive was made."""

    @property
    @abstractmethod
    def now(self) -> str | None:
        """The newest day of publication, future dates aside."""

    @abstractmethod
    def snapshot(self) -> AbstractContextManager[sqlite3.Connection]:
        """Reads inside this block all see one state, whatever other processes write."""

    def get(self, target: Target) -> Article | Event | Storyline:
        """Whatever the id names. The id of a merged group gives the group it went into."""
        with self.snapshot() as db:
            kind = resolve(db, id_of(target)).kind
            if kind == "a":
                return self.article(target)
            if kind == "t":
                return self.thread(target)
            return self.event(target) if kind == "e" else self.storyline(target)

    def article(self, target: Target, *, revision: int | None = None) -> Article:
        """An article as it stands now, or the revision of it that a citation names."""
        with self.snapshot() as db:
            number = self._article_number(db, target)
            if revision is None:
                return articles.get(db, number)
            return articles.get_revision(db, number, revision)

    def event(self, target: Target) -> Event:
        """The event that an id names."""
        with self.snapshot() as db:
            key = resolve(db, id_of(target), "e")
            return _only(key, selected.events(db, self._selection, [key.number]))

    def storyline(self, target: Target) -> Storyline:
        """The storyline that an id names."""
        with self.snapshot() as db:
            key = resolve(db, id_of(target), "s")
            return _only(key, selected.storylines_numbered(db, self._selection, [key.number]))

    def strand(self, target: Target) -> Strand:
        """A storyline or a thread together with its events, in date order."""
        with self.snapshot() as db:
            key = resolve(db, id_of(target), "st")
            if key.kind == "t":
                return threads.with_events(db, self._selection, self.thread(target))
            return _only(key, selected.strands(db, self._selection, [key.number]))

    def thread(self, target: Target) -> Thread:
        """The thread that an id names. That of one which has ended gives the one it went into."""
        with self.snapshot() as db:
            key = resolve(db, id_of(target), "t")
            return _only(key, threads.numbered(db, self._selection, key.number))

    def threads(self, target: Target) -> list[Thread]:
        """A storyline's threads, in order of time. Only a large one has any."""
        with self.snapshot() as db:
            return threads.threads_of(db, self._selection, resolve(db, id_of(target), "s").number)

    def members(self, target: Target) -> tuple[Member, ...]:
        """An event's articles or a storyline's events, in date order, and why each is there."""
        with self.snapshot() as db:
            key = resolve(db, id_of(target), "est")
            if key.kind != "e":
                return details.event_members(db, self._selection, self.strand(target).events)
            if members := details.article_members(db, self._selection, key.number):
                return members
            raise _unselected(key)

    def articles_of(self, target: Target | Iterable[Target]) -> list[Article]:
        """The articles behind one or more ids, each once, oldest first within each id."""
        found: dict[str | None, Article] = {}
        with self.snapshot() as db:
            for each in [target] if isinstance(target, Target) else target:
                key = resolve(db, id_of(each))
                inside = list(articles.select(db, self._selection.inside(key)))
                if not inside:
                    raise _unselected(key)
                found.update((article.id, article) for article in inside)
        return list(found.values())

    def link(self, target: Target) -> Link:
        """Why an article is in its event."""
        with self.snapshot() as db:
            return details.article_link(db, self._selection, self._article_number(db, target))

    def elements(self, target: Target) -> Elements:
        """The locations, persons, organizations and keywords of an article or a group."""
        with self.snapshot() as db:
            item = self.get(target)
            if isinstance(item, Article):
                stored = articles.elements_of(db, resolve(db, id_of(item)).number)
                return resolve_elements(db, [stored])[0]
            return item.elements

    def evolution(self, target: Target) -> Evolution:
        """A storyline's coverage for each day, and who and what enters and leaves it."""
        with self.snapshot() as db:
            key = resolve(db, id_of(target), "st")
            coverage = articles.count_by(db, "day", self._selection.inside(key))
            return Evolution(str(key), coverage, trace_turns(self.strand(target).events))

    def _article_number(self, db: sqlite3.Connection, target: Target) -> int:
        key = resolve(db, id_of(target), "a")
        return _only(key, list(tallies.among(db, self._selection, [key.number])))


def _only(key: Key, found: Sequence[Found]) -> Found:
    if not found:
        raise _unselected(key)
    return found[0]


def _unselected(key: Key) -> NotFoundError:
    return NotFoundError(f"nothing in {key} matches the filters")
