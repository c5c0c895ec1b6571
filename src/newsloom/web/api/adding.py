"""Bring news in. A caller sends rows, a file's content or a feed's address, but never a path."""

from typing import Annotated, Any

import fastapi
from fastapi import APIRouter, Depends, Form, UploadFile

from newsloom.archive.importing.feeds import Feed
from newsloom.errors import InputError
from newsloom.models import Receipt
from newsloom.readers import Preview, ReadOptions
from newsloom.readers.options import DateOrder
from newsloom.web.api.shapes import Body
from newsloom.web.context import Context
from newsloom.web.importing.feeds import follow_address
from newsloom.web.importing.jobs import BusyError, Job

router = APIRouter(tags=["Add"])

_MOST_ROWS = 1000


class FeedRequest(Body):
    url: str
    timezone: str | None = None
    """The zone of times that name none."""


def _read_options(
    column: Annotated[list[str] | None, Form(description="Such as title=标题. Repeatable.")] = None,
    timezone: Annotated[str | None, Form(description="Of times that name none.")] = None,
    date_order: Annotated[DateOrder | None, Form()] = None,
    encoding: Annotated[str | None, Form()] = None,
) -> ReadOptions:
    pairs = [each.partition("=") for each in column or ()]
    if not all(equals for _, equals, _ in pairs):
        raise InputError("write each column as FIELD=NAME, such as title=Headline")
    columns = {field: name for field, _, name in pairs}
    return ReadOptions(columns=columns, timezone=timezone, date_order=date_order, encoding=encoding)


Options = Annotated[ReadOptions, Depends(_read_options)]


@router.post("/articles")
def add_rows(
    context: Context, rows: Annotated[list[dict[str, Any]], fastapi.Body(max_length=_MOST_ROWS)]
) -> Receipt:
    """Store and group up to 1,000 articles, and wait for the receipt."""
    return context.archive.add(rows, workers=1)


@router.post("/previews")
def preview_file(context: Context, file: UploadFile, options: Options) -> Preview:
    """How a file would be read: its column mapping, first articles and skipped rows."""
    upload = context.site.uploads.save(file.filename, file.file)
    context.site.uploads.release(upload)
    try:
        return upload.preview(options)
    finally:
        upload.delete()


@router.post("/imports", status_code=202)
def import_file(context: Context, file: UploadFile, options: Options) -> Job:
    """Start to import a file of up to 500 MB."""
    upload = context.site.uploads.save(file.filename, file.file)
    context.site.uploads.release(upload)
    try:
        return context.site.jobs.start(upload, options)
    except BusyError:
        upload.delete()
        raise


@router.get("/imports/{id}")
def import_progress(context: Context, id: str) -> Job:
    """How far an import or a refresh has come and, once it is done, its receipt."""
    return context.site.jobs.get(id, context.archive)


@router.get("/feeds")
def feeds(context: Context) -> list[Feed]:
    """The feeds that are followed, each with the error of its last check."""
    return context.archive.feeds()


@router.post("/feeds", status_code=201)
def follow(context: Context, feed: FeedRequest) -> Feed:
    """Follow a feed. Nothing is fetched until a refresh."""
    return follow_address(context, feed.url, feed.timezone)


@router.delete("/feeds/{id}")
def unfollow(context: Context, id: str) -> Feed:
    """Stop following a feed. Its articles stay."""
    return context.archive.unfollow(id)


@router.post("/refresh", status_code=202)
def refresh(context: Context) -> Job:
    """Start to fetch every feed and add what is new."""
    return context.site.jobs.start()
