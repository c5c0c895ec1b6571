"""The digest, of a period or of what is unread."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response

from newsloom.archive.reading.arranging import arrange
from newsloom.archive.reading.digests import Digest
from newsloom.render.digest_files import digest_file
from newsloom.render.markdown import digest_markdown
from newsloom.render.wording import dated_text
from newsloom.web.caching import aggregates, tasks
from newsloom.web.context import Context
from newsloom.web.pages.asking import asked_instead
from newsloom.web.pages.filtering import PageFilters, filter_bar
from newsloom.web.responses.downloads import Export, Form, attachment
from newsloom.web.responses.html import page

router = APIRouter()

Document = Literal["docx", "eml", "html"]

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
    order: str = "",
    drop: str = "",
    form: Annotated[Form | Document | None, Query(alias="format")] = None,
) -> Response:
    if not form and (answer := asked_instead(filters)):
        return answer
    is_unread = bool(watchlist) or after is not None
    if is_unread and not limit:
        limit = _MOST_TOLD if form else _UNREAD_TOLD
    task = tasks.digest(context.version, filters, watchlist=watchlist, after=after, limit=limit)
    arranged = partial(arrange, order=order.split(","), drop=drop.split(","))
    if form:
        digest = arranged(context.result(task))
        if form in ("docx", "eml", "html"):
            topic = watchlist or ", ".join(
                [*(filters.get("about") or ()), *(filters.get("query") or ())]
            )
            return attachment("digest", form, [digest_file(digest, form, context.ui, topic)])
        return Export(
            name="digest",
            record=digest,
            columns=_COLUMNS,
            rows=_rows(digest),
            markdown=[digest_markdown(digest, context.ui)],
        ).download(form)
    is_small = aggregates.totals(context, {})["articles"] <= _QUICK_ARTICLES
    is_quick = is_small and not context.site.prefetcher.is_running  # Starting it takes longer.
    shown = context.result(task) if is_quick else context.results_soon(task)[0]
    return page(
        context.request,
        "digest.html",
        bar=filter_bar(context, filters),
        digest=shown and arranged(shown),
        told=len(shown.items) if shown else 0,
        dropped=[each for each in drop.split(",") if each],
        is_arranged=bool(order or drop),
        limit=limit,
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
