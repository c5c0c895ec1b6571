"""Data goes to standard output; progress and notes go to standard error."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from newsloom.models import Progress
from newsloom.render.data import to_json, write_csv
from newsloom.render.escaping import markdown_text, printable

if TYPE_CHECKING:
    from rich.console import RenderableType

_WIDEST_LINE = 110


def show(*parts: "RenderableType") -> None:
    """Print for a person. Strings are never read as markup."""
    from rich.console import Console

    console = Console(markup=False, emoji=False, highlight=False)
    console.width = min(console.width, _WIDEST_LINE) if console.is_terminal else _WIDEST_LINE
    for part in parts:
        with console.capture() as captured:
            console.print(printable(part) if isinstance(part, str) else part)
        sys.stdout.writelines(line.rstrip() + "\n" for line in captured.get().splitlines())


def note(message: str) -> None:
    sys.stderr.write(printable(message) + "\n")


def write_json(value: object, form: str) -> None:
    """One result as `json` or `jsonl`."""
    sys.stdout.write(to_json(value, indent=form == "json") + "\n")


def write_records(records: Iterable[object], form: str) -> None:
    """Many results as a `json` array or as `jsonl`, without holding them all."""
    if form == "jsonl":
        sys.stdout.writelines(to_json(record) + "\n" for record in records)
        return
    sys.stdout.write("[")
    for position, record in enumerate(records):
        sys.stdout.write(("," if position else "") + "\n" + to_json(record))
    sys.stdout.write("\n]\n")


def write_table(columns: Sequence[str], rows: Iterable[Mapping[str, Any]], form: str) -> None:
    """Flat rows in any table format. For a person, floats get four decimals."""
    if form == "csv":
        write_csv(sys.stdout, columns, rows)
    elif form in ("json", "jsonl"):
        write_records(rows, form)
    else:
        cells = [[_cell(row.get(column)) for column in columns] for row in rows]
        if form == "md":
            sys.stdout.write(_markdown_table(columns, cells))
        else:
            show(_terminal_table(columns, cells))


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """A callback that draws one bar for each step, on a terminal only."""
    if not sys.stderr.isatty():
        yield lambda step, done, total: None
        return
    from rich import progress
    from rich.console import Console

    bars = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    tasks: dict[str, progress.TaskID] = {}

    def report(step: str, done: int, total: int | None) -> None:
        if step not in tasks:
            tasks[step] = bars.add_task(printable(step), total=total)
        bars.update(tasks[step], completed=done, total=total)

    with bars:
        yield report


def _cell(value: object) -> str:
    return f"{value:.4f}" if isinstance(value, float) else "" if value is None else str(value)


def _markdown_table(columns: Sequence[str], cells: list[list[str]]) -> str:
    lines = ["| " + " | ".join(map(markdown_text, row)) + " |\n" for row in (columns, *cells)]
    return "".join([lines[0], "|" + "---|" * len(columns) + "\n", *lines[1:]])


def _terminal_table(columns: Sequence[str], cells: list[list[str]]) -> "RenderableType":
    from rich.table import Table

    table = Table(box=None, pad_edge=False)
    for index, column in enumerate(columns):
        numeric = all(row[index].replace(".", "", 1).isdigit() for row in cells if row[index])
        table.add_column(printable(column), justify="right" if numeric else "left", overflow="fold")
    for row in cells:
        table.add_row(*map(printable, row))
    return table
