"""Check a draft, and show each finding beside its evidence."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response

from newsloom import api
from newsloom.checking import Report
from newsloom.errors import InputError, NetworkError
from newsloom.models import Article
from newsloom.render.checks import check_markdown, notes, page_values
from newsloom.web.context import Context
from newsloom.web.responses import downloads
from newsloom.web.responses.html import page

router = APIRouter()

Text = Annotated[str, Form()]

_OFFERED = 20
_SEPARATOR = re.compile(r"^\s*-{3,}\s*$", re.MULTILINE)
_COLUMNS = ("detail", "verdict", "message", "steps", "evidence", "marked", "correction")


@router.get("/check")
def check_form(context: Context, target: str = "") -> Response:
    return _page(context, draft="", against="archive", target=target, pasted="")


@router.post("/check")
def check_draft(
    context: Context,
    draft: Text = "",
    against: Annotated[Literal["archive", "pasted"], Form()] = "archive",
    target: Text = "",
    pasted: Text = "",
    form: Annotated[downloads.Form | None, Form(alias="format")] = None,
) -> Response:
    draft, pasted = (text.replace("\r\n", "\n") for text in (draft, pasted))
    try:
        sources = _pasted(pasted) if against == "pasted" else _chosen(context, target)
        report = api.check(draft, sources, nli=context.site.nli)
    except (InputError, NetworkError) as error:
        return _page(context, draft, against, target, pasted, problem=str(error))
    if form:
        return downloads.Export(
            name="check",
            record=report,
            columns=_COLUMNS,
            rows=_rows(draft, report, sources),
            markdown=[check_markdown(draft, report, sources)],
        ).download(form)
    return _page(context, draft, against, target, pasted, report=report, sources=sources)


def _page(
    context: Context,
    draft: str,
    against: str,
    target: str,
    pasted: str,
    *,
    problem: str | None = None,
    report: Report | None = None,
    sources: Sequence[Article] = (),
) -> Response:
    try:
        chosen = [context.archive.get(target)] if target else []
    except InputError as error:  # The form stays, so that the draft is not lost.
        chosen, problem = [], problem or (str(error) if against == "archive" else None)
    top = context.archive.storylines(limit=_OFFERED)
    return page(
        context.request,
        "check.html",
        status=400 if problem else 200,
        draft=draft,
        against=against if top else "pasted",
        offered=chosen + [storyline for storyline in top if storyline not in chosen],
        pasted=pasted,
        problem=problem,
        **(page_values(draft, report, sources) if report else {"report": None}),
    )


def _pasted(text: str) -> list[Article]:
    if sources := [Article(part.strip()) for part in _SEPARATOR.split(text) if part.strip()]:
        return sources
    raise InputError("Paste the sources to check against.")


def _chosen(context: Context, target: str) -> list[Article]:
    if not target:
        raise InputError("Choose an event or a storyline to check against.")
    return context.archive.articles_of(target)


def _rows(draft: str, report: Report, sources: Sequence[Article]) -> Iterator[dict[str, str]]:
    for note in notes(draft, report.findings, sources):
        finding, quoted = note.finding, " | ".join(each.words for each in note.evidence)
        marked = " | ".join(draft[start:end] for start, end in finding.marked)
        steps, correction = "; ".join(finding.steps), finding.correction or ""
        cells = (note.words, finding.verdict, finding.message, steps, quoted, marked, correction)
        yield dict(zip(_COLUMNS, cells, strict=True))
