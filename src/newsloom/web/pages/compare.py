"""Names or searches side by side."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from newsloom.api import as_strings
from newsloom.archive.reading.comparisons import Basis, Comparison, Subject
from newsloom.days import Step
from newsloom.errors import InputError
from newsloom.models import EntityType
from newsloom.render import comparisons
from newsloom.web.context import Context
from newsloom.web.pages.filtering import PageFilters, filter_bar
from newsloom.web.responses.downloads import AskedForm, Export
from newsloom.web.responses.html import address, page

router = APIRouter()

_RIVALS: tuple[EntityType, ...] = ("organization", "person")


@router.get("/compare")
def compare_page(
    context: Context,
    filters: PageFilters,
    subject: Annotated[list[str] | None, Query()] = None,
    by: Basis | Literal[""] = "",
    step: Step | None = None,
    measure: Literal["articles", "events", "outlets", "share"] = "articles",
    form: AskedForm = None,
) -> Response:
    subjects, view = as_strings(subject), context.archive.view(**filters)

    def compared() -> Comparison:
        return view.compare(subjects, by=by or None, step=step)

    def articles_of(each: Subject, **days: str) -> str | None:
        assert result is not None
        own = each.name
        if result.by == "query" and view.query:
            own = f"({each.name}) ({' OR '.join(f'({query})' for query in view.query)})"
        elif result.by in filters:
            return None  # A list takes any one of several names, and not both.
        return address("/articles", **{**filters, result.by: own, **days})

    def starters() -> list[list[str]]:
        top = (context.archive.names(type=kind, limit=3, **filters) for kind in _RIVALS)
        return [[each.name for each in names] for names in top if len(names) > 1]

    if form:
        whole = compared()
        return Export(
            name="comparison",
            record=whole,
            columns=comparisons.COLUMNS,
            rows=comparisons.rows(whole),
            markdown=[comparisons.markdown(whole, context.ui)],
        ).download(form)
    result, problem = None, None
    try:
        if subjects:
            result = context.remember(compared, "compare", subjects, by, step, filters)
    except InputError as error:  # The form stays, with what was typed.
        problem = str(error)
    return page(
        context.request,
        "compare.html",
        status=400 if problem else 200,
        bar=filter_bar(context, filters),
        subjects=list(subjects),
        by=by,
        measure=measure,
        comparison=result,
        problem=problem,
        starters=[] if subjects else context.remember(starters, "starters", filters),
        articles_of=articles_of,
    )
