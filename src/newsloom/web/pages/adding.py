"""Bring news in: upload a file, map its columns, follow the import; follow feeds."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response, UploadFile
from pydantic import BaseModel

from newsloom.errors import InputError
from newsloom.readers import ReadOptions
from newsloom.readers.options import DateOrder
from newsloom.web import briefs, changes
from newsloom.web.guard import UPLOAD_BYTES
from newsloom.web.rendering import page, see_other
from newsloom.web.uploads import Upload
from newsloom.web.visits import Visit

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
def add_page(visit: Visit) -> Response:
    return page(
        visit.request,
        "add.html",
        empty=not briefs.totals(visit, {})["articles"],
        limit=UPLOAD_BYTES,
        feeds=visit.archive.feeds(),
        running=visit.site.jobs.running,
    )


@router.post("/uploads")
def receive_file(visit: Visit, file: UploadFile) -> Response:
    return see_other(f"/uploads/{visit.site.uploads.save(file.filename, file.file).id}")


@router.get("/uploads/{key}")
def mapping_page(visit: Visit, key: str) -> Response:
    return _preview(visit, visit.site.uploads.get(key), Mapping())


@router.post("/uploads/{key}")
def map_or_add(visit: Visit, key: str, mapping: Annotated[Mapping, Form()]) -> Response:
    upload = visit.site.uploads.get(key)
    if mapping.step == "preview":
        return _preview(visit, upload, mapping)
    job = visit.site.jobs.start(upload, mapping.options())
    visit.site.uploads.release(upload)
    return see_other(f"/imports/{job.id}")


@router.get("/imports/{key}")
def import_page(visit: Visit, key: str) -> Response:
    job = visit.site.jobs.get(key)
    failing = [] if job.file else [feed for feed in visit.archive.feeds() if feed.error]
    return page(visit.request, "import.html", job=job, failing=failing)


@router.post("/feeds")
def follow(visit: Visit, url: Text = "", timezone: Text = "") -> Response:
    changes.follow(visit, url, timezone)
    return see_other("/add#feeds") if visit.site.jobs.running else refresh(visit)


@router.post("/feeds/refresh")
def refresh(visit: Visit) -> Response:
    return see_other(f"/imports/{visit.site.jobs.start().id}")


@router.post("/feeds/unfollow")
def unfollow(visit: Visit, feed: Text) -> Response:
    visit.archive.unfollow(feed)
    return see_other("/add#feeds")


def _preview(visit: Visit, upload: Upload, mapping: Mapping) -> Response:
    preview, problem = None, None
    try:
        preview = upload.preview(mapping.options())
    except InputError as error:
        problem = str(error)
    return page(
        visit.request,
        "mapping.html",
        status=400 if problem else 200,
        upload=upload,
        mapping=mapping,
        no_column=_NO_COLUMN,
        preview=preview,
        problem=problem,
    )
