"""Upload a file, see how it is read, mend its mapping, and add it."""

from contextlib import suppress
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Query, Response, UploadFile
from pydantic import BaseModel

from newsloom.errors import InputError
from newsloom.readers import ReadOptions
from newsloom.readers.options import DateOrder
from newsloom.web.context import Context
from newsloom.web.responses.html import address, page, see_other

router = APIRouter()

_FIELDS = ("title", "text", "date", "source", "url", "id")
_NO_COLUMN = "-"


class Mapping(BaseModel):
    """The form beside a preview. Whatever is left empty is worked out from the file."""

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
        # Browsers send a line break in a column's name as CR LF.
        chosen = {field: getattr(self, field).replace("\r\n", "\n") for field in _FIELDS}
        return ReadOptions(
            columns={
                field: "" if name == _NO_COLUMN else name for field, name in chosen.items() if name
            },
            timezone=self.timezone.strip() or None,
            date_order=self.date_order or None,
            encoding=self.encoding.strip() or None,
        )


class SentMapping(Mapping):
    step: Literal["preview", "add"] = "preview"


@router.post("/uploads")
def receive_file(context: Context, file: UploadFile) -> Response:
    return see_other(f"/uploads/{context.site.uploads.save(file.filename, file.file).id}")


@router.get("/uploads/{key}")
def mapping_page(context: Context, key: str, mapping: Annotated[Mapping, Query()]) -> Response:
    """The mapping is in the address, so that it outlives Back and a change of language."""
    if key in context.site.jobs or context.archive.history(tag=key, limit=1):
        return see_other(f"/imports/{key}")
    upload = context.site.uploads.get(key)
    preview, problem, options = None, None, ReadOptions()
    try:
        options = mapping.options()
        preview = upload.preview(options)
    except InputError as error:
        problem = error
    tables = upload.tables(options)
    return page(
        context.request,
        "mapping.html",
        upload=upload,
        tables=tables,
        columns=list(dict.fromkeys(name for table in tables for name in table.columns)),
        mapping=mapping,
        no_column=_NO_COLUMN,
        preview=preview,
        problem=problem,
    )


@router.post("/uploads/{key}")
def preview_or_add(context: Context, key: str, mapping: Annotated[SentMapping, Form()]) -> Response:
    site = context.site
    if mapping.step == "add":
        with site.uploads.lock, suppress(InputError):  # The mapping's page says what is wrong.
            if key not in site.jobs:
                upload = site.uploads.get(key)
                site.jobs.start(upload, mapping.options())
                site.uploads.release(upload)
            return see_other(f"/imports/{key}")
    return see_other(address(f"/uploads/{key}", **mapping.model_dump(exclude={"step"})))
