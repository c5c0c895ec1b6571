"""`eval checks`."""

from typing import Annotated

from typer import Argument, Option

from newsloom.cli import options as opt
from newsloom.cli.commands.check import Nli
from newsloom.cli.output import write_table


def eval_checks(
    files: Annotated[
        list[str],
        Argument(
            metavar="FILE...",
            help='Rows as for check --batch, with "verdict", "faithful", "keywords" or "adequacy".',
        ),
    ],
    nli: Nli = None,
    limit: Annotated[int | None, Option("--limit", "-n", min=1, help="Rows of each file.")] = None,
    workers: opt.Workers = None,
    cluster: opt.Cluster = None,
    form: opt.TableFormat = "text",
) -> None:
    """Score the checker against labelled summaries."""
    from newsloom.evaluation import checks

    rows = [
        row
        for file in files
        for row in checks.evaluate(file, nli=nli, limit=limit, workers=workers)
    ]
    write_table(checks.COLUMNS, rows, form)
