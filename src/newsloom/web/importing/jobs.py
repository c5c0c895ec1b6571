"""Imports, one at a time. Each runs in a process of its own, so that pages never wait for it."""

import secrets
import subprocess
import threading
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import orjson
from pydantic import TypeAdapter

from newsloom.errors import NewsloomError, NotFoundError
from newsloom.models import Receipt
from newsloom.readers import ReadOptions
from newsloom.render.data import to_json
from newsloom.web.importing.uploads import Upload
from newsloom.web.subprocesses import start_subprocess


class BusyError(NewsloomError):
    """The archive has another writer."""

    def __init__(self) -> None:
        super().__init__("An import is running. Try again when it has finished.")


@dataclass(frozen=True, slots=True)
class Job:
    id: str
    file: str | None
    """None for a refresh of the feeds."""
    state: Literal["running", "done", "failed"] = "running"
    step: str = "Starting"
    done: int = 0
    total: int | None = None
    receipt: Receipt | None = None
    error: str | None = None


_RECEIPT = TypeAdapter(Receipt)


class Jobs:
    def __init__(self, archive: Path) -> None:
        self._archive = archive
        self._jobs: dict[str, Job] = {}
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def running(self) -> Job | None:
        return next((job for job in list(self._jobs.values()) if job.state == "running"), None)

    def __contains__(self, key: str) -> bool:
        return key in self._jobs

    def get(self, key: str) -> Job:
        if key not in self._jobs:
            raise NotFoundError("There is no such import.")
        return self._jobs[key]

    def start(self, upload: Upload | None = None, options: ReadOptions | None = None) -> Job:
        """Add the upload and then delete it or, without one, refresh the feeds."""
        order = {"archive": self._archive, "file": upload and upload.path, "options": options}
        with self._lock:
            if self.running:
                raise BusyError
            self._process = start_subprocess("importing.job_process", to_json(order))
            job = Job(upload.id, upload.path.name) if upload else Job(secrets.token_hex(8), None)
            self._jobs[job.id] = job
            threading.Thread(
                target=self._follow, args=(job, self._process, upload), daemon=True
            ).start()
        return job

    def close(self) -> None:
        """An import that is cut short leaves the archive as it was."""
        if self._process:
            self._process.kill()
            self._process.wait()

    def _follow(self, job: Job, process: subprocess.Popen[bytes], upload: Upload | None) -> None:
        outcome = replace(job, state="failed", error="The import stopped unexpectedly.")
        try:
            with process:
                for line in process.stdout or ():
                    news = orjson.loads(line)
                    if "receipt" in news:
                        receipt = _RECEIPT.validate_python(news["receipt"])
                        outcome = replace(job, state="done", receipt=receipt)
                    elif "error" in news:
                        outcome = replace(job, state="failed", error=news["error"])
                    else:
                        job = self._jobs[job.id] = replace(job, **news)
        finally:
            if upload:
                upload.delete()
            self._jobs[job.id] = outcome
