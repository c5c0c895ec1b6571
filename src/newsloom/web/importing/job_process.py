"""The process of one import. It takes its order as JSON and reports in JSON Lines."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import orjson

from newsloom.archive import Archive
from newsloom.collector import collect_seldom
from newsloom.errors import NewsloomError, log_fault
from newsloom.models import Receipt
from newsloom.readers import ReadOptions
from newsloom.web.importing.uploads import reworded, reworded_skips
from newsloom.web.subprocesses import pipe_to_server


def main(order: dict[str, Any]) -> None:
    reports = pipe_to_server()

    def report(**news: object) -> None:
        reports.write(orjson.dumps(news) + b"\n")
        reports.flush()

    def progress(step: str, done: int, total: int | None) -> None:
        report(step=step, done=done, total=total)

    job = order["job"]
    receipt: Receipt
    try:
        with Archive(order["archive"], create=False) as archive:
            if order["file"]:
                options = ReadOptions(**order["options"])
                receipt = archive.add(
                    Path(order["file"]), options=options, tag=job, progress=progress
                )
            else:
                receipt = archive.refresh(tag=job, progress=progress)
    except (NewsloomError, OSError) as error:
        report(error=reworded(str(error), job))
    except Exception as error:
        report(error=f"This failed because of {log_fault(error)}")
    else:
        report(receipt=replace(receipt, skipped=reworded_skips(receipt.skipped, job)))


if __name__ == "__main__":
    collect_seldom()
    main(orjson.loads(sys.argv[1]))
