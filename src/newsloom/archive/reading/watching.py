"""Digests, watchlists, and how far each has been read."""

import sqlite3
from dataclasses import replace as changed

from newsloom.api import Strings
from newsloom.archive.base import Target
from newsloom.archive.names.finding import find_name
from newsloom.archive.names.results import UnknownNameError
from newsloom.archive.reading.browsing import Browsing, standing_filter
from newsloom.archive.reading.digests import Digest, build_digest
from newsloom.days import Day
from newsloom.errors import InputError, NameTakenError
from newsloom.store import articles, intake, watchlists
from newsloom.store.selection import Selection
from newsloom.store.watchlists import Watchlist

_NOTHING_READ = 0


class Watching(Browsing):
    def digest(
        self,
        *,
        new: bool = False,
        peek: bool = False,
        watchlist: str | None = None,
        after: int | None = None,
        limit: int | None = None,
        words: int | None = None,
        query: Strings = None,
        about: Strings = None,
        mentions: Strings = None,
        since: Day = None,
        until: Day = None,
        source: Strings = None,
        lang: str | None = None,
        within: Target | None = None,
    ) -> Digest:
        """What mattered most in the last seven days, unless the filters say otherwise.

        With `new`, all that came in since the last such digest with the same filter or watchlist.
        With `peek` as well, it does not count as seen until it is passed to `mark_seen`.
        `after` takes an earlier digest's `arrival`, for callers who keep their own place.
        """
        with self.snapshot() as db:
            selection = self._view(
                query, about, mentions, since, until, source, lang, within
            )._selection
            watched = _watchlist("", selection)
            if new and (selection.until or selection.within):
                raise InputError("a digest of what is new cannot end early or keep to one group")
            if watchlist is not None:
                if watched != Watchlist(""):
                    raise InputError("a watchlist has its own query, names, sources and language")
                watched = watchlists.get(db, watchlist)
            if new:
                selection = _unread(db, watched, since=selection.since)
            else:
                selection = changed(_watched(watched, selection), arrived_after=after)
            digest = build_digest(
                db,
                selection,
                now=self.now,
                limit=limit,
                words=words,
                complete=new or after is not None,
            )
        digest = changed(digest, reader=watched.reader if new else None)
        if not peek:
            self.mark_seen(digest)
        return digest

    def mark_seen(self, digest: Digest) -> None:
        """Make the next digest of what is new start where this one ended."""
        if digest.reader:
            with self._writing() as db:
                watchlists.mark_seen(db, digest.reader, digest.arrival)

    def watch(
        self,
        name: str,
        *,
        query: Strings = None,
        about: Strings = None,
        mentions: Strings = None,
        source: Strings = None,
        lang: str | None = None,
        replace: bool = False,
    ) -> Watchlist:
        """Save a filter under a name. All that it matches is unread until it is marked.

        If another filter has the name, this raises `NameTakenError`, unless `replace` is given.
        Saving the same filter again changes nothing. It may wait for a name that is not there yet.
        """
        if not name.strip():
            raise InputError("a watchlist needs a name")
        with self._writing() as db:
            watchlist = _watchlist(
                name.strip(), standing_filter(query, about, mentions, source, lang)
            )
            if holder := watchlists.find(db, watchlist.name):
                if holder.conditions == watchlist.conditions:
                    return holder
                if not replace:
                    raise NameTakenError(
                        f"there is already a watchlist named {holder.name!r}:"
                        " choose another name, or ask to replace it"
                    )
            watchlists.delete(db, holder or watchlist)
            watchlists.save(db, watchlist)
        return watchlist

    def unwatch(self, name: str) -> None:
        """Delete a watchlist, and its place."""
        with self._writing() as db:
            watchlists.delete(db, watchlists.get(db, name))

    def watchlists(self) -> list[Watchlist]:
        """The saved filters, by name."""
        with self.snapshot() as db:
            return watchlists.all_saved(db)

    def unknown_names(self, watchlist: str) -> list[UnknownNameError]:
        """Why any of a watchlist's names selects nothing: the archive lacks it, or has several."""
        errors = []
        with self.snapshot() as db:
            saved = watchlists.get(db, watchlist)
            for name in (*saved.about, *saved.mentions):
                try:
                    find_name(db, name)
                except UnknownNameError as error:
                    errors.append(error)
        return errors

    def unread(self, watchlist: str) -> int:
        """How many articles the watchlist's next digest of what is new would cover."""
        with self.snapshot() as db:
            return articles.count(db, _unread(db, watchlists.get(db, watchlist), since=None))

    def mark_read(self, watchlist: str, *, arrival: int | None = None) -> None:
        """Count a watchlist as read: all of it, or as far as the `arrival` of a digest."""
        with self._writing() as db:
            last = intake.last_import(db)
            place = last if arrival is None else min(arrival, last)
            watchlists.mark_seen(db, watchlists.get(db, watchlist).reader, place)

    def read_up_to(self, watchlist: str) -> int:
        """The `arrival` as far as which a watchlist has been read; 0 if none of it has."""
        with self.snapshot() as db:
            return watchlists.last_seen(db, watchlists.get(db, watchlist).reader) or _NOTHING_READ

    def mark_unread(self, watchlist: str, *, after: int = 0) -> None:
        """Count all that came in after this `arrival` as unread again."""
        with self._writing() as db:
            watchlists.move_back(db, watchlists.get(db, watchlist).reader, after)


def _watchlist(name: str, chosen: Selection) -> Watchlist:
    return Watchlist(name, chosen.query, chosen.source, chosen.lang, chosen.about, chosen.mentions)


def _watched(watchlist: Watchlist, period: Selection) -> Selection:
    return changed(
        period,
        query=watchlist.query,
        about=watchlist.about,
        mentions=watchlist.mentions,
        source=watchlist.source,
        lang=watchlist.lang,
    )


def _unread(db: sqlite3.Connection, watchlist: Watchlist, *, since: str | None) -> Selection:
    """`since` only says where the first digest starts: later it would hide late arrivals."""
    seen = watchlists.last_seen(db, watchlist.reader)
    if seen is None and (since or not watchlist.name):
        return _watched(watchlist, Selection(since=since))
    return _watched(watchlist, Selection(arrived_after=seen or _NOTHING_READ))
