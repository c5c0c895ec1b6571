"""Files that visitors send, each kept in a temporary folder until it has been imported."""

import os
import re
import secrets
import shutil
import threading
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from newsloom.errors import InputError, NotFoundError
from newsloom.models import Skip
from newsloom.readers import Preview, ReadOptions, TableSample, preview, sample_tables

_MOST_WAITING = 8
_NAME_CHARS = 60
_ADVICE = re.compile(r": [^:]* --([a-z-]+)[^:]*$")
_UNSAFE = re.compile(r"[^\w.()+ -]")


class UnreadableError(InputError):
    """An upload cannot be read as it is. `option` is the command's flag that would help."""

    def __init__(self, message: str, key: str) -> None:
        super().__init__(reworded(message, key))
        self.option = advice[1] if (advice := _ADVICE.search(message)) else None


def reworded(message: str, key: str) -> str:
    """Without the folder of the upload with this key, or advice on flags: visitors see neither."""
    before, folder, after = message.partition(f"{key}{os.sep}")
    return _ADVICE.sub("", after if folder else before)


def reworded_skips(skips: Iterable[Skip], key: str) -> tuple[Skip, ...]:
    return tuple(Skip(reworded(skip.where, key), reworded(skip.reason, key)) for skip in skips)


@dataclass(frozen=True, slots=True)
class Upload:
    id: str
    path: Path

    def preview(self, options: ReadOptions) -> Preview:
        try:
            found = preview(self.path, options)
        except InputError as error:
            raise UnreadableError(str(error), self.id) from error
        plain = partial(reworded, key=self.id)
        return replace(
            found,
            files=tuple(replace(file, name=plain(file.name)) for file in found.files),
            skipped=reworded_skips(found.skipped, self.id),
            warnings=tuple(map(plain, found.warnings)),
        )

    def tables(self, options: ReadOptions) -> list[TableSample]:
        """The columns and first rows of each table in it, whether or not it can be read."""
        samples = sample_tables(self.path, options)
        return [replace(each, name=reworded(each.name, self.id)) for each in samples]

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
