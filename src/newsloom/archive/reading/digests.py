"""The top storylines of a period, and what is new in each."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import TYPE_CHECKING

from newsloom.archive.reading import selected
from newsloom.archive.reading.subjects import Passing, without_passing
from newsloom.archive.reading.threads import threads_cited
from newsloom.grouping.threads.thread import Thread
from newsloom.models import Article, Event, Reference, Sentence, Storyline, Summary
from newsloom.store import articles, earlier, groups, intake
from newsloom.store.ids import number_of
from newsloom.store.selection import Selection

if TYPE_CHECKING:
    from newsloom.digests.selection import News

_DEFAULT_DAYS = 7
_MOST_READ = 1200
"""Past this many articles, only the most widely covered storylines are read, and only in part."""
_MOST_OF_A_STORYLINE, _LEAST_OF_A_STORYLINE = 120, 4
_EARLIER_OF_STORYLINES, _EARLIER_OF_ANY, _MOST_EARLIER = 150, 150, 600
_ALSO = 8


@dataclass(frozen=True, slots=True)
class DigestItem:
    storyline: Storyline
    new: bool
    """Whether the storyline is new to this reader; if not, the summary holds only what is."""
    articles: int
    events: tuple[Event, ...]
    """Those with an article in this digest, in date order."""
    summary: Summary
    """Its most important new fact, and then the others in order of time."""
    latest: Sentence | None = None
    """The summary's last sentence, if it moves on from the first to the storyline's newest day."""
    threads: tuple[Thread, ...] = ()
    """Of a large storyline, those that the summary draws on."""

    @property
    def named_threads(self) -> list[Thread]:
        """Those whose title says more than the item's, with or without a period."""
        own = self.storyline.title
        return [each for each in self.threads if each.title.partition(" (")[0] != own]

    @property
    def before_latest(self) -> tuple[Sentence, ...]:
        return self.summary.sentences[: -1 if self.latest else None]


@dataclass(frozen=True, slots=True)
class Digest:
    since: str | None
    until: str | None
    articles: int
    storylines: int
    """How many have news. Only the top ones may be among the items."""
    items: tuple[DigestItem, ...]
    references: tuple[Reference, ...]
    arrival: int
    """The last import that it covers: pass it as `after` to get only what came later."""
    others: tuple[Storyline, ...] = ()
    """The next storylines, by name only. A digest of what is new has all, so none is missed."""
    reader: str | None = None
    note: str | None = None
    passing: Passing | None = None
    """The articles that only mention what was searched for. They are counted, and not told."""


def build_digest(
    db: sqlite3.Connection,
    selection: Selection,
    *,
    now: str | None,
    limit: int | None,
    words: int | None,
    complete: bool,
) -> Digest:
    """With `complete`, every storyline that has news is in it, summarized or at least named."""
    if now and selection.since is None and selection.arrived_after is None:
        last = date.fromisoformat(min(selection.until or now, now))
        first = last - timedelta(min(_DEFAULT_DAYS, last.toordinal()) - 1)
        selection = replace(selection, since=first.isoformat())
    selection, passing = without_passing(db, selection)
    ranked = selected.ranked(db, selection)
    fresh, known = articles_to_read(db, selection, ranked, limit) if limit != 0 else ([], [])
    news = _choose(fresh, known, selection, limit=limit, words=words, complete=complete)
    told = [number_of(item.storyline or "") for item in news.items]
    others = dict.fromkeys([*(number_of(each or "") for each in news.others), *ranked])
    named = [each for each in others if each not in told][: None if complete else _ALSO]
    before = _before(selection)
    continued = dict(earlier.latest_of_each(db, before, told, most=1)) if before else {}
    items = [
        DigestItem(
            _headed(db, strand, item.summary, fresh),
            new=number not in continued,
            articles=strand.storyline.articles,
            events=strand.events,
            summary=item.summary,
            latest=item.latest,
            threads=threads_cited(db, selection, number, item.summary),
        )
        for number, strand, item in zip(
            told, selected.strands(db, selection, told), news.items, strict=True
        )
    ]
    sentences = (sentence for item in items for sentence in item.summary.sentences)
    since: str | None
    if selection.since:
        since, until = selection.since, selection.until or now
    else:
        days = articles.count_by(db, "day", selection)
        since, until = min(days, default=None), selection.until or max(days, default=None)
    total = articles.count(db, selection) + (passing.articles if passing else 0)
    return Digest(
        since=since,
        until=until,
        articles=total,
        storylines=len(ranked),
        items=tuple(items),
        references=Reference.all_cited(sentences, fresh),
        arrival=intake.last_import(db),
        others=tuple(selected.storylines_numbered(db, selection, named)),
        note=_note(db, selection, total),
        passing=passing,
    )


def _headed(
    db: sqlite3.Connection, strand: selected.Strand, summary: Summary, read: Sequence[Article]
) -> Storyline:
    """Under a title that fits what is told of it. A user's own title always stands."""
    from newsloom.digests.headings import heading

    storyline, cited = strand.storyline, summary.sentences[0].citations[0].article
    if groups.user_titles(db, "storylines", [number_of(storyline.id)]):
        return storyline
    article = next(each for each in read if each.id == cited)
    event_title = next((each.title for each in strand.events if each.id == article.event), "")
    return replace(storyline, title=heading(storyline.title, event_title, article.title, summary))


def articles_to_read(
    db: sqlite3.Connection, selection: Selection, ranked: Sequence[int], limit: int | None = None
) -> tuple[list[Article], list[Article]]:
    """The selected articles, and the earlier ones against which they are new or not."""
    if articles.count(db, selection) <= _MOST_READ:
        fresh = list(articles.select(db, selection))
    else:
        fresh = _sample(db, selection, ranked, limit or 1)
    before = _before(selection)
    if before is None:
        return fresh, []
    storylines = {number_of(each.storyline) for each in fresh if each.storyline}
    own = earlier.latest_of_each(db, before, storylines, most=_EARLIER_OF_STORYLINES)
    # The same news may come back under another storyline, above all from one run to the next.
    recent = _EARLIER_OF_ANY if selection.arrived_after is None else _MOST_EARLIER
    known = {each.id: each for each in articles.select(db, before, newest_first=True, limit=recent)}
    missing = [number for _, number in own if f"a{number}" not in known]
    unrevised = [
        *known.values(),
        *(articles.get(db, each) for each in missing[:_EARLIER_OF_STORYLINES]),
    ]
    return fresh, unrevised + _revisions_seen(db, fresh, selection.arrived_after)


def _sample(
    db: sqlite3.Connection, selection: Selection, ranked: Sequence[int], least: int
) -> list[Article]:
    """Evenly spaced articles of the top storylines, each one's newest among them."""
    most = min(_MOST_OF_A_STORYLINE, max(_LEAST_OF_A_STORYLINE, _MOST_READ // least))
    fresh: list[Article] = []
    for done, storyline in enumerate(ranked):
        if len(fresh) >= _MOST_READ and done >= least:
            break
        own = earlier.latest_of_each(db, selection, [storyline], most=2**62)
        fresh += (articles.get(db, number) for _, number in own[:: -(-len(own) // most)])
    return fresh


def _before(selection: Selection) -> Selection | None:
    """What this reader's filter would have shown before."""
    unbounded = replace(selection, since=None, arrived_after=None)
    if selection.arrived_after is not None:
        return replace(unbounded, arrived_by=selection.arrived_after)
    return replace(unbounded, before=selection.since) if selection.since else None


def _revisions_seen(
    db: sqlite3.Connection, fresh: Sequence[Article], seen: int | None
) -> list[Article]:
    if seen is None:
        return []
    revised = [number_of(each.id) for each in fresh if each.id and each.revision > 1]
    return [old for each in revised if (old := articles.revision_seen(db, each, seen))]


def _choose(
    fresh: Sequence[Article],
    known: Sequence[Article],
    selection: Selection,
    *,
    limit: int | None,
    words: int | None,
    complete: bool,
) -> "News":
    from newsloom.developments.ranking import find_developments
    from newsloom.digests.selection import choose_news, period_coverage

    coverage = period_coverage(fresh, known) if fresh else None
    found = find_developments(coverage, query=selection.query)
    return choose_news(found, limit=limit, words=words, complete=complete)


def _note(db: sqlite3.Connection, selection: Selection, total: int) -> str | None:
    notes = []
    if not total:
        nothing_new = selection.arrived_after is not None
        notes.append("Nothing new since the last digest." if nothing_new else "No articles match.")
    if selection.since or selection.until:
        undated = replace(selection, since=None, until=None, undated=True)
        if left_out := articles.count(db, undated):
            notes.append(f"Left out for having no date: {left_out:,} of the articles.")
    return " ".join(notes) or None
