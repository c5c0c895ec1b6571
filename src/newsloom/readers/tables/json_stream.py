"""The values of a JSON document of any size, one at a time."""

from collections.abc import Collection, Iterator
from typing import Any, TextIO

import ijson

from newsloom.readers import limits
from newsloom.readers.files import UNDECODED, DamagedError, File

_Event = tuple[str, Any]
_CHUNK_CHARS = 1 << 16


def stream_values(file: File, start: str, rest: TextIO, lists: Collection[str]) -> Iterator[Any]:
    """The items of the outermost lists and of lists with these names; otherwise whole values."""
    walker = _Walker(file, start, rest, lists)
    try:
        for event in walker.events:
            yield from walker.values(event, 0)
    except (ijson.JSONError, UnicodeDecodeError) as error:
        detail = str(error).splitlines()[0].strip(" .")
        raise DamagedError(f"{file.name}: not valid JSON from some point on ({detail})") from error


class _Walker:
    def __init__(self, file: File, start: str, rest: TextIO, lists: Collection[str]) -> None:
        self._file, self._start, self._rest, self._lists = file, start, rest, lists
        self._chars_in_value = 0
        self.events: Iterator[_Event] = ijson.basic_parse(
            self, multiple_values=True, use_float=True
        )

    def read(self, size: int) -> bytes:
        """What ijson calls for more bytes."""
        size = min(size, _CHUNK_CHARS)
        chunk, self._start = self._start[:size], self._start[size:]
        chunk = chunk or self._rest.read(size)
        self._chars_in_value += len(chunk)
        if self._chars_in_value > limits.RECORD_CHARS:
            raise DamagedError(f"{self._file.name}: a value is {limits.TOO_LONG}")
        if UNDECODED in chunk:
            raise self._file.error(self._file.undecodable)
        return chunk.encode()

    def values(self, event: _Event, depth: int) -> Iterator[Any]:
        if event[0] == "start_array":
            while (item := next(self.events))[0] != "end_array":
                yield self._build(item, depth + 1)
                self._chars_in_value = 0
        elif event[0] == "start_map" and depth < 4:
            fields, streamed = {}, False
            while (key := next(self.events))[0] != "end_map":
                inner = next(self.events)
                if key[1] in self._lists and inner[0] in ("start_array", "start_map"):
                    yield from self.values(inner, depth + 1)
                    streamed = True
                else:
                    fields[key[1]] = self._build(inner, depth + 1)
            if not streamed:
                yield fields
            self._chars_in_value = 0
        else:
            yield self._build(event, depth)

    def _build(self, event: _Event, depth: int) -> Any:
        if depth > limits.VALUE_DEPTH:
            raise DamagedError(f"{self._file.name}: {limits.TOO_DEEP}")
        if event[0] == "start_array":
            items = []
            while (item := next(self.events))[0] != "end_array":
                items.append(self._build(item, depth + 1))
            return items
        if event[0] == "start_map":
            fields = {}
            while (key := next(self.events))[0] != "end_map":
                fields[key[1]] = self._build(next(self.events), depth + 1)
            return fields
        return event[1]
