"""The digest, of a period or of what is unread."""

from collections.abc import Iterator
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from newsloom.archive.reading.digests import Digest
from newsloom.render.markdown import digest_markdown
from newsloom.render.wording import dated_text
from newsloom.web.caching import aggregates, tasks
from newsloom.web.context import Context
from newsloom.web.pages.filtering import PageFilters, filter_bar
from newsloom.web.responses.downloads import AskedForm, Export
from newsloom.web.responses.html import page

router = APIRouter()

_QUICK_ARTICLES = 10_000
_UNREAD_TOLD, _MOST_TOLD = 8, 200
_USUALLY_TOLD = 16
_COLUMNS = ("storyline", "title", "new", "articles", "summary", "dated_summary")


@router.get("/digest")
def digest_page(
    context: Context,
    filters: PageFilters,
    watchlist: str | None = None,
    after: Annotated[int | None, Query(ge=0, le=10**18)] = None,
    limit: Annotated[int | None, Query(ge=1, le=_MOST_TOLD)] = None,
    form: AskedForm = None,
) -> Response:
    is_unread = bool(watchlist) or after is not None
    if is_unread and not limit:
        limit = _MOST_TOLD if form else _UNREAD_TOLD
    task = tasks.digest(context.version, filters, watchlist=watchlist, after=after, limit=limit)
    if form:
        digest = context.result(task)
        return Export(
            name="digest",
            record=digest,
            columns=_COLUMNS,
            rows=_rows(digest),
            markdown=[digest_markdown(digest, context.ui)],
        ).download(form)
    is_quick = aggregates.totals(context, {})["articles"] <= _QUICK_ARTICLES
    return page(
        context.request,
        "digest.html",
        bar=filter_bar(context, filters),
        digest=context.result(task) if is_quick else context.results_soon(task)[0],
        longer=min(2 * (limit or _USUALLY_TOLD), _MOST_TOLD),
        watchlist=watchlist,
        watchlists=context.archive.watchlists(),
        after=after,
    )


def _rows(digest: Digest) -> Iterator[dict[str, Any]]:
    for item in digest.items:
        told = item.summary.text, dated_text(item.summary.sentences)
        cells = (item.storyline.id, item.storyline.title, item.new, item.articles, *told)
        yield dict(zip(_COLUMNS, cells, strict=True))
    yield from ({"storyline": each.id, "title": each.title} for each in digest.others)
