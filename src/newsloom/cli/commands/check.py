"""`check`."""

import os
import re
import sys
from functools import partial
from typing import Annotated, Any

from typer import Argument, Exit, Option

from newsloom import api
from newsloom.checking import Report
from newsloom.cli import options as opt
from newsloom.cli.output import show, write_json
from newsloom.errors import InputError
from newsloom.models import Article

Nli = Annotated[
    str | None,
    Option(
        metavar="MODEL",
        help="Add an entailment model: auto for the recommended one, llm for your model server,"
        " or a name or folder.",
    ),
]
# A mistyped file name must not be checked as if it were the draft.
_FILE_NAME = re.compile(
    r"[^\s，。]+\.[a-z][a-z0-9]{1,7}|(?:[a-z]:|[a-z_.~-]*)[/\\][^\s，。]*"
    r"|.+\.(?:txt|md|markdown|docx?|odt|pdf|rtf|html?|eml|csv|xlsx?|jsonl?)",
    re.IGNORECASE,
)
_PROBLEM, _UNSURE = 1, 3


def check(
    draft: Annotated[
        str | None, Argument(metavar="DRAFT", help="A file, - for stdin, or the text itself.")
    ] = None,
    more_sources: Annotated[
        list[str] | None, Argument(hidden=True, metavar="TARGET", help="More sources.")
    ] = None,
    sources: Annotated[
        list[str] | None,
        Option("--sources", "-s", metavar="TARGET", help="An id, file or folder. May be repeated."),
    ] = None,
    nli: Nli = None,
    batch: opt.Batch = None,
    workers: opt.Workers = None,
    cluster: opt.Cluster = None,
    form: opt.PageFormat = "text",
    db: opt.Db = opt.DEFAULT_DB,
) -> None:
    """Check a draft against its sources. Exits with 1 for a problem, and 3 if it cannot tell."""
    if batch is not None:
        if draft is not None or sources:
            raise InputError("give either a DRAFT with --sources, or --batch, not both")
        _check_batch(batch, nli, workers)
        return
    if draft is None or not sources:
        raise InputError("give a DRAFT and --sources, or --batch")
    from newsloom.cli.targets import load_target

    text = _read_draft(draft)
    articles = load_target([*sources, *(more_sources or ())], db)
    report = api.check(text, articles, nli=nli)
    _write(text, report, articles, form)
    if not report.is_verified:
        raise Exit(_PROBLEM if report.has_problem else _UNSURE)


def _read_draft(draft: str) -> str:
    from newsloom.readers.drafts import read_draft

    is_file = draft == "-" or os.path.exists(draft) or _FILE_NAME.fullmatch(draft)  # noqa: PTH110
    return read_draft(draft) if is_file else draft


def _check_batch(source: str, nli: str | None, workers: int | None) -> None:
    from newsloom.cli.batch import run_batch

    if nli:
        from newsloom.neural.entailment import load_entailment

        load_entailment(nli)  # A model that cannot be loaded is not every row's fault.
    run_batch(source, partial(_check_row, nli), workers=workers or (1 if nli else None))


def _check_row(nli: str | None, row: dict[str, Any]) -> Report:
    from newsloom.evaluation.checks import read_row

    return api.check(*read_row(row), nli=nli)


def _write(draft: str, report: Report, sources: list[Article], form: str) -> None:
    if form in ("json", "jsonl"):
        write_json(report, form)
        return
    from newsloom.render import checks

    if form == "text":
        show(*checks.check_view(draft, report, sources))
    else:
        write = checks.check_page if form == "html" else checks.check_markdown
        sys.stdout.write(write(draft, report, sources))
