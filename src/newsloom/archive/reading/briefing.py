"""An archive's summaries, timelines, checks and digests."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Unpack

from newsloom import api
from newsloom.api import Strings, as_strings
from newsloom.archive.base import ArchiveFile, Filters, Target
from newsloom.archive.reading.digests import Digest, build_digest
from newsloom.days import Day, day_range
from newsloom.errors import InputError
from newsloom.models import Article, Event, Summary, Timeline
from newsloom.store import articles, watchlists
from newsloom.store.watchlists import Watchlist

if TYPE_CHECKING:
    from newsloom.checking import Disagreement, Entailment, Report


class Briefing(ArchiveFile):
    def articles_of(self, target: Target | Iterable[Target]) -> list[Article]:
        """The articles behind one or more ids, each once, oldest first within each id."""
        targets = [target] if isinstance(target, Target) else target
        with self.snapshot() as db:
            found = [articles.select(db, self._select({"within": each})) for each in targets]
            return list({article.id: article for each in found for article in each}.values())

    def summarize(
        self, target: Target | Iterable[Target], **options: Unpack[api.SummaryOptions]
    ) -> Summary:
        return api.summarize(self.articles_of(target), **options)

    def summarize_by_language(
        self, target: Target | Iterable[Target], **options: Unpack[api.SummaryOptions]
    ) -> dict[str, Summary]:
        return api.summarize_by_language(self.articles_of(target), **options)

    def event_briefs(
        self, events: Iterable[Event]
    ) -> Iterator[tuple[Event, Summary, list[Article]]]:
        """Each event with its summary, in its commonest language, and its reports."""
        for event in events:
            reports = self.articles_of(event)
            yield event, api.summarize(reports, lang=event.lang), reports

    def timeline(
        self,
        target: Target | Iterable[Target] | None = None,
        *,
        query: Strings = None,
        dates: int | None = None,
        sentences: int | None = None,
        since: Day = None,
        until: Day = None,
    ) -> Timeline:
        """A timeline of the target or, without one, of the articles that match the query."""
        if target is None and not as_strings(query):
            raise InputError("a timeline needs a storyline, an event or a query")
        with self.snapshot() as db:
            since, until = day_range(since, until, now=self.now)
            found = (
                list(articles.select(db, self._select({"query": query})))
                if target is None
                else self.articles_of(target)
            )
        return api.timeline(
            found, query=query, dates=dates, sentences=sentences, since=since, until=until
        )

    def check(
        self,
        draft: str,
        target: Target | Iterable[Target],
        *,
        nli: "str | Entailment | None" = None,
    ) -> "Report":
        return api.check(draft, sources=self.articles_of(target), nli=nli)

    def disagreements(self, target: Target) -> tuple["Disagreement", ...]:
        """The figures on which an event's reports differ."""
        from newsloom.checking import disagreements

        reports = self.articles_of(target)
        return disagreements(reports) if len(reports) > 1 else ()

    def digest(
        self,
        *,
        new: bool = False,
        peek: bool = False,
        watchlist: str | None = None,
        after: int | None = None,
        limit: int | None = None,
        words: int | None = None,
        **filters: Unpack[Filters],
    ) -> Digest:
        """The top ten storylines of the last seven days, unless the filters say otherwise.

        With `new`, all that came in since the last such digest with the same filter or watchlist.
        With `peek` as well, it does not count as seen until it is passed to `mark_seen`.
        `after` takes an earlier digest's `arrival`, for callers who keep their own place.
        """
        with self.snapshot() as db:
            selection = self._select(filters)
            watched = Watchlist("", selection.query, selection.source, selection.lang)
            if new and (selection.until or selection.within):
                raise InputError("a digest of what is new cannot end early or keep to one group")
            if watchlist is not None:
                if watched != Watchlist(""):
                    raise InputError("a watchlist has its own query, sources and language")
                watched = watchlists.get(db, watchlist)
            seen = watchlists.last_seen(db, watched.reader) if new else after
            selection = replace(
                selection,
                query=watched.query,
                source=watched.source,
                lang=watched.lang,
                arrived_after=seen,
                # `since` only says where the first one starts: later it would hide late arrivals.
                since=None if new and seen is not None else selection.since,
            )
            digest = build_digest(
                db, selection, now=self.now, limit=limit, words=words, complete=new
            )
        digest = replace(digest, reader=watched.reader if new else None)
        if not peek:
            self.mark_seen(digest)
        return digest

    def mark_seen(self, digest: Digest) -> None:
        """Make the next digest of what is new start where this one ended."""
        if digest.reader:
            with self._writing() as db:
                watchlists.mark_seen(db, digest.reader, digest.arrival)

    def watch(
        self, name: str, *, query: Strings = None, source: Strings = None, lang: str | None = None
    ) -> Watchlist:
        """Save a filter under a name, or change the filter of that name."""
        if not name.strip():
            raise InputError("a watchlist needs a name")
        with self._writing() as db:
            chosen = self._select({"query": query, "source": source, "lang": lang})
            watchlist = Watchlist(name.strip(), chosen.query, chosen.source, chosen.lang)
            watchlists.save(db, watchlist)
        return watchlist

    def unwatch(self, name: str) -> None:
        with self._writing() as db:
            watchlists.delete(db, watchlists.get(db, name))

    def watchlists(self) -> list[Watchlist]:
        with self.snapshot() as db:
            return watchlists.all_saved(db)
