"""The page of a storyline or a thread, and of an event."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from newsloom.archive.base import Filters
from newsloom.archive.reading.precedence import first_to_publish
from newsloom.archive.reading.selected import Strand
from newsloom.checking import Disagreement, Figure
from newsloom.grouping.threads.thread import Thread, events_of
from newsloom.models import Article, Event
from newsloom.render.data import to_plain
from newsloom.render.entrances import leading_names
from newsloom.render.group_markdown import event_markdown, storyline_markdown
from newsloom.render.records import details_record, flat_columns, flat_row
from newsloom.web.caching import aggregates, tasks
from newsloom.web.context import Context
from newsloom.web.pages.filtering import PageFilters, filter_bar
from newsloom.web.responses.downloads import AskedForm, Export
from newsloom.web.responses.html import address, page, path_of, see_other, without

router = APIRouter()

Words = Annotated[int | None, Query(ge=1, le=5000)]
SummaryLanguage = Annotated[str | None, Query(alias="summary_lang")]


@router.get("/storylines/{public_id}")
@router.get("/threads/{public_id}")
def storyline_page(
    context: Context,
    public_id: str,
    filters: PageFilters,
    words: Words = None,
    lang: SummaryLanguage = None,
    form: AskedForm = None,
) -> Response:
    filters = without(filters, "within")
    strand = _strand(context, public_id, filters)
    storyline, events = strand.storyline, strand.events
    if storyline.id != public_id and not form:
        return see_other(address(path_of(storyline.id), **filters))
    within: Filters = {**filters, "within": storyline.id}
    told = tasks.summary(context.archive, storyline.id, filters, words=words, lang=lang)
    dated = tasks.timeline(context.archive, storyline.id, filters)
    if form or storyline.articles <= tasks.QUICK_ARTICLES:
        context.begin(dated)
        summary, timeline = context.result(told), context.result(dated)
    else:
        summary, timeline = context.results_soon(told, dated)
    coverage, outlets = aggregates.coverage(context, within), aggregates.outlets(context, within)
    home = storyline.storyline if isinstance(storyline, Thread) else None
    threads = _threads(context, home or storyline.id, filters)
    if form:
        own = [] if home else threads
        parts = {"summary": summary, "timeline": timeline, "coverage": coverage, "outlets": outlets}
        return Export(
            name=storyline.id,
            record={**to_plain(storyline), **parts, "members": events, "threads": own},
            columns=flat_columns(Event),
            rows=map(flat_row, events),
            markdown=[storyline_markdown(storyline, summary, timeline, events, context.ui, own)],
        ).download(form)
    return page(
        context.request,
        "storyline.html",
        **_filtering(context, filters),
        storyline=storyline,
        events=events,
        home=home and _strand(context, home, filters).storyline,
        threads=[Strand(each, tuple(events_of(each, events))) for each in threads],
        words=words,
        lang=lang,
        languages=aggregates.languages(context, within),
        summary=summary,
        timeline=timeline,
        coverage=coverage,
        outlets=outlets,
        names=context.remember(lambda: leading_names(events), "names", within),
    )


@router.get("/events/{public_id}")
def event_page(
    context: Context,
    public_id: str,
    filters: PageFilters,
    words: Words = None,
    lang: SummaryLanguage = None,
    form: AskedForm = None,
) -> Response:
    filters = without(filters, "within")
    view = context.archive.view(**filters)
    event = view.event(public_id)
    if event.id != public_id and not form:
        return see_other(address(path_of(event.id), **filters))
    within: Filters = {**filters, "within": event.id}
    members = view.members(event)
    reports = view.articles_of(event)
    told = tasks.summary(context.archive, event.id, filters, words=words, lang=lang)
    summary = context.result(told)
    # The first of some reports was not the first to publish, so a filtered page may not say.
    is_whole = len(reports) == context.archive.event(event.id).articles
    first = first_to_publish(reports) if is_whole else None
    tells_first = is_whole and len(reports) > 1
    disagreements = aggregates.disagreements(context, event.id, filters)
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
            markdown=[
                event_markdown(
                    event,
                    summary,
                    reports,
                    disagreements,
                    first,
                    context.ui,
                    tells_first=tells_first,
                )
            ],
        ).download(form)
    strand = _strand(context, event.storyline, filters)
    return page(
        context.request,
        "event.html",
        **_filtering(context, filters),
        event=event,
        storyline=strand.storyline,
        siblings=strand.events,
        words=words,
        lang=lang,
        languages=aggregates.languages(context, within),
        summary=summary,
        members=members,
        reports={report.id: report for report in reports},
        sides=context.remember(lambda: view.side_by_side(event), "sides", within),
        first=first,
        tells_first=tells_first,
        disagreements=[(each, _as_first_given(each, reports)) for each in disagreements],
        outlets=aggregates.outlets(context, within),
    )


def _filtering(context: Context, filters: Filters) -> dict[str, Any]:
    return {"filters": filters} | ({"bar": filter_bar(context, filters)} if filters else {})


def _strand(context: Context, storyline: str, filters: Filters) -> Strand:
    view = context.archive.view(**filters)
    return context.remember(lambda: view.strand(storyline), "strand", storyline, filters)


def _threads(context: Context, storyline: str, filters: Filters) -> list[Thread]:
    view = context.archive.view(**filters)
    return context.remember(lambda: view.threads(storyline), "threads", storyline, filters)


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
