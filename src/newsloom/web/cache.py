"""Keep costly results for as long as the archive stays as it is."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any, TypeVar

from newsloom.archive import Archive

Result = TypeVar("Result")

_MOST_RESULTS = 512


class Cache:
    def __init__(self, path: Path) -> None:
        self._watcher = Archive(path)
        self._results: OrderedDict[Hashable, Any] = OrderedDict()
        self._lock = threading.Lock()

    def version(self) -> int:
        """Changes whenever any other connection, of any process, has written to the archive."""
        with self._lock, self._watcher.snapshot() as db:
            return int(db.execute("PRAGMA data_version").fetchone()[0])

    def get(self, key: Hashable, compute: Callable[[], Result]) -> Result:
        """`key` must hold the version that was read before the archive was."""
        with self._lock:
            if key in self._results:
                self._results.move_to_end(key)
                known: Result = self._results[key]
                return known
        result = compute()
        with self._lock:
            self._results[key] = result
            if len(self._results) > _MOST_RESULTS:
                self._results.popitem(last=False)
        return result

    def close(self) -> None:
        with self._lock:
            self._watcher.close()
