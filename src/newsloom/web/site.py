"""What lasts from one request to the next."""

import threading
from pathlib import Path
from typing import Any

from newsloom.archive import Archive
from newsloom.web.caching.lru import Cache
from newsloom.web.caching.prefetch import Prefetcher
from newsloom.web.caching.tasks import Task, worth_prefetching
from newsloom.web.importing.jobs import Jobs
from newsloom.web.importing.uploads import Uploads
from newsloom.web.resubmission import LastForm
from newsloom.web.writing import Writing

_MOST_RESULTS = 400
_MOST_ANSWERS = 16


class Site:
    def __init__(
        self, path: Path, *, nli: str | None = None, writing: Writing | None = None
    ) -> None:
        self.path = path
        self.nli = nli
        self.writing = writing
        self._watcher = Archive(path)
        self._lock = threading.Lock()
        self._planned_version: int | None = None
        self.cache = Cache(_MOST_RESULTS)
        self.answers = Cache(_MOST_ANSWERS)
        self.last_form = LastForm()
        self.uploads = Uploads()
        self.jobs = Jobs(path)
        self.prefetcher = Prefetcher(path, self._plan_after_change)

    def version(self) -> int:
        """Changes whenever any other connection, of any process, has written to the archive."""
        with self._lock:
            return self._watcher.version

    def plan(self) -> list[Task[Any]]:
        version = self.version()
        with Archive(self.path, create=False) as archive, archive.snapshot():
            return worth_prefetching(archive, version)

    def close(self) -> None:
        self.prefetcher.close()
        self.jobs.close()
        self.uploads.close()
        self._watcher.close()

    def _plan_after_change(self) -> list[Task[Any]]:
        planned, self._planned_version = self._planned_version, self.version()
        return self.plan() if planned != self._planned_version else []
