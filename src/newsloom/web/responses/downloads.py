"""Any view as a Markdown, CSV or JSON download."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from io import TextIOWrapper
from tempfile import TemporaryFile
from typing import IO, Annotated, Any, Literal

from fastapi import Query, Response
from fastapi.responses import StreamingResponse

from newsloom.render.data import to_json, write_csv
from newsloom.render.group_markdown import Item, bullet
from newsloom.render.interface import Interface
from newsloom.render.records import flat_columns, flat_row

Form = Literal["md", "csv", "json"]
AskedForm = Annotated[Form | None, Query(alias="format")]

_MEDIA = {
    "md": "text/markdown",
    "csv": "text/csv",
    "json": "application/json",
    "html": "text/html",
    "eml": "message/rfc822",
    "docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
}
_CHUNK_BYTES = 1 << 16


@dataclass(frozen=True, slots=True, kw_only=True)
class Export:
    """One view in its three forms. Only the form that is asked for is iterated."""

    name: str
    record: object
    """Written as a JSON array, an item at a time, if it is an iterator."""
    columns: Sequence[str]
    rows: Iterable[Mapping[str, Any]]
    markdown: Iterable[str]

    @classmethod
    def of_list(
        cls, name: str, kind: type, items: Iterable[Item], ui: Interface, extra: Sequence[str] = ()
    ) -> "Export":
        stream = iter(items)
        return cls(
            name=name,
            record=stream,
            columns=flat_columns(kind, extra),
            rows=map(flat_row, stream),
            markdown=(bullet(item, ui) for item in stream),
        )

    def download(self, form: Form) -> Response:
        """Written to a temporary file first: any size fits, and no snapshot waits on a client."""
        out = TextIOWrapper(TemporaryFile(), "utf-8", "replace", newline="")  # noqa: SIM115
        if form == "csv":
            write_csv(out, self.columns, self.rows)
        else:
            out.writelines(self.markdown if form == "md" else _json(self.record))
        return attachment(self.name, form, _drain(out.detach()))


def attachment(name: str, form: str, chunks: Iterable[bytes]) -> Response:
    disposition = f'attachment; filename="newsloom-{name}.{form}"'
    return StreamingResponse(
        chunks, media_type=_MEDIA[form], headers={"Content-Disposition": disposition}
    )


def _json(record: object) -> Iterator[str]:
    if not isinstance(record, Iterator):
        yield to_json(record, indent=True) + "\n"
        return
    yield "["
    yield from (f"{',' if at else ''}\n{to_json(item)}" for at, item in enumerate(record))
    yield "\n]\n"


def _drain(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(partial(file.read, _CHUNK_BYTES), b"")
