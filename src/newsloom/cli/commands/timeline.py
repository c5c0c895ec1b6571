"""`timeline` and `evolution`."""

import sys
from typing import Annotated

from typer import Argument, Option

from newsloom import api
from newsloom.archive import Archive
from newsloom.cli import options as opt
from newsloom.cli.output import note, show, write_json, write_records, write_table
from newsloom.cli.targets import load_target
from newsloom.days import day_range
from newsloom.errors import InputError
from newsloom.models import Reference, Timeline
from newsloom.render.data import to_plain
from newsloom.render.records import TIMELINE_COLUMNS, timeline_rows


def timeline(
    targets: opt.Targets = None,
    dates: Annotated[int | None, Option(min=1, help="At most this many entries.")] = None,
    sentences: Annotated[int | None, Option(min=1, help="Sentences in each entry.")] = None,
    query: Annotated[
        list[str] | None,
        Option("--query", "-q", help="What to focus on; with no TARGET, what to search for."),
    ] = None,
    since: opt.Since = None,
    until: opt.Until = None,
    form: opt.AnyFormat = "text",
    db: opt.Db = opt.DEFAULT_DB,
) -> None:
    """The turning points of a storyline, a search or loose files, dated and cited."""
    if targets:
        articles = load_target(targets, db)
    elif api.as_strings(query):
        with Archive(db, create=False) as archive:
            articles = archive.articles(query=query)[::-1]
    else:
        raise InputError("name a storyline id or files, or search the archive with --query")
    if (since or until) and any(article.id for article in articles):
        with Archive(db, create=False) as archive:
            since, until = day_range(since, until, now=archive.now)
    result = api.timeline(
        articles, query=query, dates=dates, sentences=sentences, since=since, until=until
    )
    cited = (sentence for entry in result.entries for sentence in entry.sentences)
    _write(result, Reference.all_cited(cited, articles), form)


def evolution(
    storyline: Annotated[str, Argument(metavar="ID", help="A storyline.")],
    form: opt.DataFormat = "text",
    db: opt.Db = opt.DEFAULT_DB,
) -> None:
    """A storyline's coverage by day, and who and what enters and leaves with each event."""
    with Archive(db, create=False) as archive, archive.snapshot():
        result = archive.evolution(storyline)
        if form == "text":
            from newsloom.render.listings import evolution_view

            show(*evolution_view(archive.storyline(storyline), result))
        else:
            write_json(result, form)


def _write(result: Timeline, references: tuple[Reference, ...], form: str) -> None:
    if form == "json":
        write_json({**to_plain(result), "references": references}, form)
    elif form == "md":
        from newsloom.render.markdown import timeline_markdown

        sys.stdout.write(timeline_markdown(result, references))
    elif form == "html":
        from newsloom.render.html import timeline_page

        sys.stdout.write(timeline_page(result, references))
    elif form == "jsonl":
        write_records(result.entries, form)
    elif form == "csv":
        write_table(TIMELINE_COLUMNS, timeline_rows(result, references), form)
    else:
        from newsloom.render.terminal import timeline_view

        show(*timeline_view(result, references))
    if result.note and form in ("text", "jsonl", "csv"):
        note(result.note)
