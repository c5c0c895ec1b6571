"""An archive as one selection of its articles shows it."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import TYPE_CHECKING, Literal, get_args

from newsloom.api import Strings, as_strings
from newsloom.archive.base import ArchiveFile, Target, id_of
from newsloom.archive.reading import comparisons, matches, periods, selected
from newsloom.archive.reading.briefing import Briefing
from newsloom.archive.reading.comparisons import Basis, Comparison
from newsloom.archive.reading.matches import FoundArticle
from newsloom.archive.reading.periods import Period
from newsloom.archive.reading.selected import Strand
from newsloom.days import Step
from newsloom.errors import InputError
from newsloom.models import Article, Event, Storyline
from newsloom.store import articles, found, groups, tallies
from newsloom.store.groups import Order
from newsloom.store.ids import resolve
from newsloom.store.selection import EVERYTHING, Selection

if TYPE_CHECKING:
    from newsloom.answers.results import Answer
    from newsloom.extracts.exclusives import OutletReport

ArticleOrder = Literal["date", "relevance"]
Countable = Literal["storylines", "events", "articles"]


class View(Briefing):
    """Made by `Archive.view`, and usable while that archive is open.

    Titles, counts, order, elements and summaries all come from the selected articles. Earlier
    ones still decide a storyline's start and state, and a name that a user gave always shows.
    """

    def __init__(self, archive: ArchiveFile, selection: Selection) -> None:
        self._archive = archive
        self._selection = selection

    @property
    def id(self) -> str:
        """That of the archive."""
        return self._archive.id

    @property
    def query(self) -> tuple[str, ...]:
        """Its searches, of which any one may match."""
        return self._selection.query

    @property
    def now(self) -> str | None:
        """The archive's newest day that is not after `until`. States count from it."""
        with self.snapshot() as db:
            return selected.now(db, self._selection)

    def snapshot(self) -> AbstractContextManager[sqlite3.Connection]:
        """Reads inside this block all see one state, whatever other processes write."""
        return self._archive.snapshot()

    def within(self, target: Target) -> "View":
        """The part of this view that lies in one event or storyline."""
        with self.snapshot() as db:
            return View(self._archive, self._selection.inside(resolve(db, id_of(target))))

    def articles(
        self,
        *,
        sort: ArticleOrder = "date",
        copies: bool = True,
        limit: int | None = None,
        offset: int = 0,
    ) -> list[Article]:
        """Newest first, or by `relevance` to the query. `copies=False` gives each text once."""
        with self.snapshot():
            return list(self.iter_articles(sort=sort, copies=copies, limit=limit, offset=offset))

    def iter_articles(
        self,
        *,
        sort: ArticleOrder = "date",
        copies: bool = True,
        limit: int | None = None,
        offset: int = 0,
    ) -> Iterator[Article]:
        """The same, one at a time."""
        if sort not in get_args(ArticleOrder):
            raise InputError(f"cannot sort articles by {sort!r}: choose from date, relevance")
        # No lasting transaction: the caller may write meanwhile.
        db, selection = self._archive._db, replace(self._selection, copies=copies)
        if not selection.query:
            return articles.select(db, selection, newest_first=True, limit=limit, offset=offset)
        with self.snapshot():
            numbers = found.in_order(db, selection, order=sort, limit=limit, offset=offset)
        return found.read(db, numbers)

    def best_for(
        self, words: Iterable[str], *, limit: int, copies: bool = False
    ) -> list[tuple[Article, float]]:
        """The articles that have any of these words or phrases, best first, with BM25 scores.

        The words are plain text, never operators. Each finds its other forms too.
        """
        from newsloom.store import relevance

        with self.snapshot() as db:
            best = relevance.best(db, replace(self._selection, copies=copies), list(words), limit)
            return [(articles.get(db, number), score) for number, score in best]

    def ask(self, question: str) -> "Answer":
        """Up to three cited sentences that answer, best first; none if the articles do not say."""
        from newsloom.answers.choice import answer
        from newsloom.archive.reading.asking import search_for

        with self.snapshot() as db:
            return answer(*search_for(db, self._selection, question, self.now))

    def with_match(self, article: Article) -> FoundArticle:
        """The article with the places where the view's query matches it, in context."""
        return matches.found_article(self._selection, article)

    def matches(self, items: Sequence[Article | Event | Storyline]) -> dict[str, FoundArticle]:
        """The same by id, and for a group of its newest article. Empty if there is no query."""
        with self.snapshot() as db:
            return matches.of_items(db, self._selection, items)

    def events(
        self, *, sort: Order = "date", limit: int | None = None, offset: int = 0
    ) -> list[Event]:
        """By last `date`, articles (`size`), breadth of coverage (`rank`) or `relevance`."""
        with self.snapshot() as db:
            numbers = groups.in_order(
                db, "events", self._selection, order=sort, limit=limit, offset=offset
            )
            return selected.events(db, self._selection, numbers)

    def last_reported(self, limit: int) -> list[Event]:
        """Events by the time of their newest report, so that a busy day's lone ones get a turn."""
        with self.snapshot() as db:
            numbers = groups.last_reported(db, self._selection, limit)
            return selected.events(db, self._selection, numbers)

    def storylines(
        self, *, sort: Order = "rank", limit: int | None = None, offset: int = 0
    ) -> list[Storyline]:
        """By breadth of coverage, number of articles (`size`), last `date` or `relevance`."""
        with self.snapshot() as db:
            return selected.storylines(db, self._selection, order=sort, limit=limit, offset=offset)

    def strands(
        self,
        *,
        sort: Order = "rank",
        limit: int | None = None,
        offset: int = 0,
        elements: bool = True,
    ) -> list[Strand]:
        """The same storylines with their events, which come far quicker without `elements`."""
        with self.snapshot() as db:
            numbers = groups.in_order(
                db, "storylines", self._selection, order=sort, limit=limit, offset=offset
            )
            return selected.strands(db, self._selection, numbers, elements=elements)

    def count(self, what: Countable = "articles", *, copies: bool = True) -> int:
        """How many "articles", "events" or "storylines" there are."""
        if what not in get_args(Countable):
            raise InputError(f"cannot count {what!r}: choose from articles, events, storylines")
        with self.snapshot() as db:
            if what == "articles":
                return found.count(db, replace(self._selection, copies=copies))
            return groups.count(db, what, self._selection)

    def totals(self) -> dict[str, int]:
        """All three counts."""
        with self.snapshot() as db:
            if self._selection == EVERYTHING:
                return {what: self.count(what) for what in get_args(Countable)}
            return tallies.totals(db, self._selection)

    def period(self) -> Period:
        """The figures of its period, and of the one before. Without `since`, of its last days."""
        with self.snapshot() as db:
            return periods.period(db, self._selection)

    def compare(
        self, subjects: Strings, *, by: Basis | None = None, step: Step | None = None
    ) -> Comparison:
        """The coverage of up to six names or searches: over time, as shares, and at its peaks.

        `by` counts the articles "about" each name, those that it "mentions", or those that match
        each "query". Left out, it is "about" if all are names, and else "query".
        `step` is "day", "week", "month" or "year"; left out, it suits the period's length.
        """
        with self.snapshot() as db:
            return comparisons.compare(db, self._selection, as_strings(subjects), by=by, step=step)

    def side_by_side(self, event: Target) -> tuple["OutletReport", ...]:
        """Each outlet's headline, and what no other outlet has. Empty if only one wrote on it."""
        from newsloom.extracts.exclusives import side_by_side

        with self.snapshot():
            return side_by_side(self.articles_of(self.event(event)))

    def coverage(self) -> dict[str, int]:
        """Articles for each day that has any, in date order."""
        with self.snapshot() as db:
            return found.coverage(db, self._selection)

    def sources(self) -> dict[str, int]:
        """Articles for each outlet, the most first. Letter case parts no outlets."""
        spellings: dict[str, str] = {}
        merged: Counter[str] = Counter()
        with self.snapshot() as db:
            for name, n in Counter(articles.count_by(db, "source", self._selection)).most_common():
                merged[spellings.setdefault(name.lower(), name)] += n
        return dict(merged.most_common())

    def languages(self) -> dict[str, int]:
        """Articles for each language."""
        with self.snapshot() as db:
            return articles.count_by(db, "lang", self._selection)

    def extra_columns(self) -> list[str]:
        """The names of the imported columns that Newsloom only carries through."""
        with self.snapshot() as db:
            return tallies.extra_columns(db, self._selection)
