"""`summarize`."""

import sys
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Annotated, Any

from typer import Option

from newsloom import api
from newsloom.cli import options as opt
from newsloom.cli.output import note, show, write_json
from newsloom.errors import InputError
from newsloom.models import Article, Reference, Summary
from newsloom.readers.records import to_articles
from newsloom.render.data import to_plain

_LANGUAGE_NAMES = {"en": "English", "zh": "中文"}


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
    since: opt.Since = None,
    until: opt.Until = None,
    source: opt.Source = None,
    lang: opt.Lang = None,
    explain: Annotated[bool, Option("--explain", help="Say why each sentence is there.")] = False,
    batch: opt.Batch = None,
    workers: opt.Workers = None,
    cluster: opt.Cluster = None,
    form: opt.PageFormat = "text",
    db: opt.Db = opt.DEFAULT_DB,
) -> None:
    """Summarize an event, a storyline or loose files, with citations."""
    settings = api.SummaryOptions(
        words=words,
        chars=chars,
        method=method,
        model=model,
        query=query,
        lang=lang,
        explain=explain,
    )
    if batch is not None:
        from newsloom.cli.batch import run_batch
        from newsloom.methods import takes_model

        if targets:
            raise InputError("give either a TARGET or --batch, not both")
        if since or until or source:
            raise InputError("--since, --until and --source go with a TARGET, not with --batch")
        api.summarize([], **settings)  # A bad option stops the run; it is not every row's fault.
        finish, together = partial(api.summarize_each, **settings), 1 if takes_model(method) else 32
        run_batch(batch, _articles_of, workers=workers, finish=finish, together=together)
        return
    from newsloom.cli.targets import load_target

    articles = load_target(targets, db, since=since, until=until, source=source)
    summaries = api.summarize_by_language(articles, **settings)
    if form in ("text", "md"):
        _write_each(summaries, articles, form)
    elif form == "html":
        _write_page(list(summaries.values()), articles)
    else:
        _write_data(summaries, articles, form)


def _articles_of(row: dict[str, Any]) -> list[Article]:
    if not isinstance(row.get("documents"), list):
        raise InputError('the row needs "documents", a list')
    return to_articles(row["documents"])


def _write_each(summaries: Mapping[str, Summary], articles: Sequence[Article], form: str) -> None:
    for place, (lang, summary) in enumerate(summaries.items()):
        references = Reference.all_cited(summary.sentences, articles)
        heading = _LANGUAGE_NAMES.get(lang, lang) if len(summaries) > 1 else ""
        sys.stdout.write("\n" if place else "")
        if form == "md":
            from newsloom.render.escaping import markdown_text
            from newsloom.render.markdown import summary_markdown

            sys.stdout.write(f"## {markdown_text(heading)}\n\n" if heading else "")
            sys.stdout.write(summary_markdown(summary, references))
        else:
            from newsloom.render.terminal import Prose, summary_view

            headings = [Prose((heading, "bold"))] if heading else []
            show(*headings, *summary_view(summary, references))
            if summary.note:
                note(summary.note)


def _write_page(summaries: Sequence[Summary], articles: Sequence[Article]) -> None:
    from newsloom.render.html import summary_page

    sentences = tuple(sentence for summary in summaries for sentence in summary.sentences)
    notes = dict.fromkeys(summary.note for summary in summaries if summary.note)
    whole = Summary("\n".join(each.text for each in summaries), sentences, " ".join(notes) or None)
    sys.stdout.write(summary_page(whole, Reference.all_cited(sentences, articles)))


def _write_data(summaries: Mapping[str, Summary], articles: Sequence[Article], form: str) -> None:
    """The commonest language's summary; a mixed group has every language's under `languages`."""
    plain = {
        lang: {**to_plain(summary), "references": Reference.all_cited(summary.sentences, articles)}
        for lang, summary in summaries.items()
    }
    first = next(iter(plain.values()))
    write_json(first | {"languages": plain} if len(plain) > 1 else first, form)
