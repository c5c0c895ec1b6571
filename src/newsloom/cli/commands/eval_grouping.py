"""`eval grouping`."""

from typing import Annotated

from typer import Argument, Option

from newsloom.cli import options as opt
from newsloom.cli.output import write_table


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
    headlines: Annotated[bool, Option("--headlines", help="Group by titles alone.")] = False,
    parts: Annotated[int, Option(min=1, help="Add each file in this many imports.")] = 1,
    form: opt.TableFormat = "text",
) -> None:
    """Score events and storylines against labels, beside two baselines."""
    from newsloom.evaluation.grouping import COLUMNS, score_stream

    labels = {"event": event_column, "storyline": storyline_column}
    rows = [
        row
        for file in files
        for row in score_stream(
            file, labels=labels, linkers=linker or ["learned"], headlines=headlines, parts=parts
        )
    ]
    write_table(COLUMNS, rows, form)
