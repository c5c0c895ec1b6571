"""`show`."""

from typing import Annotated

from typer import Argument, Option

from newsloom.archive import Archive, View
from newsloom.cli import options as opt
from newsloom.cli import output
from newsloom.grouping.threads.thread import Thread
from newsloom.models import Article, Event
from newsloom.render.data import to_plain
from newsloom.render.records import details_record


def show(
    target: Annotated[str, Argument(metavar="ID", help="An article, event, storyline or thread.")],
    revision: Annotated[int | None, Option(min=1, help="An article's earlier revision.")] = None,
    events: Annotated[
        bool, Option("--events", help="List a large storyline's events, not its threads.")
    ] = False,
    query: opt.Query = None,
    about: opt.About = None,
    since: opt.Since = None,
    until: opt.Until = None,
    source: opt.Source = None,
    lang: opt.Lang = None,
    form: opt.DataFormat = "text",
    db: opt.Db = opt.DEFAULT_DB,
) -> None:
    """Show an article, or a group with its members and why each is there, or its threads."""
    with Archive(db, create=False) as archive, archive.snapshot():
        view = archive.view(
            query=query, about=about, since=since, until=until, source=source, lang=lang
        )
        item = view.article(target, revision=revision) if revision else view.get(target)
        if item.id != target.strip().lower():
            output.note(f"{target} is now part of {item.id}.")
        if isinstance(item, Article):
            _show_article(view, item, form)
            return
        threads = [] if isinstance(item, Event | Thread) else view.threads(item)
        if threads and form == "text" and not events:
            from newsloom.render.thread_listing import threads_view

            output.show(*threads_view(view.storyline(item), threads, view.strand(item).events))
            return
        members = view.members(item)
        disagreements = view.disagreements(item) if isinstance(item, Event) else ()
    if form == "text":
        from newsloom.render.listings import group_view

        output.show(*group_view(item, members, disagreements))
    else:
        output.write_json(details_record(item, members, disagreements, threads), form)


def _show_article(view: View, article: Article, form: str) -> None:
    elements, link = view.elements(article), view.link(article)
    if form == "text":
        from newsloom.render.listings import article_view

        output.show(*article_view(article, elements, link))
    else:
        output.write_json({**to_plain(article), "elements": elements, "link": link}, form)
