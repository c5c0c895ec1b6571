"""Keep costly results. A key names the state of the archive that its result came from."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from cachetools import LRUCache

Result = TypeVar("Result")


class Cache:
    """An `LRUCache` that threads may share. None cannot be kept."""

    def __init__(self, size: int) -> None:
        self._results: LRUCache[Hashable, Any] = LRUCache(size)
        self._lock = threading.Lock()

    def find(self, key: Hashable) -> Any:
        with self._lock:
            return self._results.get(key)

    def put(self, key: Hashable, result: object) -> None:
        with self._lock:
            self._results[key] = result

    def get(self, key: Hashable, compute: Callable[[], Result]) -> Result:
        result: Result | None = self.find(key)
        if result is None:
            self.put(key, result := compute())
        return result
