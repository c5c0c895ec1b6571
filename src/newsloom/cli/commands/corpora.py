"""`newsloom stats` and `newsloom corpus`, and the options that name a summarization corpus."""

from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from newsloom.cli.options import DEFAULT_DB, Db, Limit, TableFormat, Workers
from newsloom.cli.output import note, write_table
from newsloom.errors import InputError
from newsloom.evaluation.corpora import read_examples, writing
from newsloom.evaluation.corpus_statistics import describe
from newsloom.render.corpus_plot import corpus_plot

DATA_HELP = "JSON Lines, a Multi-News .src file, a DUC folder or a folder of splits."

Split = Annotated[str, Option(help="Which file to read in a folder of splits.")]
MaxTokens = Annotated[
    int | None, Option(min=1, help="Cut each example's sources by Multi-News's rule (it uses 500).")
]


def stats(
    data: Annotated[list[str], Argument(help=DATA_HELP)],
    plot: Annotated[Path | None, Option(metavar="FILE.svg", help="Also draw them.")] = None,
    split: Split = "test",
    max_tokens: MaxTokens = None,
    limit: Limit = None,
    workers: Workers = None,
    form: TableFormat = "text",
) -> None:
    """Describe summarization corpora: lengths, novel n-grams, coverage, density, compression."""
    if plot and plot.suffix.lower() != ".svg":
        raise InputError(f"the plot is an SVG file, so its name must end in .svg: {plot}")
    corpora = {
        name: describe(
            islice(read_examples(source, split=split, max_tokens=max_tokens), limit),
            workers=workers,
        )
        for name, source in short_names(data).items()
    }
    measures = {
        name: {"examples": corpus.examples, "vocabulary": corpus.vocabulary, **corpus.means()}
        for name, corpus in corpora.items()
    }
    names = list(next(iter(measures.values())))
    if form in ("text", "md"):  # People read down a column; programs want a row for each corpus.
        rows = [
            {"": name.replace("_", " ")}
            | {key: _figure(row[name]) for key, row in measures.items()}
            for name in names
        ]
        write_table(["", *measures], rows, form)
    else:
        write_table(["data", *names], [{"data": key} | row for key, row in measures.items()], form)
    if plot:
        plot.write_text(corpus_plot(corpora), encoding="utf-8")
        note(f"Wrote {plot}")


def corpus(
    output: Annotated[Path, Option("--output", "-o", help="The folder to write.")],
    data: Annotated[str | None, Argument(help=DATA_HELP)] = None,
    references: Annotated[
        str | None,
        Option(metavar="FILE", help='Use the archive: JSON Lines of {"id": "e7", "summary": …}.'),
    ] = None,
    layout: Annotated[writing.Layout, Option(help="The files to write.")] = "multi-news",
    splits: Annotated[str, Option(help="Shares for train, validation and test.")] = "80,10,10",
    seed: Annotated[int, Option(help="Seed of the splits.")] = 0,
    split: Split = "test",
    max_tokens: MaxTokens = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace existing files.")] = False,
    db: Db = DEFAULT_DB,
    workers: Workers = None,
    form: TableFormat = "text",
) -> None:
    """Write a corpus with seeded splits and oracle labels, from a data set or your own events."""
    if data and not references:
        examples = read_examples(data, split=split)
    elif references and not data:
        from newsloom.cli.targets import load_target

        examples = writing.examples_from_events(references, lambda key: load_target([key], db))
    else:
        raise InputError("give either a data set or --references for the archive's events")
    try:
        shares = [float(share) for share in splits.split(",")]
    except ValueError as error:
        raise InputError(f"--splits takes three shares, such as 80,10,10, not {splits}") from error
    parts = writing.split_examples(examples, shares, seed=seed)
    paths = writing.write_corpus(
        parts, output, layout=layout, max_tokens=max_tokens, overwrite=overwrite, workers=workers
    )
    if layout != "jsonl" and any(len(each.references) > 1 for part in parts for each in part):
        note(f"The {layout} layout holds only each example's first reference; jsonl holds all.")
    rows = [
        {"split": name, "examples": len(part), "files": " ".join(map(str, files))}
        for (name, files), part in zip(paths.items(), parts, strict=True)
    ]
    write_table(list(rows[0]), rows, form)


def short_names(paths: list[str]) -> dict[str, str]:
    """Each path under its bare name, or under itself if two would share one."""
    names = {Path(path).name.partition(".")[0] or path: path for path in paths}
    return names if len(names) == len(paths) else {path: path for path in paths}


def _figure(value: float | None) -> str | None:
    if isinstance(value, float):
        return f"{value:.{3 if value < 1 else 2}f}"
    return None if value is None else str(value)
