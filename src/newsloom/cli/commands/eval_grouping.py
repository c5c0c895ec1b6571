"""`eval grouping`."""

from typing import Annotated

from typer import Argument, Option

from newsloom.cli import options as opt
from newsloom.cli.output import write_table
from newsloom.days import day_range


def eval_grouping(
    files: Annotated[
        list[str], Argument(metavar="FILE...", help="Articles with a column of labels.")
    ],
    event_column: Annotated[str, Option(help="The column of event labels.")] = "gold_event",
    storyline_column: Annotated[
        str, Option(help="The column of storyline labels.")
    ] = "gold_storyline",
    linker: Annotated[
        list[str] | None, Option(help="A linker to score. May be repeated.", show_default="learned")
    ] = None,
    changes: Annotated[
        list[str] | None,
        Option(
            "--set",
            metavar="NAME=VALUE",
            help="Change a setting of nsem. Repeatable; several values, as in steps=0,30, give a"
            " row each.",
        ),
    ] = None,
    since: Annotated[str | None, Option(help="Leave out the articles before this day.")] = None,
    until: Annotated[str | None, Option(help="Leave out the articles after this day.")] = None,
    headlines: Annotated[bool, Option("--headlines", help="Group by titles alone.")] = False,
    parts: Annotated[int, Option(min=1, help="Add each file in this many imports.")] = 1,
    form: opt.TableFormat = "text",
) -> None:
    """Score events and storylines against labels, beside two baselines."""
    from newsloom.evaluation.grouping import COLUMNS, linker_variants, score_stream

    labels = {"event": event_column, "storyline": storyline_column}
    linkers = linker_variants(linker or ["learned"], changes or [])
    rows = [
        row
        for file in files
        for row in score_stream(
            file,
            labels=labels,
            linkers=linkers,
            days=day_range(since, until, now=None),
            headlines=headlines,
            parts=parts,
        )
    ]
    write_table(COLUMNS, rows, form)
