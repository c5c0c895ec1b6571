"""The digest, what is new, and the watchlists."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, Response

from newsloom.render.interface import interface
from newsloom.render.markdown import digest_markdown
from newsloom.web import changes
from newsloom.web.caching import aggregates, tasks
from newsloom.web.context import Context, Filtered
from newsloom.web.pages.filtering import filter_bar
from newsloom.web.responses.downloads import AskedForm, Export
from newsloom.web.responses.html import address, language_of, page, see_other

router = APIRouter()

Text = Annotated[str, Form()]
Texts = Annotated[list[str] | None, Form()]

_QUICK_ARTICLES = 10_000
_COLUMNS = ("storyline", "title", "new", "articles", "summary")


@router.get("/digest")
def digest_page(
    context: Context,
    filters: Filtered,
    watchlist: str | None = None,
    after: Annotated[int | None, Query(ge=0, le=10**18)] = None,
    form: AskedForm = None,
) -> Response:
    task = tasks.digest(context.version, filters, watchlist=watchlist, after=after)
    if form:
        digest = context.result(task)
        rows = (
            (item.storyline.id, item.storyline.title, item.new, item.articles, item.summary.text)
            for item in digest.items
        )
        return Export(
            name="digest",
            record=digest,
            columns=_COLUMNS,
            rows=(dict(zip(_COLUMNS, row, strict=True)) for row in rows),
            markdown=[digest_markdown(digest, interface(language_of(context.request)))],
        ).download(form)
    is_quick = aggregates.totals(context, {})["articles"] <= _QUICK_ARTICLES
    return page(
        context.request,
        "digest.html",
        bar=filter_bar(context, filters),
        digest=context.result(task) if is_quick else context.results_soon(task)[0],
        watchlist=watchlist,
        watchlists=context.archive.watchlists(),
        after=after,
    )


@router.post("/watchlists")
def watch(
    context: Context, name: Text = "", query: Texts = None, source: Texts = None, lang: Text = ""
) -> Response:
    saved = context.archive.watch(name, query=query, source=source, lang=lang)
    return see_other(address("/digest", watchlist=saved.name))


@router.post("/watchlists/read")
def mark_read(context: Context, name: Text, arrival: Annotated[int, Form(ge=0)]) -> Response:
    changes.mark_read(context, name, arrival)
    return see_other("/")


@router.post("/watchlists/delete")
def unwatch(context: Context, name: Text) -> Response:
    context.archive.unwatch(name)
    return see_other("/")
