"""Files that visitors send, each kept in a temporary folder until it has been imported."""

import os
import re
import secrets
import shutil
import threading
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from newsloom.errors import InputError, NotFoundError
from newsloom.models import Skip
from newsloom.readers import Preview, ReadOptions, preview

_MOST_WAITING = 8
_NAME_CHARS = 60
_UNSAFE = re.compile(r"[^\w.()+ -]")


@dataclass(slots=True)
class Upload:
    id: str
    path: Path
    columns: tuple[str, ...] = ()
    """All that any preview has found."""

    def preview(self, options: ReadOptions) -> Preview:
        try:
            found = preview(self.path, options)
        except InputError as error:
            raise InputError(self.unplaced(str(error))) from error
        seen = (name for file in found.files for name in (*file.columns.values(), *file.unmapped))
        self.columns = tuple(dict.fromkeys((*self.columns, *seen)))
        return replace(
            found,
            files=tuple(replace(file, name=self.unplaced(file.name)) for file in found.files),
            skipped=tuple(Skip(self.unplaced(skip.where), skip.reason) for skip in found.skipped),
        )

    def unplaced(self, text: str) -> str:
        """Without the temporary folder, which means nothing to the visitor."""
        return text.replace(f"{self.path.parent}{os.sep}", "")

    def delete(self) -> None:
        shutil.rmtree(self.path.parent, ignore_errors=True)


class Uploads:
    def __init__(self) -> None:
        self._folder = TemporaryDirectory(prefix="newsloom-")
        self._waiting: dict[str, Upload] = {}
        self.lock = threading.Lock()
        """Held while an upload is handed to an import, so that it is handed over once."""

    def save(self, name: str | None, content: BinaryIO) -> Upload:
        """Only the end of the name is kept, and only because it helps to tell the format."""
        if not name:
            raise InputError("Choose a file to add.")
        plain = _UNSAFE.sub("_", re.split(r"[/\\]", name)[-1])[-_NAME_CHARS:].strip(". ")
        key = secrets.token_hex(8)
        upload = Upload(key, Path(self._folder.name, key, plain or "upload"))
        upload.path.parent.mkdir()
        with upload.path.open("wb") as file:
            shutil.copyfileobj(content, file)
        self._waiting[key] = upload
        for forgotten in list(self._waiting.values())[:-_MOST_WAITING]:
            self.release(forgotten)
            forgotten.delete()
        return upload

    def get(self, key: str) -> Upload:
        if upload := self._waiting.get(key):
            return upload
        raise NotFoundError("That upload is gone. Choose the file again.")

    def release(self, upload: Upload) -> None:
        """From here on, deleting it is the caller's job."""
        self._waiting.pop(upload.id, None)

    def close(self) -> None:
        self._folder.cleanup()
