"""`summarize`."""

import sys
from functools import partial
from typing import Annotated, Any

from typer import Option

from newsloom import api
from newsloom.cli import options as opt
from newsloom.cli.output import note, show, write_json
from newsloom.errors import InputError
from newsloom.models import Reference, Summary
from newsloom.render.data import to_plain


def summarize(
    targets: opt.Targets = None,
    words: opt.Words = None,
    chars: Annotated[int | None, Option(min=1, help="At most this many characters.")] = None,
    method: Annotated[
        str, Option(help="learned, first, lead, lexrank, textrank, mmr, centroid or a neural one.")
    ] = "learned",
    model: Annotated[
        str | None, Option(help="For a neural method: its folder, or its model's name.")
    ] = None,
    query: Annotated[list[str] | None, Option("--query", "-q", help="What to focus on.")] = None,
    explain: Annotated[bool, Option("--explain", help="Say why each sentence is there.")] = False,
    batch: opt.Batch = None,
    workers: opt.Workers = None,
    cluster: opt.Cluster = None,
    form: opt.PageFormat = "text",
    db: opt.Db = opt.DEFAULT_DB,
) -> None:
    """Summarize an event, a storyline or loose files, with citations."""
    settings = api.SummaryOptions(
        words=words, chars=chars, method=method, model=model, query=query, explain=explain
    )
    if batch is not None:
        from newsloom.cli.batch import run_batch

        if targets:
            raise InputError("give either a TARGET or --batch, not both")
        api.summarize([], **settings)  # A bad option stops the run; it is not every row's fault.
        run_batch(batch, partial(_summarize_row, settings), workers=workers)
        return
    from newsloom.cli.targets import load_target

    articles = load_target(targets, db)
    summary = api.summarize(articles, **settings)
    _write(summary, Reference.all_cited(summary.sentences, articles), form)


def _summarize_row(settings: api.SummaryOptions, row: dict[str, Any]) -> Summary:
    if not isinstance(row.get("documents"), list):
        raise InputError('the row needs "documents", a list')
    return api.summarize(row["documents"], **settings)


def _write(summary: Summary, references: tuple[Reference, ...], form: str) -> None:
    if form == "text":
        from newsloom.render.terminal import summary_view

        show(*summary_view(summary, references))
        if summary.note:
            note(summary.note)
    elif form == "md":
        from newsloom.render.markdown import summary_markdown

        sys.stdout.write(summary_markdown(summary, references))
    elif form == "html":
        from newsloom.render.html import summary_page

        sys.stdout.write(summary_page(summary, references))
    else:
        write_json({**to_plain(summary), "references": references}, form)
