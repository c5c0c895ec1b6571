"""Summaries, timelines and checks, of a whole archive's groups or of a view's."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from newsloom import api
from newsloom.api import Strings, as_strings
from newsloom.archive.base import Target
from newsloom.archive.reading.lookups import Lookups
from newsloom.days import Day, day_range
from newsloom.errors import InputError
from newsloom.models import Article, Event, Summary, Timeline
from newsloom.store import articles

if TYPE_CHECKING:
    from newsloom.checking import Disagreement, Entailment, Report


class Briefing(Lookups):
    def summarize(
        self,
        target: Target | Iterable[Target],
        *,
        words: int | None = None,
        chars: int | None = None,
        method: str = "learned",
        model: str | None = None,
        query: Strings = None,
        lang: str | None = None,
        explain: bool = False,
    ) -> Summary:
        """A cited summary of one or more ids, within `words` or `chars`.

        `query` says what to focus on, and `lang` keeps to one language's articles.
        With `explain`, each sentence says why it was chosen.
        """
        return api.summarize(
            self.articles_of(target),
            words=words,
            chars=chars,
            method=method,
            model=model,
            query=query,
            lang=lang,
            explain=explain,
        )

    def summarize_by_language(
        self,
        target: Target | Iterable[Target],
        *,
        words: int | None = None,
        chars: int | None = None,
        method: str = "learned",
        model: str | None = None,
        query: Strings = None,
        lang: str | None = None,
        explain: bool = False,
    ) -> dict[str, Summary]:
        """Such a summary for each language, each within the budget, the commonest first."""
        return api.summarize_by_language(
            self.articles_of(target),
            words=words,
            chars=chars,
            method=method,
            model=model,
            query=query,
            lang=lang,
            explain=explain,
        )

    def event_briefs(
        self, events: Iterable[Event]
    ) -> Iterator[tuple[Event, Summary, list[Article]]]:
        """Each event with its summary, in its commonest language, and its reports."""
        from newsloom.digests.latest import main_news

        for event in events:
            reports = self.articles_of(event)
            news = main_news(reports, sentences=3)
            yield event, news or api.summarize(reports, lang=event.lang), reports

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
        """A timeline of the target or, without one, of the articles that match the query.

        `since` and `until` bound the entries, not the articles, which may look back on a day.
        """
        with self.snapshot() as db:
            since, until = day_range(since, until, now=self.now)
            if target is not None:
                found = self.articles_of(target)
            elif (search := self._selection.query or as_strings(query)) or self._selection.about:
                found = list(articles.select(db, replace(self._selection, query=search)))
            else:
                raise InputError("a timeline needs a storyline, an event, a query or a name")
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
        """Give each detail of a draft a verdict. `nli` names an entailment model to add."""
        return api.check(draft, sources=self.articles_of(target), nli=nli)

    def disagreements(self, target: Target) -> tuple["Disagreement", ...]:
        """The figures on which an event's reports differ."""
        from newsloom.checking import disagreements

        reports = self.articles_of(target)
        return disagreements(reports) if len(reports) > 1 else ()
