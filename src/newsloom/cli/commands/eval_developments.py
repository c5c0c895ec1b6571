"""`eval affairs` and `eval digests`."""

from typing import Annotated

from typer import Argument

from newsloom.archive import Archive
from newsloom.cli import options as opt
from newsloom.cli.output import write_table


def eval_affairs(
    affairs: Annotated[
        str, Argument(help='JSON Lines of affairs, each with "articles" and "developments".')
    ],
    form: opt.TableFormat = "text",
) -> None:
    """Score briefs and timelines by the share of key developments that they tell."""
    from newsloom.evaluation.affairs import COLUMNS, read_affairs, score_affairs

    write_table(COLUMNS, score_affairs(read_affairs(affairs)), form)


def eval_digests(
    record: Annotated[
        str, Argument(help='JSON Lines of what mattered: an ISO "date" and a "text" each.')
    ],
    since: opt.Since = None,
    until: opt.Until = None,
    form: opt.TableFormat = "text",
    db: opt.Db = opt.DEFAULT_DB,
) -> None:
    """Score the archive's weekly digests by the share of a record of events that they tell."""
    from newsloom.evaluation.digests import COLUMNS, read_record, score_digests

    entries = read_record(record)
    with Archive(db, create=False) as archive:
        write_table(COLUMNS, [score_digests(archive, entries, since=since, until=until)], form)
