"""`ask`."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from typer import Argument, Option

from newsloom.answers.results import Answer
from newsloom.archive import Archive
from newsloom.cli import options as opt
from newsloom.cli import writing
from newsloom.cli.output import note, show, write_json, write_table
from newsloom.errors import InputError
from newsloom.render import answers
from newsloom.render.interface import Interface, interface, language_for


def ask(
    words: Annotated[
        list[str] | None, Argument(metavar="QUESTION", help="In the language of the news.")
    ] = None,
    query: opt.Query = None,
    about: opt.About = None,
    mentions: opt.Mentions = None,
    since: opt.Since = None,
    until: opt.Until = None,
    source: opt.Source = None,
    lang: opt.Lang = None,
    within: Annotated[
        str | None, Option("--in", metavar="ID", help="Only in this storyline, event or article.")
    ] = None,
    method: writing.Method = None,
    model: writing.Model = None,
    batch: opt.Batch = None,
    language: opt.InterfaceLanguage = None,
    form: opt.AnyFormat = "text",
    db: opt.Db = opt.DEFAULT_DB,
) -> None:
    """Answer a question with up to three cited sentences, or say that the archive does not."""
    if bool(words) == (batch is not None):
        raise InputError("give either a QUESTION or --batch")
    writing.check_writer(method, model)
    with Archive(db, create=False) as archive:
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
        answer = _worded(view.ask, method, model) if method else view.ask
        if batch is not None:
            from newsloom.cli.batch import run_batch

            run_batch(batch, partial(_answer_row, answer), workers=1, chunk_size=1)
            return
        found = answer(" ".join(words or ()))
    _write(found, form, interface(language or language_for([found.question])))


def _worded(
    answer: Callable[[str], Answer], method: str, model: str | None
) -> Callable[[str], Answer]:
    from newsloom.archive.reading.rewriting import answered_by
    from newsloom.neural.fluent import load_writer

    writer = load_writer(method, model)
    return lambda question: answered_by(writer, answer(question))


def _answer_row(answer: Callable[[str], Answer], row: dict[str, Any]) -> Answer:
    if not isinstance(row.get("question"), str):
        raise InputError('the row needs "question", a string')
    return answer(row["question"])


def _write(answer: Answer, form: str, ui: Interface) -> None:
    if form in ("json", "jsonl"):
        write_json(answer, form)
    elif form == "md":
        sys.stdout.write(answers.answer_markdown(answer, ui))
    elif form == "html":
        from newsloom.render.html import answer_page

        sys.stdout.write(answer_page(answer, ui))
    elif form == "csv":
        write_table(answers.COLUMNS, answers.answer_rows(answer), form)
    else:
        show(*answers.answer_view(answer, ui))
    if answer.note and (form == "csv" or (form == "text" and answer.sentences)):
        note(ui.say(answer.note))
