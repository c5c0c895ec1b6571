"""The page of a storyline, and of an event."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from newsloom.archive.base import Filters
from newsloom.archive.reading.overviews import strands
from newsloom.archive.reading.precedence import first_to_publish
from newsloom.checking import Disagreement, Figure
from newsloom.models import Article, Event, Storyline
from newsloom.render.data import to_plain
from newsloom.render.entrances import leading_names
from newsloom.render.group_markdown import event_markdown, storyline_markdown
from newsloom.render.records import details_record, flat_columns, flat_row
from newsloom.web.caching import aggregates, tasks
from newsloom.web.context import Context
from newsloom.web.responses.downloads import AskedForm, Export
from newsloom.web.responses.html import page, path_of, see_other

router = APIRouter()

Words = Annotated[int | None, Query(ge=1, le=5000)]


@router.get("/storylines/{public_id}")
def storyline_page(
    context: Context,
    public_id: str,
    words: Words = None,
    lang: str | None = None,
    form: AskedForm = None,
) -> Response:
    storyline = context.archive.storyline(public_id)
    if storyline.id != public_id and not form:
        return see_other(path_of(storyline.id))
    within = Filters(within=storyline.id)
    events = _events_of(context, storyline)
    told = tasks.summary(context.archive, storyline.id, words=words, lang=lang)
    dated = tasks.timeline(context.archive, storyline.id)
    if form or storyline.articles <= tasks.QUICK_ARTICLES:
        summary, timeline = context.result(told), context.result(dated)
    else:
        summary, timeline = context.results_soon(told, dated)
    coverage, outlets = aggregates.coverage(context, within), aggregates.outlets(context, within)
    if form:
        parts = {"summary": summary, "timeline": timeline, "coverage": coverage, "outlets": outlets}
        return Export(
            name=storyline.id,
            record={**to_plain(storyline), **parts, "members": events},
            columns=flat_columns(Event),
            rows=map(flat_row, events),
            markdown=[storyline_markdown(storyline, summary, timeline, events, context.ui)],
        ).download(form)
    return page(
        context.request,
        "storyline.html",
        storyline=storyline,
        events=events,
        words=words,
        lang=lang,
        languages=aggregates.languages(context, storyline.id),
        summary=summary,
        timeline=timeline,
        coverage=coverage,
        outlets=outlets,
        names=context.remember(lambda: leading_names(events), "names", storyline.id),
    )


@router.get("/events/{public_id}")
def event_page(
    context: Context,
    public_id: str,
    words: Words = None,
    lang: str | None = None,
    form: AskedForm = None,
) -> Response:
    archive = context.archive
    event = archive.event(public_id)
    if event.id != public_id and not form:
        return see_other(path_of(event.id))
    members = archive.members(event)
    reports = archive.articles_of(event)
    summary = context.result(tasks.summary(archive, event.id, words=words, lang=lang))
    first = first_to_publish(reports)
    disagreements = aggregates.disagreements(context, event.id)
    if form:
        return Export(
            name=event.id,
            record={
                **details_record(event, members, disagreements),
                "summary": summary,
                "first": first and first.id,
            },
            columns=flat_columns(Article),
            rows=map(flat_row, reports),
            markdown=[event_markdown(event, summary, reports, disagreements, first, context.ui)],
        ).download(form)
    storyline = archive.storyline(event.storyline)
    return page(
        context.request,
        "event.html",
        event=event,
        storyline=storyline,
        siblings=_events_of(context, storyline),
        words=words,
        lang=lang,
        languages=aggregates.languages(context, event.id),
        summary=summary,
        members=members,
        reports={report.id: report for report in reports},
        first=first,
        disagreements=[(each.about, _as_first_given(each, reports)) for each in disagreements],
        outlets=aggregates.outlets(context, {"within": event.id}),
    )


def _events_of(context: Context, storyline: Storyline) -> tuple[Event, ...]:
    return context.remember(
        lambda: strands(context.archive, [storyline])[0].events, "in", storyline.id
    )


def _as_first_given(
    disagreement: Disagreement, reports: list[Article]
) -> list[tuple[Figure, Article]]:
    """Each figure with the first report to give it, in time order: a rising toll reads as one."""
    places: dict[object, int] = {report.id: place for place, report in enumerate(reports)}
    firsts = {
        figure: min(places[citation.article] for citation in figure.citations)
        for figure in disagreement.figures
    }
    return [(figure, reports[firsts[figure]]) for figure in sorted(firsts, key=firsts.__getitem__)]
