"""Bring news in: upload a file, map its columns, follow the import; follow feeds."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response, UploadFile
from pydantic import BaseModel

from newsloom.errors import InputError
from newsloom.readers import ReadOptions
from newsloom.readers.options import DateOrder
from newsloom.web import changes
from newsloom.web.access import UPLOAD_BYTES
from newsloom.web.caching import aggregates
from newsloom.web.context import Context
from newsloom.web.importing.uploads import Upload
from newsloom.web.responses.html import page, see_other

router = APIRouter()

Text = Annotated[str, Form()]

_FIELDS = ("title", "text", "date", "source", "url", "id")
_NO_COLUMN = "-"


class Mapping(BaseModel):
    """The form beside a preview. Whatever is left empty is worked out from the file."""

    step: Literal["preview", "add"] = "preview"
    title: str = ""
    text: str = ""
    date: str = ""
    source: str = ""
    url: str = ""
    id: str = ""
    timezone: str = ""
    date_order: DateOrder | Literal[""] = ""
    encoding: str = ""

    def options(self) -> ReadOptions:
        chosen = {field: column for field in _FIELDS if (column := getattr(self, field))}
        return ReadOptions(
            columns={field: "" if name == _NO_COLUMN else name for field, name in chosen.items()},
            timezone=self.timezone.strip() or None,
            date_order=self.date_order or None,
            encoding=self.encoding.strip() or None,
        )


@router.get("/add")
def add_page(context: Context) -> Response:
    return page(
        context.request,
        "add.html",
        empty=not aggregates.totals(context, {})["articles"],
        limit=UPLOAD_BYTES,
        feeds=context.archive.feeds(),
        running=context.site.jobs.running,
    )


@router.post("/uploads")
def receive_file(context: Context, file: UploadFile) -> Response:
    return see_other(f"/uploads/{context.site.uploads.save(file.filename, file.file).id}")


@router.get("/uploads/{key}")
def mapping_page(context: Context, key: str) -> Response:
    return _preview(context, context.site.uploads.get(key), Mapping())


@router.post("/uploads/{key}")
def map_or_add(context: Context, key: str, mapping: Annotated[Mapping, Form()]) -> Response:
    upload = context.site.uploads.get(key)
    if mapping.step == "preview":
        return _preview(context, upload, mapping)
    job = context.site.jobs.start(upload, mapping.options())
    context.site.uploads.release(upload)
    return see_other(f"/imports/{job.id}")


@router.get("/imports/{key}")
def import_page(context: Context, key: str) -> Response:
    job = context.site.jobs.get(key)
    failing = [] if job.file else [feed for feed in context.archive.feeds() if feed.error]
    return page(context.request, "import.html", job=job, failing=failing)


@router.post("/feeds")
def follow(context: Context, url: Text = "", timezone: Text = "") -> Response:
    changes.follow(context, url, timezone)
    return see_other("/add#feeds") if context.site.jobs.running else refresh(context)


@router.post("/feeds/refresh")
def refresh(context: Context) -> Response:
    return see_other(f"/imports/{context.site.jobs.start().id}")


@router.post("/feeds/unfollow")
def unfollow(context: Context, feed: Text) -> Response:
    context.archive.unfollow(feed)
    return see_other("/add#feeds")


def _preview(context: Context, upload: Upload, mapping: Mapping) -> Response:
    preview, problem = None, None
    try:
        preview = upload.preview(mapping.options())
    except InputError as error:
        problem = str(error)
    return page(
        context.request,
        "mapping.html",
        status=400 if problem else 200,
        upload=upload,
        mapping=mapping,
        no_column=_NO_COLUMN,
        preview=preview,
        problem=problem,
    )
