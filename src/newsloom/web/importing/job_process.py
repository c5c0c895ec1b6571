"""The process of one import. It takes its order as JSON and reports in JSON Lines."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import orjson

from newsloom.archive import Archive
from newsloom.errors import NewsloomError
from newsloom.models import Receipt, Skip
from newsloom.readers import ReadOptions
from newsloom.web.importing.uploads import Upload
from newsloom.web.subprocesses import pipe_to_server


def main(order: dict[str, Any]) -> None:
    reports = pipe_to_server()

    def report(**news: object) -> None:
        reports.write(orjson.dumps(news) + b"\n")
        reports.flush()

    def progress(step: str, done: int, total: int | None) -> None:
        report(step=step, done=done, total=total)

    upload = Upload("", Path(order["file"])) if order["file"] else None
    worded = upload.unplaced if upload else str
    receipt: Receipt
    try:
        with Archive(order["archive"], create=False) as archive:
            if upload:
                options = ReadOptions(**order["options"])
                receipt = archive.add(upload.path, options=options, progress=progress)
            else:
                receipt = archive.refresh(progress=progress)
    except (NewsloomError, OSError) as error:
        report(error=worded(str(error)))
    else:
        skipped = tuple(Skip(worded(skip.where), skip.reason) for skip in receipt.skipped)
        report(receipt=replace(receipt, skipped=skipped))


if __name__ == "__main__":
    main(orjson.loads(sys.argv[1]))
