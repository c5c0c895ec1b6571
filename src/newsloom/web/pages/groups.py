"""The page of a storyline, and of an event."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from newsloom.archive.base import Filters
from newsloom.archive.reading.overviews import first_to_publish, strands
from newsloom.checking import Disagreement, Figure
from newsloom.models import Article, Event, Storyline
from newsloom.render.data import to_plain
from newsloom.render.entrances import leading_names
from newsloom.render.markdown import summary_markdown, timeline_markdown
from newsloom.render.records import details_record, flat_columns, flat_row
from newsloom.web import briefs, works
from newsloom.web.exports import AskedForm, Export, bullet, heading
from newsloom.web.rendering import page, path_of, see_other
from newsloom.web.visits import Visit

router = APIRouter()

Words = Annotated[int | None, Query(ge=1, le=5000)]


@router.get("/storylines/{public_id}")
def storyline_page(
    visit: Visit,
    public_id: str,
    words: Words = None,
    lang: str | None = None,
    form: AskedForm = None,
) -> Response:
    storyline = visit.archive.storyline(public_id)
    if storyline.id != public_id and not form:
        return see_other(path_of(storyline.id))
    within = Filters(within=storyline.id)
    events = _events_of(visit, storyline)
    told = works.summary(visit.archive, storyline.id, words=words, lang=lang)
    dated = works.timeline(visit.archive, storyline.id)
    if form or storyline.articles <= works.QUICK_ARTICLES:
        summary, timeline = visit.result(told), visit.result(dated)
    else:
        summary, timeline = visit.results_soon(told, dated)
    coverage, outlets = briefs.coverage(visit, within), briefs.outlets(visit, within)
    if form:
        parts = {"summary": summary, "timeline": timeline, "coverage": coverage, "outlets": outlets}
        return Export(
            name=storyline.id,
            record={**to_plain(storyline), **parts, "members": events},
            columns=flat_columns(Event),
            rows=map(flat_row, events),
            markdown=(
                heading(storyline),
                summary_markdown(summary, summary.references),
                "\n## Timeline\n\n",
                timeline_markdown(timeline, timeline.references),
                "\n## Events\n\n",
                *map(bullet, events),
            ),
        ).download(form)
    return page(
        visit.request,
        "storyline.html",
        storyline=storyline,
        events=events,
        words=words,
        lang=lang,
        languages=briefs.languages(visit, storyline.id),
        summary=summary,
        timeline=timeline,
        coverage=coverage,
        outlets=outlets,
        names=visit.remember(lambda: leading_names(events), "names", storyline.id),
    )


@router.get("/events/{public_id}")
def event_page(
    visit: Visit,
    public_id: str,
    words: Words = None,
    lang: str | None = None,
    form: AskedForm = None,
) -> Response:
    archive = visit.archive
    event = archive.event(public_id)
    if event.id != public_id and not form:
        return see_other(path_of(event.id))
    members = archive.members(event)
    reports = archive.articles_of(event)
    summary = visit.result(works.summary(archive, event.id, words=words, lang=lang))
    disagreements = briefs.disagreements(visit, event.id)
    if form:
        return Export(
            name=event.id,
            record={**details_record(event, members, disagreements), "summary": summary},
            columns=flat_columns(Article),
            rows=map(flat_row, reports),
            markdown=(
                heading(event),
                summary_markdown(summary, summary.references),
                "\n## Reports\n\n",
                *map(bullet, reports),
            ),
        ).download(form)
    storyline = archive.storyline(event.storyline)
    return page(
        visit.request,
        "event.html",
        event=event,
        storyline=storyline,
        siblings=_events_of(visit, storyline),
        words=words,
        lang=lang,
        languages=briefs.languages(visit, event.id),
        summary=summary,
        members=members,
        reports={report.id: report for report in reports},
        first=first_to_publish(reports),
        disagreements=[(each.about, _as_first_given(each, reports)) for each in disagreements],
        outlets=briefs.outlets(visit, {"within": event.id}),
    )


def _events_of(visit: Visit, storyline: Storyline) -> tuple[Event, ...]:
    return visit.remember(lambda: strands(visit.archive, [storyline])[0].events, "in", storyline.id)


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
