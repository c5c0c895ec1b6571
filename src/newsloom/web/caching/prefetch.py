"""Long tasks, done in a second process: ahead of their readers, or while a page says "soon".

In a thread they would hold Python's lock, and every other page would crawl meanwhile.
"""

import pickle
import subprocess
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from newsloom.errors import NewsloomError
from newsloom.web.caching.lru import Cache
from newsloom.web.caching.tasks import Task
from newsloom.web.subprocesses import start_subprocess

_LOOK_FOR_CHANGES_SECONDS = 2
_LONGEST_JOIN_SECONDS = 10
_MOST_RESULTS = 2000


class Prefetcher:
    def __init__(self, archive: Path, plan: Callable[[], Sequence[Task[Any]]]) -> None:
        """`plan` is asked, whenever there is nothing to do, for tasks to do ahead."""
        self.results = Cache(_MOST_RESULTS)
        self._archive = str(archive)
        self._plan = plan
        self._queue: list[Task[Any]] = []
        self._current: Task[Any] | None = None
        self._failed: set[str] = set()
        self._changed = threading.Condition()
        self._closed = False
        self._process: subprocess.Popen[bytes] | None = None
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def prioritize(self, tasks: Sequence[Task[Any]], *, seconds: float | None) -> list[Task[Any]]:
        """Put these first, and wait at most so long. Returns those that are still to be done.

        One that failed counts as done: the caller then meets its error by computing it.
        """
        with self._changed:
            self._queue[:0] = self._pending(tasks)
            self._changed.notify_all()
            self._changed.wait_for(lambda: not self._pending(tasks), seconds)
            return self._pending(tasks)

    @property
    def is_running(self) -> bool:
        return self._process is not None

    def offer(self, task: Task[Any]) -> None:
        """Begin it if the process is running and idle. The caller goes on with other work."""
        with self._changed:
            if self._process and not self._current and not self._queue and self._pending([task]):
                self._current = task
                self._changed.notify_all()

    def join(self, task: Task[Any]) -> None:
        """Wait for it, if it has begun. A process that is stuck must not hold a page for ever."""
        with self._changed:
            self._changed.wait_for(
                lambda: self._closed or not self._current or self._current.key != task.key,
                _LONGEST_JOIN_SECONDS,
            )

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
            if self._process:
                self._process.kill()
        self._thread.join()

    def _pending(self, tasks: Sequence[Task[Any]]) -> list[Task[Any]]:
        return [w for w in tasks if w.key not in self._failed and self.results.find(w.key) is None]

    def _run(self) -> None:
        while task := self._next():
            result = self._compute(task)
            with self._changed:
                if result is None:
                    self._failed.add(task.key)
                else:
                    self.results.put(task.key, result)
                self._current = None
                self._changed.notify_all()
        self._end_process()

    def _next(self) -> Task[Any] | None:
        while True:
            with self._changed:
                self._queue = self._pending(self._queue)
                self._changed.wait_for(
                    lambda: self._current or self._queue or self._closed, _LOOK_FOR_CHANGES_SECONDS
                )
                if self._closed:
                    return None
                if self._current or self._queue:
                    self._current = self._current or self._queue.pop(0)
                    self._process = self._process or start_subprocess(
                        "caching.prefetch_process", self._archive
                    )
                    return self._current
            with suppress(NewsloomError):  # The next page will report an unreadable archive.
                ahead = self._plan()
                with self._changed:
                    self._queue += ahead

    def _compute(self, task: Task[Any]) -> object:
        assert self._process and self._process.stdin and self._process.stdout
        try:
            pickle.dump(task.compute, self._process.stdin)
            self._process.stdin.flush()
            return pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._end_process()
            return None

    def _end_process(self) -> None:
        if process := self._process:
            process.kill()
            with suppress(OSError):
                process.communicate()
        self._process = None
