"""`timeline` and `evolution`."""

import sys
from typing import Annotated, Any

from typer import Argument, Option

from newsloom import api
from newsloom.archive import Archive
from newsloom.cli import options as opt
from newsloom.cli.output import note, show, write_json, write_records, write_table
from newsloom.cli.targets import ids_among, load_target
from newsloom.errors import InputError
from newsloom.models import Reference, Sentence, Timeline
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
    about: opt.About = None,
    since: opt.Since = None,
    until: opt.Until = None,
    form: opt.AnyFormat = "text",
    db: opt.Db = opt.DEFAULT_DB,
) -> None:
    """The turning points of a storyline, a search or loose files, dated and cited."""
    if not (targets or api.as_strings(query) or api.as_strings(about)):
        raise InputError(
            "name a storyline id or files, or search the archive with --query or --about"
        )
    options: dict[str, Any] = {
        "dates": dates,
        "sentences": sentences,
        "since": since,
        "until": until,
    }
    if targets and ids_among(targets) != targets:
        if about:
            raise InputError("--about needs an archive: add the files first, or use --query")
        articles = load_target(targets, db)
        result = api.timeline(articles, query=query, **options)
    else:
        with Archive(db, create=False) as archive, archive.snapshot():
            result = archive.view(about=about).timeline(targets or None, query=query, **options)
            cited = {str(each.article) for one in _sentences(result) for each in one.citations}
            articles = [archive.article(each) for each in cited]
    _write(result, Reference.all_cited(_sentences(result), articles), form)


def evolution(
    storyline: Annotated[str, Argument(metavar="ID", help="A storyline.")],
    query: opt.Query = None,
    about: opt.About = None,
    since: opt.Since = None,
    until: opt.Until = None,
    source: opt.Source = None,
    lang: opt.Lang = None,
    form: opt.DataFormat = "text",
    db: opt.Db = opt.DEFAULT_DB,
) -> None:
    """A storyline's coverage by day, and who and what enters and leaves with each event."""
    with Archive(db, create=False) as archive, archive.snapshot():
        view = archive.view(
            query=query, about=about, since=since, until=until, source=source, lang=lang
        )
        result = view.evolution(storyline)
        if form == "text":
            from newsloom.render.listings import evolution_view

            show(*evolution_view(view.storyline(storyline), result))
        else:
            write_json(result, form)


def _sentences(result: Timeline) -> list[Sentence]:
    return [sentence for entry in result.entries for sentence in entry.sentences]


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
