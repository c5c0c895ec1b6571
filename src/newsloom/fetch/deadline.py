"""A time limit on a whole reply. httpx limits only the silence between two bytes."""

import threading
import time
from typing import Any


class OverdueError(Exception):
    """The reply was still arriving when its time ran out."""


class Deadline(threading.local):
    """One for each thread, because an open connection goes on to serve other threads' requests."""

    def start(self, seconds: float) -> None:
        self._end = time.monotonic() + seconds

    def guard(self, connection: Any) -> None:
        """Check the time at every read: httpx hands nothing over until the headers have ended."""
        read = connection.read

        def read_in_time(max_bytes: int, timeout: float | None = None) -> Any:
            if time.monotonic() >= self._end:
                raise OverdueError
            return read(max_bytes, timeout)

        connection.read = read_in_time
