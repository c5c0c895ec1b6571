"""Imports, one at a time. Each runs in a process of its own, so that pages never wait for it."""

import secrets
import subprocess
import threading
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import orjson
from pydantic import TypeAdapter

from newsloom.archive import Archive
from newsloom.errors import InputError, NewsloomError, NotFoundError
from newsloom.models import Receipt
from newsloom.readers import ReadOptions
from newsloom.render.data import to_json
from newsloom.web.importing.uploads import Upload, reworded_skips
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

    def get(self, key: str, archive: Archive) -> Job:
        """One from before a restart is found in the history, by the job's id or the change's."""
        if key in self._jobs:
            return self._jobs[key]
        tagged = archive.history(tag=key, limit=1)
        with suppress(InputError):
            change = tagged[0] if tagged else archive.change(key)
            if change.kind in ("import", "refresh"):
                file = (change.label or change.id) if change.kind == "import" else None
                receipt = archive.receipt(change.id)
                skipped = reworded_skips(receipt.skipped, change.tag or key)
                return Job(key, file, "done", "", receipt=replace(receipt, skipped=skipped))
        raise NotFoundError("There is no such import.")

    def start(self, upload: Upload | None = None, options: ReadOptions | None = None) -> Job:
        """Add the upload and then delete it or, without one, refresh the feeds."""
        job = Job(upload.id, upload.path.name) if upload else Job(secrets.token_hex(8), None)
        order = {
            "job": job.id,
            "archive": self._archive,
            "file": upload and upload.path,
            "options": options,
        }
        with self._lock:
            if self.running:
                raise BusyError
            self._process = start_subprocess("importing.job_process", to_json(order))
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
