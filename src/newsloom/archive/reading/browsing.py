"""An archive's filters, and its lists: each is short for the same method of a view."""

from collections.abc import Iterator

from newsloom.api import Strings, as_strings
from newsloom.archive.base import ArchiveFile, Target, id_of
from newsloom.archive.reading.briefing import Briefing
from newsloom.archive.reading.view import Countable, View
from newsloom.days import Day, day_range
from newsloom.models import Article, Event, Storyline
from newsloom.store.groups import Order
from newsloom.store.ids import resolve
from newsloom.store.selection import Selection


class Browsing(ArchiveFile, Briefing):
    def view(
        self,
        *,
        query: Strings = None,
        since: Day = None,
        until: Day = None,
        source: Strings = None,
        lang: str | None = None,
        within: Target | None = None,
    ) -> View:
        """The archive as the articles that pass all these filters show it.

        Any one `query` and any one `source` may match. `since` and `until` are both included,
        and may count back from `now`, as "2d" does. `within` is an event or a storyline.
        """
        return self._view(query, since, until, source, lang, within)

    def articles(
        self,
        *,
        copies: bool = True,
        limit: int | None = None,
        offset: int = 0,
        query: Strings = None,
        since: Day = None,
        until: Day = None,
        source: Strings = None,
        lang: str | None = None,
        within: Target | None = None,
    ) -> list[Article]:
        """Newest first. `copies=False` gives each text once. The filters are those of `view`."""
        return self._view(query, since, until, source, lang, within).articles(
            copies=copies, limit=limit, offset=offset
        )

    def iter_articles(
        self,
        *,
        copies: bool = True,
        limit: int | None = None,
        offset: int = 0,
        query: Strings = None,
        since: Day = None,
        until: Day = None,
        source: Strings = None,
        lang: str | None = None,
        within: Target | None = None,
    ) -> Iterator[Article]:
        """The same, one at a time."""
        return self._view(query, since, until, source, lang, within).iter_articles(
            copies=copies, limit=limit, offset=offset
        )

    def events(
        self,
        *,
        sort: Order = "date",
        limit: int | None = None,
        offset: int = 0,
        query: Strings = None,
        since: Day = None,
        until: Day = None,
        source: Strings = None,
        lang: str | None = None,
        within: Target | None = None,
    ) -> list[Event]:
        """The events that have a matching article, described and ordered by those articles."""
        return self._view(query, since, until, source, lang, within).events(
            sort=sort, limit=limit, offset=offset
        )

    def last_reported(
        self,
        limit: int,
        *,
        query: Strings = None,
        since: Day = None,
        until: Day = None,
        source: Strings = None,
        lang: str | None = None,
        within: Target | None = None,
    ) -> list[Event]:
        """Events by the time of their newest report, so that a busy day's lone ones get a turn."""
        return self._view(query, since, until, source, lang, within).last_reported(limit)

    def storylines(
        self,
        *,
        sort: Order = "rank",
        limit: int | None = None,
        offset: int = 0,
        query: Strings = None,
        since: Day = None,
        until: Day = None,
        source: Strings = None,
        lang: str | None = None,
        within: Target | None = None,
    ) -> list[Storyline]:
        """By breadth of coverage and recency; under a filter, by the coverage that matches."""
        return self._view(query, since, until, source, lang, within).storylines(
            sort=sort, limit=limit, offset=offset
        )

    def count(
        self,
        what: Countable = "articles",
        *,
        copies: bool = True,
        query: Strings = None,
        since: Day = None,
        until: Day = None,
        source: Strings = None,
        lang: str | None = None,
        within: Target | None = None,
    ) -> int:
        """How many "articles", "events" or "storylines" match."""
        return self._view(query, since, until, source, lang, within).count(what, copies=copies)

    def coverage(
        self,
        *,
        query: Strings = None,
        since: Day = None,
        until: Day = None,
        source: Strings = None,
        lang: str | None = None,
        within: Target | None = None,
    ) -> dict[str, int]:
        """Articles for each day that has any, in date order."""
        return self._view(query, since, until, source, lang, within).coverage()

    def sources(
        self,
        *,
        query: Strings = None,
        since: Day = None,
        until: Day = None,
        source: Strings = None,
        lang: str | None = None,
        within: Target | None = None,
    ) -> dict[str, int]:
        """Articles for each outlet, the most first."""
        return self._view(query, since, until, source, lang, within).sources()

    def languages(
        self,
        *,
        query: Strings = None,
        since: Day = None,
        until: Day = None,
        source: Strings = None,
        lang: str | None = None,
        within: Target | None = None,
    ) -> dict[str, int]:
        """Articles for each language."""
        return self._view(query, since, until, source, lang, within).languages()

    def extra_columns(self) -> list[str]:
        """The names of the imported columns that Newsloom only carries through."""
        return self.view().extra_columns()

    def _view(
        self,
        query: Strings,
        since: Day,
        until: Day,
        source: Strings,
        lang: str | None,
        within: Target | None,
    ) -> View:
        code = "".join(as_strings(lang)).lower().replace("_", "-").partition("-")[0]
        with self.snapshot() as db:
            first, last = day_range(since, until, now=self.now)
            group = resolve(db, id_of(within)) if within else None
        queries, sources = as_strings(query), as_strings(source)
        return View(self, Selection(queries, first, last, sources, code or None, group))
