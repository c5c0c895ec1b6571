import sys
import time
from dataclasses import asdict, fields
from typing import Annotated

from typer import Argument, Option

from newsloom.archive import Archive
from newsloom.archive.importing.feeds import NO_FEEDS, Feed
from newsloom.cli import options as opt
from newsloom.cli.creating import creating
from newsloom.cli.intervals import interval_seconds
from newsloom.cli.output import note, progress_bars, show, write_json, write_records, write_table
from newsloom.errors import InputError, NewsloomError, log_fault
from newsloom.render.imports import feeds_view
from newsloom.render.receipts import receipt_line, receipt_notes, refresh_problems


def follow(
    sources: Annotated[
        list[str], Argument(metavar="URL|OPML", help="Feeds, or files that list feeds.")
    ],
    timezone: Annotated[
        str | None, Option(help="The zone of times that name none, such as Asia/Shanghai.")
    ] = None,
    form: opt.DataFormat = "text",
    db: opt.Db = opt.DEFAULT_DB,
) -> None:
    """Follow RSS, Atom and JSON feeds. Nothing is fetched until `refresh`."""
    followed: list[Feed] = []
    with creating(db) as archive:
        for source in sources:
            added = archive.follow(source, timezone=timezone)
            followed += added
            if form == "text":
                show(*(f"Following {feed.id} {feed.url}" for feed in added))
    if form != "text":
        write_records(followed, form)


def unfollow(
    feed: Annotated[str, Argument(help="Its id, such as f2, its address or its title.")],
    db: opt.Db = opt.DEFAULT_DB,
) -> None:
    """Stop following a feed. Its articles stay."""
    with Archive(db, create=False) as archive:
        left = archive.unfollow(feed)
    show(f"No longer following {left.id} {left.url}")


def feeds(form: opt.TableFormat = "text", db: opt.Db = opt.DEFAULT_DB) -> None:
    """List the followed feeds, each with its last check and any error."""
    with Archive(db, create=False) as archive:
        followed = archive.feeds()
    if form != "text":
        write_table([field.name for field in fields(Feed)], map(asdict, followed), form)
    elif followed:
        show(*feeds_view(followed))
    else:
        note("No feeds are followed.")


def refresh(
    every: Annotated[
        str | None, Option(help="Go on until stopped, at an interval such as 15m or 2h.")
    ] = None,
    form: opt.DataFormat = "text",
    db: opt.Db = opt.DEFAULT_DB,
) -> None:
    """Fetch the followed feeds and add what is new."""
    interval = interval_seconds(every, "--every") if every is not None else None
    if interval is None:
        _refresh_once(db, form, stamp="")
        return
    with Archive(db, create=False) as archive:
        if not archive.feeds():
            raise InputError(NO_FEEDS)
    while True:
        started = time.monotonic()
        try:
            _refresh_once(db, form, stamp=time.strftime("%F %R  "))
        except BrokenPipeError:
            raise
        except Exception as error:  # A locked archive or a full disk may be well by the next round.
            cause = str(error) if isinstance(error, NewsloomError) else log_fault(error)
            note(f"{time.strftime('%F %R')}  Failed: {cause}")
        sys.stdout.flush()
        time.sleep(max(interval - (time.monotonic() - started), 0))


def _refresh_once(db: opt.Db, form: opt.DataFormat, *, stamp: str) -> None:
    with Archive(db, create=False) as archive, progress_bars() as progress:
        report = archive.refresh(progress=progress)
    if form != "text":
        write_json(report, form)
        return
    for line in (*refresh_problems(report), *receipt_notes(report)):
        note(line)
    show(stamp + receipt_line(report))
