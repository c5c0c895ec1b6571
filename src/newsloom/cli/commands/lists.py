"""`articles`, `events` and `storylines`."""

import sys
from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from typer import Option

from newsloom.archive import Archive, View
from newsloom.archive.base import Filters
from newsloom.archive.reading.view import ArticleOrder
from newsloom.cli import options as opt
from newsloom.cli.output import note, show, write_records, write_table
from newsloom.models import Article, Event, Storyline
from newsloom.render.matches import exported
from newsloom.render.records import flat_columns, flat_row
from newsloom.store.groups import Order
from newsloom.text.search.advice import advise

_SCREENFUL = 25

Sort = Annotated[
    Order, Option(help="By breadth of coverage, articles, last day or relevance to the query.")
]
Within = Annotated[
    str | None, Option("--in", metavar="ID", help="Only in this event or storyline.")
]


def articles(
    query: opt.Query = None,
    about: opt.About = None,
    mentions: opt.Mentions = None,
    since: opt.Since = None,
    until: opt.Until = None,
    source: opt.Source = None,
    lang: opt.Lang = None,
    within: Within = None,
    sort: Annotated[
        ArticleOrder, Option(help="Newest first, or most relevant to the query.")
    ] = "date",
    limit: opt.Limit = None,
    form: opt.TableFormat = "text",
    db: opt.Db = opt.DEFAULT_DB,
) -> None:
    """List or export articles, newest first."""
    with Archive(db, create=False) as archive, archive.snapshot():
        view = archive.view(
            query=query,
            about=about,
            mentions=mentions,
            since=since,
            until=until,
            source=source,
            lang=lang,
            within=within,
        )
        if form == "text":
            found = view.articles(sort=sort, copies=False, limit=_limit(limit, form))
            _show_list(view, found, view.count(copies=False), "articles")
        else:
            everything, extra = exported(view, form, sort=sort, limit=limit)
            _export(everything, Article, form, extra)


def events(
    query: opt.Query = None,
    about: opt.About = None,
    mentions: opt.Mentions = None,
    since: opt.Since = None,
    until: opt.Until = None,
    source: opt.Source = None,
    lang: opt.Lang = None,
    within: Within = None,
    sort: Sort = "date",
    limit: opt.Limit = None,
    form: opt.EventFormat = "text",
    db: opt.Db = opt.DEFAULT_DB,
) -> None:
    """List events, or write the latest hundred as an Atom feed."""
    filters = Filters(
        query=query,
        about=about,
        mentions=mentions,
        since=since,
        until=until,
        source=source,
        lang=lang,
        within=within,
    )
    with Archive(db, create=False) as archive, archive.snapshot():
        view = archive.view(**filters)
        if form == "atom":
            sys.stdout.write(_feed(view, sort, limit, filters))
            return
        found = view.events(sort=sort, limit=_limit(limit, form))
        if form == "text":
            _show_list(view, found, view.count("events"), "events")
        else:
            _export(found, Event, form)


def storylines(
    query: opt.Query = None,
    about: opt.About = None,
    mentions: opt.Mentions = None,
    since: opt.Since = None,
    until: opt.Until = None,
    source: opt.Source = None,
    lang: opt.Lang = None,
    sort: Sort = "rank",
    limit: opt.Limit = None,
    form: opt.TableFormat = "text",
    db: opt.Db = opt.DEFAULT_DB,
) -> None:
    """List storylines, the most widely and recently covered first."""
    with Archive(db, create=False) as archive, archive.snapshot():
        view = archive.view(
            query=query,
            about=about,
            mentions=mentions,
            since=since,
            until=until,
            source=source,
            lang=lang,
        )
        found = view.storylines(sort=sort, limit=_limit(limit, form))
        if form == "text":
            _show_list(view, found, view.count("storylines"), "storylines")
        else:
            _export(found, Storyline, form)


def _limit(asked: int | None, form: str) -> int | None:
    return _SCREENFUL if asked is None and form == "text" else asked


def _feed(view: View, sort: Order, limit: int | None, filters: Filters) -> str:
    from newsloom.render.atom import FEED_ENTRIES, events_feed

    limit = FEED_ENTRIES if limit is None else limit
    found = view.last_reported(limit) if sort == "date" else view.events(sort=sort, limit=limit)
    return events_feed(view, found, filters)


def _show_list(
    view: View, items: Sequence[Article | Event | Storyline], total: int, plural: str
) -> None:
    from newsloom.render.listings import list_view

    if items:
        show(list_view(items, view.matches(items)))
    if not total:
        note(f"No {plural} match.")
    elif len(items) < total:
        note(f"{len(items):,} of {total:,} {plural}; --limit shows more.")
    for message, word in advise(view.query, found_nothing=not total):
        note(message.format(word=word))


def _export(items: Iterable[Any], kind: type, form: str, extra: Sequence[str] = ()) -> None:
    if form in ("json", "jsonl"):
        write_records(items, form)
        return
    columns = flat_columns(kind, extra, brief=form == "md")
    write_table(columns, map(flat_row, items), form)
