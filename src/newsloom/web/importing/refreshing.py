"""Keep the feeds fresh while the server runs."""

import logging
import threading
from pathlib import Path

from newsloom.archive import Archive
from newsloom.errors import NewsloomError
from newsloom.web.importing.jobs import Jobs

_log = logging.getLogger("newsloom")
_SECONDS_BETWEEN_LOOKS = 0.5


class Refresher:
    """Refreshes at once, and again `seconds` after each round. A user's own import goes first."""

    def __init__(self, path: Path, jobs: Jobs, seconds: float) -> None:
        self._path, self._jobs, self._seconds = path, jobs, seconds
        self._stopped = threading.Event()
        self._starting = threading.Lock()
        threading.Thread(target=self._run, daemon=True).start()

    def close(self) -> None:
        """No refresh starts after this."""
        with self._starting:
            self._stopped.set()

    def _run(self) -> None:
        while self._wait_for_jobs():
            try:
                self._refresh()
            except (NewsloomError, OSError) as error:  # It may be well by the next round.
                _log.warning("Refreshing the feeds failed: %s", error)
            self._stopped.wait(self._seconds)

    def _refresh(self) -> None:
        with Archive(self._path, create=False) as archive:
            with self._starting:
                if self._stopped.is_set() or not archive.feeds():
                    return
                job = self._jobs.start()
            if self._wait_for_jobs() and (error := self._jobs.get(job.id, archive).error):
                raise NewsloomError(error)

    def _wait_for_jobs(self) -> bool:
        """False if the server stops first."""
        while self._jobs.running and not self._stopped.wait(_SECONDS_BETWEEN_LOOKS):
            pass
        return not self._stopped.is_set()
