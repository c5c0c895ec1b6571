"""Open a file or standard input as a stream of bytes or text, whatever it is compressed with."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import shutil
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path, PurePath
from typing import IO, Any, TextIO
from zipfile import BadZipFile

import orjson

from newsloom.errors import InputError
from newsloom.readers import limits
from newsloom.readers.encodings import encoding_of

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_HEAD_BYTES = 1 << 20
_CHUNK_BYTES = 1 << 16
_STRAY_BYTES = 3
_PACKED_SUFFIX = re.compile(r"(\.(gz|bz2|xz|zst))+$", re.IGNORECASE)
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")

UNDECODED = "\udcff"
"""Stands in for bytes that are invalid in a file's encoding. No valid text contains it."""
_MARK_UNDECODED = "newsloom.mark"
codecs.register_error(_MARK_UNDECODED, lambda error: (UNDECODED, error.end))


class DamagedError(InputError):
    """A file cannot be read past some point. What came before it is good."""


_DECOMPRESSORS: dict[bytes, Callable[[Any], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh[1-9]1AY&SY": bz2.open,
    b"\xfd7zXZ\x00": lzma.open,
    b"\\(\xb5/\xfd": zstd.open,
}


class _Rewound(io.RawIOBase):
    """A stream whose head can be looked at before it is read, even if it is a pipe."""

    def __init__(self, name: str, stream: IO[bytes], count: Callable[[int], None]) -> None:
        self._name, self._count = name, count
        self._read = getattr(stream, "read1", stream.read)
        self._damage: DamagedError | None = None
        head = bytearray()
        with suppress(DamagedError):  # Raised again when reading gets that far.
            while len(head) < _HEAD_BYTES and (chunk := self._next(_CHUNK_BYTES)):
                head += chunk
        if self._damage and not head:
            raise self._damage
        self.head = bytes(head)
        self._unread = io.BytesIO(self.head)
        self._position = 0

    def readable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position

    def readinto(self, buffer: Any) -> int:
        chunk = self._unread.read(len(buffer)) or self._next(len(buffer))
        buffer[: len(chunk)] = chunk
        self._position += len(chunk)
        return len(chunk)

    def _next(self, size: int) -> bytes:
        if self._damage:
            raise self._damage
        try:
            chunk: bytes = self._read(size)
        except (OSError, EOFError, zlib.error, lzma.LZMAError, zstd.ZstdError, BadZipFile) as error:
            self._damage = DamagedError(f"{self._name}: damaged or cut short ({error})")
            raise self._damage from error
        self._count(len(chunk))
        return chunk


class File:
    """An open input, decompressed. Its head can be looked at freely; the rest is read once."""

    def __init__(
        self,
        name: str,
        stream: IO[bytes],
        *,
        encoding: str | None = None,
        inside: "File | None" = None,
        path: Path | None = None,
        url: str | None = None,
        label: str | None = None,
    ) -> None:
        """`encoding` is the user's word, and `label` a server's."""
        self._label = label
        self.url = url
        self.name = printable_name(name)
        self.suffix = PurePath(_PACKED_SUFFIX.sub("", name)).suffix.lower()
        self.depth: int = inside.depth + 1 if inside else 0
        self.expansion: limits.Expansion = inside.expansion if inside else limits.Expansion()
        self._named_encoding, self._path = encoding, path
        raw = _Rewound(self.name, stream, self._count_unpacked if inside else self._count_stored)
        while self.depth <= limits.PACKING_DEPTH and (decompress := _decompressor(raw.head)):
            self.depth, self._path = self.depth + 1, None
            raw = _Rewound(self.name, decompress(io.BufferedReader(raw)), self._count_unpacked)
        if self.depth > limits.PACKING_DEPTH:
            raise self.error(f"packed deeper than the limit of {limits.PACKING_DEPTH} levels")
        self.head = raw.head
        self.stream = io.BufferedReader(raw, _CHUNK_BYTES)

    def error(self, reason: str) -> InputError:
        return InputError(f"{self.name}: {reason}")

    @cached_property
    def encoding(self) -> str:
        found = self._named_encoding or encoding_of(self.head, self._label)
        if found is None:
            raise self.error("a binary file, not text or any format that Newsloom reads")
        return found

    @cached_property
    def opening(self) -> str:
        """The head as text, without a byte-order mark."""
        return self.head.decode(self.encoding, "replace").lstrip("\ufeff")

    @property
    def undecodable(self) -> str:
        return f"has bytes that are not {self.encoding}: name the right encoding with --encoding"

    def text(self, *, newline: str = "") -> TextIO:
        """The text, with line ends as they are and invalid bytes as `UNDECODED`."""
        utf8 = codecs.lookup(self.encoding).name == "utf-8"
        encoding = "utf-8-sig" if utf8 and self.head.startswith(codecs.BOM_UTF8) else self.encoding
        return io.TextIOWrapper(self.stream, encoding, _MARK_UNDECODED, newline)

    def whole_bytes(self, limit: int | None = None) -> bytes:
        limit = limit or limits.DOCUMENT_BYTES
        data = bytearray()
        while chunk := self.stream.read(_HEAD_BYTES):
            data += chunk
            if len(data) > limit:
                raise self.error(f"over the limit of {limit:,} bytes for a document")
        return bytes(data)

    def whole_text(self) -> str:
        text = self.whole_bytes().decode(self.encoding, _MARK_UNDECODED).lstrip("\ufeff")
        if text.count(UNDECODED) > _STRAY_BYTES + len(text) // 1000:
            raise self.error(self.undecodable)
        return text.replace(UNDECODED, "\ufffd")

    @contextmanager
    def seekable(self) -> Iterator[IO[bytes]]:
        """The bytes in a real file, for formats whose index is at the end."""
        with self._path.open("rb") if self._path else tempfile.TemporaryFile() as whole:
            if self._path:
                self.expansion.stored = self._path.stat().st_size
            else:
                shutil.copyfileobj(self.stream, whole)
                whole.seek(0)
            yield whole

    def _count_stored(self, size: int) -> None:
        self.expansion.stored += size

    def _count_unpacked(self, size: int) -> None:
        self.expansion.add(size, self.name)


def decoded(data: bytes, label: str | None) -> str:
    """A piece of a file that has a label of its own, such as one part of a mail."""
    return data.decode(encoding_of(data[:_HEAD_BYTES], label) or "utf-8", "replace")


def _decompressor(head: bytes) -> Callable[[Any], Any] | None:
    return next((opener for magic, opener in _DECOMPRESSORS.items() if re.match(magic, head)), None)


def printable_name(name: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", name)


@contextmanager
def open_file(source: str | Path, *, encoding: str | None = None) -> Iterator[File]:
    """Open a path, or standard input for "-"."""
    if source == "-":
        yield File("stdin", sys.stdin.buffer, encoding=encoding)
        return
    path = Path(source)
    try:
        stream = path.open("rb")
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise InputError(f"{printable_name(str(source))}: {reason.lower()}") from error
    with stream:
        yield File(str(source), stream, encoding=encoding, path=path if path.is_file() else None)


def bounded_lines(text: TextIO, limit: int = limits.RECORD_CHARS) -> Iterator[str | None]:
    """Lines with their ends. One longer than the limit is passed over and given as None."""
    while line := text.readline(limit):
        if len(line) < limit:
            yield line
            continue
        while line and not line.endswith(("\n", "\r")):
            line = text.readline(limit)
        yield None


def text_lines(source: str | Path) -> Iterator[str]:
    """A file's lines, decoded and without their ends. Only a line feed ends a line."""
    with open_file(source) as file:
        lines = bounded_lines(file.text(newline="\n"), limits.DOCUMENT_BYTES)
        for number, line in enumerate(lines, 1):
            if line is None:
                raise file.error(f"line {number} is over {limits.DOCUMENT_BYTES:,} characters long")
            if UNDECODED in line:
                raise file.error(f"line {number} has bytes that are not {file.encoding}")
            yield line.removesuffix("\n").removesuffix("\r")


def json_lines(source: str | Path) -> Iterator[dict[str, Any]]:
    """The objects of a JSON Lines file, all of which must be valid."""
    for number, line in enumerate(text_lines(source), 1):
        if not line or line.isspace():
            continue
        try:
            row = orjson.loads(line)
        except orjson.JSONDecodeError as error:
            raise InputError(f"{source}:{number}: not valid JSON ({error.msg})") from error
        if not isinstance(row, dict):
            raise InputError(f"{source}:{number}: each line must be a JSON object")
        yield row
