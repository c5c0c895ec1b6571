"""An archive's filters, and its lists: each is short for the same method of a view."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from newsloom.api import Strings, as_strings
from newsloom.archive.base import ArchiveFile, Target, id_of
from newsloom.archive.names.finding import find_name
from newsloom.archive.reading.briefing import Briefing
from newsloom.archive.reading.comparisons import Basis, Comparison
from newsloom.archive.reading.view import ArticleOrder, Countable, View
from newsloom.days import Day, Step, day_range
from newsloom.models import Article, Event, Storyline
from newsloom.store.groups import Order
from newsloom.store.ids import resolve
from newsloom.store.selection import Selection

if TYPE_CHECKING:
    from newsloom.answers.results import Answer


class Browsing(ArchiveFile, Briefing):
    def view(
        self,
        *,
        query: Strings = None,
        about: Strings = None,
        mentions: Strings = None,
        since: Day = None,
        until: Day = None,
        source: Strings = None,
        lang: str | None = None,
        within: Target | None = None,
    ) -> View:
        """The archive as the articles that pass all these filters show it.

        `query` is a search, `about` a name that articles are mainly about, and `mentions` one
        that they have anywhere. Of several values of these or of `source`, any one may match.
        `since` and `until` are both included, and may count back from `now`, as "2d" does.
        `within` is an event or a storyline. A search that cannot be read raises `QueryError`,
        and a name that the archive lacks `NotFoundError`.
        """
        return self._view(query, about, mentions, since, until, source, lang, within)

    def articles(
        self,
        *,
        sort: ArticleOrder = "date",
        copies: bool = True,
        limit: int | None = None,
        offset: int = 0,
        query: Strings = None,
        about: Strings = None,
        mentions: Strings = None,
        since: Day = None,
        until: Day = None,
        source: Strings = None,
        lang: str | None = None,
        within: Target | None = None,
    ) -> list[Article]:
        """Newest or most relevant first. `copies=False` gives each text once. Filters: `view`."""
        return self._view(query, about, mentions, since, until, source, lang, within).articles(
            sort=sort, copies=copies, limit=limit, offset=offset
        )

    def iter_articles(
        self,
        *,
        sort: ArticleOrder = "date",
        copies: bool = True,
        limit: int | None = None,
        offset: int = 0,
        query: Strings = None,
        about: Strings = None,
        mentions: Strings = None,
        since: Day = None,
        until: Day = None,
        source: Strings = None,
        lang: str | None = None,
        within: Target | None = None,
    ) -> Iterator[Article]:
        """The same, one at a time."""
        return self._view(query, about, mentions, since, until, source, lang, within).iter_articles(
            sort=sort, copies=copies, limit=limit, offset=offset
        )

    def events(
        self,
        *,
        sort: Order = "date",
        limit: int | None = None,
        offset: int = 0,
        query: Strings = None,
        about: Strings = None,
        mentions: Strings = None,
        since: Day = None,
        until: Day = None,
        source: Strings = None,
        lang: str | None = None,
        within: Target | None = None,
    ) -> list[Event]:
        """The events that have a matching article, described and ordered by those articles."""
        return self._view(query, about, mentions, since, until, source, lang, within).events(
            sort=sort, limit=limit, offset=offset
        )

    def last_reported(
        self,
        limit: int,
        *,
        query: Strings = None,
        about: Strings = None,
        mentions: Strings = None,
        since: Day = None,
        until: Day = None,
        source: Strings = None,
        lang: str | None = None,
        within: Target | None = None,
    ) -> list[Event]:
        """Events by the time of their newest report, so that a busy day's lone ones get a turn."""
        return self._view(query, about, mentions, since, until, source, lang, within).last_reported(
            limit
        )

    def storylines(
        self,
        *,
        sort: Order = "rank",
        limit: int | None = None,
        offset: int = 0,
        query: Strings = None,
        about: Strings = None,
        mentions: Strings = None,
        since: Day = None,
        until: Day = None,
        source: Strings = None,
        lang: str | None = None,
        within: Target | None = None,
    ) -> list[Storyline]:
        """By breadth of coverage and recency; under a filter, by the coverage that matches."""
        return self._view(query, about, mentions, since, until, source, lang, within).storylines(
            sort=sort, limit=limit, offset=offset
        )

    def count(
        self,
        what: Countable = "articles",
        *,
        copies: bool = True,
        query: Strings = None,
        about: Strings = None,
        mentions: Strings = None,
        since: Day = None,
        until: Day = None,
        source: Strings = None,
        lang: str | None = None,
        within: Target | None = None,
    ) -> int:
        """How many "articles", "events" or "storylines" match."""
        return self._view(query, about, mentions, since, until, source, lang, within).count(
            what, copies=copies
        )

    def ask(
        self,
        question: str,
        *,
        query: Strings = None,
        about: Strings = None,
        mentions: Strings = None,
        since: Day = None,
        until: Day = None,
        source: Strings = None,
        lang: str | None = None,
        within: Target | None = None,
    ) -> "Answer":
        """Up to three cited sentences that answer, or none if no article says. Filters: `view`."""
        return self._view(query, about, mentions, since, until, source, lang, within).ask(question)

    def coverage(
        self,
        *,
        query: Strings = None,
        about: Strings = None,
        mentions: Strings = None,
        since: Day = None,
        until: Day = None,
        source: Strings = None,
        lang: str | None = None,
        within: Target | None = None,
    ) -> dict[str, int]:
        """Articles for each day that has any, in date order."""
        return self._view(query, about, mentions, since, until, source, lang, within).coverage()

    def sources(
        self,
        *,
        query: Strings = None,
        about: Strings = None,
        mentions: Strings = None,
        since: Day = None,
        until: Day = None,
        source: Strings = None,
        lang: str | None = None,
        within: Target | None = None,
    ) -> dict[str, int]:
        """Articles for each outlet, the most first."""
        return self._view(query, about, mentions, since, until, source, lang, within).sources()

    def languages(
        self,
        *,
        query: Strings = None,
        about: Strings = None,
        mentions: Strings = None,
        since: Day = None,
        until: Day = None,
        source: Strings = None,
        lang: str | None = None,
        within: Target | None = None,
    ) -> dict[str, int]:
        """Articles for each language."""
        return self._view(query, about, mentions, since, until, source, lang, within).languages()

    def compare(
        self,
        subjects: Strings,
        *,
        by: Basis | None = None,
        step: Step | None = None,
        query: Strings = None,
        about: Strings = None,
        mentions: Strings = None,
        since: Day = None,
        until: Day = None,
        source: Strings = None,
        lang: str | None = None,
        within: Target | None = None,
    ) -> Comparison:
        """The coverage of names or searches side by side, as `View.compare` describes it."""
        view = self._view(query, about, mentions, since, until, source, lang, within)
        return view.compare(subjects, by=by, step=step)

    def extra_columns(self) -> list[str]:
        """The names of the imported columns that Newsloom only carries through."""
        return self.view().extra_columns()

    def _view(
        self,
        query: Strings,
        about: Strings,
        mentions: Strings,
        since: Day,
        until: Day,
        source: Strings,
        lang: str | None,
        within: Target | None,
    ) -> View:
        chosen = standing_filter(query, about, mentions, source, lang)
        with self.snapshot() as db:
            for name in (*chosen.about, *chosen.mentions):
                find_name(db, name)
            first, last = day_range(since, until, now=self.now)
            group = resolve(db, id_of(within)) if within else None
        return View(self, replace(chosen, since=first, until=last, within=group))


def standing_filter(
    query: Strings, about: Strings, mentions: Strings, source: Strings, lang: str | None
) -> Selection:
    """The filters that hold whatever the period. Its names need not be in the archive yet."""
    code = "".join(as_strings(lang)).lower().replace("_", "-").partition("-")[0]
    selection = Selection(
        query=as_strings(query),
        about=as_strings(about),
        mentions=as_strings(mentions),
        source=as_strings(source),
        lang=code or None,
    )
    selection.where()  # A search that cannot be run is refused now, not later.
    return selection
