"""The page for adding news, an import's progress and receipt, and the feeds."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from newsloom.archive import Archive
from newsloom.errors import InputError, NotFoundError
from newsloom.web.access import UPLOAD_BYTES
from newsloom.web.caching import aggregates
from newsloom.web.context import Context
from newsloom.web.importing.feeds import follow_address
from newsloom.web.responses.html import page, see_other
from newsloom.web.resubmission import OnceRoute

router = APIRouter(route_class=OnceRoute)

Text = Annotated[str, Form()]


@router.get("/add")
def add_page(context: Context) -> Response:
    return _add_page(context)


@router.get("/imports/{key}")
def import_page(context: Context, key: str) -> Response:
    archive = context.archive
    job = context.site.jobs.get(key, archive)
    if job.receipt and job.receipt.change:
        # This request's view may be from just before the import was committed.
        with Archive(archive.path, create=False) as latest:
            change = latest.change(job.receipt.change)
    else:
        change = None
    failing = [] if job.file else [feed for feed in archive.feeds() if feed.error]
    return page(context.request, "import.html", job=job, change=change, failing=failing)


@router.post("/feeds")
def follow(context: Context, url: Text = "", timezone: Text = "") -> Response:
    try:
        follow_address(context, url, timezone)
    except InputError as error:
        return _add_page(context, url=url, problem=str(error))
    return see_other("/add#feeds") if context.site.jobs.running else refresh(context)


@router.post("/feeds/refresh")
def refresh(context: Context) -> Response:
    running = context.site.jobs.running
    job = running if running and not running.file else context.site.jobs.start()
    return see_other(f"/imports/{job.id}")


@router.get("/feeds/unfollow")
def ask_to_unfollow(context: Context, feed: str) -> Response:
    for followed in context.archive.feeds():
        if followed.id == feed:
            return page(context.request, "confirm/unfollow.html", feed=followed)
    raise NotFoundError("There is no such feed.")


@router.post("/feeds/unfollow")
def unfollow(context: Context, feed: Text) -> Response:
    context.archive.unfollow(feed)
    return see_other("/add#feeds")


def _add_page(context: Context, *, url: str = "", problem: str | None = None) -> Response:
    return page(
        context.request,
        "add.html",
        status=400 if problem else 200,
        empty=not aggregates.totals(context, {})["articles"],
        limit=UPLOAD_BYTES,
        feeds=context.archive.feeds(),
        running=context.site.jobs.running,
        url=url,
        problem=problem,
    )
