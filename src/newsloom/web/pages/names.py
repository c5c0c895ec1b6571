"""The list of names, a name's page, and the joining and parting of its spellings."""

from dataclasses import asdict, fields
from typing import Annotated, Literal
from urllib.parse import quote

from fastapi import APIRouter, Form, Query, Response

from newsloom.archive.base import Filters
from newsloom.archive.names.results import CountedName, Name, UnknownNameError
from newsloom.errors import InputError
from newsloom.models import EntityType, Storyline
from newsloom.render.names import name_markdown, names_markdown
from newsloom.render.records import flat_columns, flat_row
from newsloom.text.elements import combine_elements
from newsloom.web.caching import aggregates, tasks
from newsloom.web.context import Context
from newsloom.web.pages.filtering import PageFilters, PageNumber, Pager, filter_bar
from newsloom.web.responses.downloads import AskedForm, Export
from newsloom.web.responses.html import address, page, see_other, without
from newsloom.web.resubmission import OnceRoute

router = APIRouter(route_class=OnceRoute)

Scope = Literal["about", "mentions"]

_LIST_LENGTH = 40
_NAME_STORYLINES = 10
_STATEMENTS = 6


@router.get("/names")
def names_page(
    context: Context,
    filters: PageFilters,
    like: str = "",
    kind: Annotated[EntityType | None, Query(alias="type")] = None,
    number: PageNumber = 1,
    form: AskedForm = None,
) -> Response:
    archive, offset = context.archive, (number - 1) * _LIST_LENGTH
    if form:
        everything = archive.names(like, type=kind, **filters)
        return Export(
            name="names",
            record=everything,
            columns=[each.name for each in fields(CountedName)],
            rows=({**asdict(each), "spellings": "; ".join(each.spellings)} for each in everything),
            markdown=[names_markdown(everything, context.ui)],
        ).download(form)
    found = context.remember(
        lambda: archive.names(like, type=kind, limit=_LIST_LENGTH, offset=offset, **filters),
        *("names", filters, like, kind, number),
    )
    return page(
        context.request,
        "names/list.html",
        bar=filter_bar(context, filters),
        names=found,
        like=like,
        kind=kind,
        number=number,
        more=len(found) == _LIST_LENGTH,
    )


@router.get("/names/{kind}/{typed:path}")
def name_page(
    context: Context,
    kind: EntityType,
    typed: str,
    asked: PageFilters,
    scope: Scope | None = None,
    number: PageNumber = 1,
    form: AskedForm = None,
) -> Response:
    try:
        name = context.archive.name(typed)
    except UnknownNameError as unknown:
        return page(context.request, "names/unknown.html", status=404, typed=typed, unknown=unknown)
    return _name_page(context, name, kind, asked, scope, number, form)


@router.post("/names")
def correct_name(
    context: Context,
    name: Annotated[str, Form()],
    join: Annotated[str, Form()] = "",
    part: Annotated[str, Form()] = "",
) -> Response:
    archive = context.archive
    found = archive.name(name)
    try:
        if part:
            found = archive.part(part, name=name)[0]
        elif join.strip():
            found = archive.alias(name, join)
        else:
            raise InputError("Type the other spelling first.")
    except InputError as error:
        return _name_page(context, found, "organization", {}, problem=str(error))
    return see_other(address(_path(found), done=archive.last_change and archive.last_change.id))


def _path(name: Name) -> str:
    return f"/names/{name.type or 'organization'}/{quote(name.name, safe='')}"


def _name_page(
    context: Context,
    name: Name,
    kind: EntityType,
    asked: Filters,
    scope: Scope | None = None,
    number: int = 1,
    form: AskedForm = None,
    problem: str | None = None,
) -> Response:
    """It shows the articles about the name or, for a place or want of any, all that mention it."""
    archive, kind = context.archive, name.type or kind
    narrowing = without(asked, "within", "about", "mentions")
    most = _STATEMENTS if kind != "location" and number == 1 else 0
    quoted = tasks.statements(context.version, name.name, most, narrowing)
    context.begin(quoted)
    scopes: dict[Scope, Filters] = {
        "about": {**narrowing, "about": (name.name,)},
        "mentions": {**narrowing, "mentions": (name.name,)},
    }
    totals = {each: aggregates.totals(context, filters) for each, filters in scopes.items()}
    scope = scope or ("about" if totals["about"]["articles"] and kind != "location" else "mentions")
    filters = scopes[scope]
    coverage = aggregates.coverage(context, filters)
    if form:
        said = context.result(quoted)
        storylines = archive.storylines(**filters)
        counted = CountedName(
            name.name, kind, name.spellings, *(each["articles"] for each in totals.values())
        )
        return Export(
            name=kind,
            record={
                **asdict(counted),
                **{"coverage": coverage, "storylines": storylines, "statements": said},
            },
            columns=[*flat_columns(Storyline), "name"],
            rows=({**flat_row(storyline), "name": name.name} for storyline in storylines),
            markdown=[name_markdown(counted, coverage, storylines, said, context.ui)],
        ).download(form)
    pager = Pager(number, _NAME_STORYLINES, totals[scope]["storylines"])
    strands = archive.view(**filters).strands(limit=pager.size, offset=pager.offset)
    return page(
        context.request,
        "names/one.html",
        status=400 if problem else 200,
        name=name,
        kind=kind,
        own_path=_path(name),
        narrowing=narrowing,
        bar=filter_bar(context, filters),
        narrowed_bar=filter_bar(context, narrowing),
        scope=scope,
        totals=totals,
        pager=pager,
        coverage=coverage,
        strands=strands,
        similar=context.remember(lambda: archive.similar_names(name.name), "similar", name),
        company=combine_elements(event.elements for each in strands for event in each.events),
        outlets=aggregates.outlets(context, filters),
        problem=problem,
        said=context.result(quoted),
    )
