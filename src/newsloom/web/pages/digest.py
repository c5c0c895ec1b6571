"""The digest, what is new, and the watchlists."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, Response

from newsloom.render.interface import interface
from newsloom.render.markdown import digest_markdown
from newsloom.web import briefs, changes, works
from newsloom.web.exports import AskedForm, Export
from newsloom.web.pages.filtering import filter_bar
from newsloom.web.rendering import address, language_of, page, see_other
from newsloom.web.visits import Filtered, Visit

router = APIRouter()

Text = Annotated[str, Form()]
Texts = Annotated[list[str] | None, Form()]

_QUICK_ARTICLES = 10_000
_COLUMNS = ("storyline", "title", "new", "articles", "summary")


@router.get("/digest")
def digest_page(
    visit: Visit,
    filters: Filtered,
    watchlist: str | None = None,
    after: Annotated[int | None, Query(ge=0, le=10**18)] = None,
    form: AskedForm = None,
) -> Response:
    work = works.digest(visit.version, filters, watchlist=watchlist, after=after)
    if form:
        digest = visit.result(work)
        rows = (
            (item.storyline.id, item.storyline.title, item.new, item.articles, item.summary.text)
            for item in digest.items
        )
        return Export(
            name="digest",
            record=digest,
            columns=_COLUMNS,
            rows=(dict(zip(_COLUMNS, row, strict=True)) for row in rows),
            markdown=[digest_markdown(digest, interface(language_of(visit.request)))],
        ).download(form)
    is_quick = briefs.totals(visit, {})["articles"] <= _QUICK_ARTICLES
    return page(
        visit.request,
        "digest.html",
        bar=filter_bar(visit, filters),
        digest=visit.result(work) if is_quick else visit.results_soon(work)[0],
        watchlist=watchlist,
        watchlists=visit.archive.watchlists(),
        after=after,
    )


@router.post("/watchlists")
def watch(
    visit: Visit, name: Text = "", query: Texts = None, source: Texts = None, lang: Text = ""
) -> Response:
    saved = visit.archive.watch(name, query=query, source=source, lang=lang)
    return see_other(address("/digest", watchlist=saved.name))


@router.post("/watchlists/read")
def mark_read(visit: Visit, name: Text, arrival: Annotated[int, Form(ge=0)]) -> Response:
    changes.mark_read(visit, name, arrival)
    return see_other("/")


@router.post("/watchlists/delete")
def unwatch(visit: Visit, name: Text) -> Response:
    visit.archive.unwatch(name)
    return see_other("/")
