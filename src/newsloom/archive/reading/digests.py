"""The top storylines of a period, and what is new in each."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from newsloom.archive.reading import selected
from newsloom.models import Article, Event, Reference, Storyline, Summary
from newsloom.store import articles, groups, intake
from newsloom.store.ids import Key, number_of
from newsloom.store.selection import Selection

_DEFAULT_DAYS = 7
_DEFAULT_STORYLINES = 10
_EARLIER_ARTICLES = 200


@dataclass(frozen=True, slots=True)
class DigestItem:
    storyline: Storyline
    new: bool
    """Whether the storyline is new to this reader; if not, the summary holds only what is."""
    articles: int
    events: tuple[Event, ...]
    """Those with an article in this digest, in date order."""
    summary: Summary

    @property
    def latest(self) -> Event | None:
        """The newest development that is more than a lone report, unless it is the title."""
        event = max(reversed(self.events), key=lambda each: min(each.articles - each.copies, 2))
        return None if event.title == self.storyline.title else event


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
    """In a digest of what is new, the storylines past the limit, so that none is missed."""
    reader: str | None = None
    note: str | None = None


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
    if limit is None and not complete:
        limit = _DEFAULT_STORYLINES
    ranked = selected.storylines(db, selection, limit=None if complete else limit)
    built = [_item(db, storyline, selection, words) for storyline in ranked[:limit]]
    since: str | None
    if selection.since:
        since, until = selection.since, selection.until or now
    else:
        days = articles.count_by(db, "day", selection)
        since, until = min(days, default=None), selection.until or max(days, default=None)
    total = articles.count(db, selection)
    return Digest(
        since=since,
        until=until,
        articles=total,
        storylines=groups.count(db, "storylines", selection),
        items=tuple(item for item, _ in built),
        references=tuple(reference for _, cited in built for reference in cited),
        arrival=intake.last_import(db),
        others=tuple(ranked[len(built) :]),
        note=_note(db, selection, total),
    )


def _item(
    db: sqlite3.Connection, storyline: Storyline, selection: Selection, words: int | None
) -> tuple[DigestItem, tuple[Reference, ...]]:
    from newsloom.summaries.developments import tell_developments

    within = selection.inside(Key("s", number_of(storyline.id)))
    fresh = list(articles.select(db, within))
    known = _already_seen(db, within, fresh)
    summary = tell_developments(
        fresh, known, words=words, lang=storyline.lang, query=selection.query
    )
    event_ids = dict.fromkeys(article.event for article in fresh)
    events = tuple(selected.events(db, selection, [number_of(each) for each in event_ids if each]))
    item = DigestItem(storyline, not known, len(fresh), events, summary)
    return item, Reference.all_cited(summary.sentences, fresh)


def _already_seen(
    db: sqlite3.Connection, selection: Selection, fresh: Sequence[Article]
) -> list[Article]:
    """What this reader's filter would have shown of the storyline before, oldest first."""
    earlier = replace(selection, since=None, until=None, arrived_after=None, copies=False)
    superseded = []
    if (seen := selection.arrived_after) is not None:
        earlier = replace(earlier, arrived_by=seen)
        revised = [number_of(each.id) for each in fresh if each.id and each.revision > 1]
        superseded = [old for each in revised if (old := articles.revision_seen(db, each, seen))]
    elif selection.since:
        earlier = replace(earlier, before=selection.since)
    else:
        return []
    latest = list(articles.select(db, earlier, newest_first=True, limit=_EARLIER_ARTICLES))
    return latest[::-1] + superseded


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
