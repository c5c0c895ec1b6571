"""`newsloom eval summaries`."""

from dataclasses import asdict
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from newsloom.cli.commands.corpora import DATA_HELP, MaxTokens, Split, short_names
from newsloom.cli.commands.rouge import (
    ALL_METRICS,
    Metrics,
    MultiReference,
    Seed,
    Stem,
    Tokenizer,
    WordLimit,
    read_candidates,
)
from newsloom.cli.options import Cluster, Limit, TableFormat, Workers
from newsloom.cli.output import note, progress_bars, show, write_table
from newsloom.errors import InputError
from newsloom.evaluation.corpora import Example, read_examples
from newsloom.metrics.scoring import metric_names, rouge

if TYPE_CHECKING:
    from newsloom.evaluation.summary_tables import Cell, Row

_DEFAULT_METHODS = ["lead", "lexrank", "textrank", "mmr", "centroid", "learned"]
_SIGNIFICANT = 0.05


def eval_summaries(
    data: Annotated[str, Argument(help=DATA_HELP)],
    method: Annotated[
        list[str] | None,
        Option(
            "--method",
            "--methods",
            help="Repeat it or use commas; first-3 is First-k. The first is the test's baseline.",
            show_default=", ".join(_DEFAULT_METHODS),
        ),
    ] = None,
    predictions: Annotated[
        list[str] | None, Option(metavar="FILE", help="Another system's output. May be repeated.")
    ] = None,
    model: Annotated[str | None, Option(help="The trained model for a neural method.")] = None,
    words: Annotated[int | None, Option(min=1, help="Each summary's ceiling in words.")] = None,
    chars: Annotated[int | None, Option(min=1, help="Its ceiling in characters.")] = None,
    split: Split = "test",
    max_tokens: MaxTokens = None,
    limit: Limit = None,
    metrics: Metrics = ALL_METRICS,
    stem: Stem = True,
    tokenizer: Tokenizer = "default",
    multi_reference: MultiReference = "pool",
    word_limit: WordLimit = None,
    seed: Seed = 0,
    workers: Workers = None,
    cluster: Cluster = None,
    form: TableFormat = "text",
) -> None:
    """Print ROUGE for methods or outside predictions, with intervals and a paired test."""
    from newsloom.evaluation.summary_tables import reference_words, run_method, tabulate

    scored = metric_names(metrics)
    stream = read_examples(data, split=split, max_tokens=max_tokens)
    # Predictions are matched to the whole corpus, so that a limit hides no mismatch.
    corpus = list(stream if predictions else islice(stream, limit))
    outside = {
        name: _predictions(source, corpus)[:limit]
        for name, source in short_names(predictions or []).items()
    }
    examples = corpus[:limit]
    names = [name.strip() for names in method or [] for name in names.split(",")]
    names = names if names or outside else _DEFAULT_METHODS
    summaries: dict[str, list[Any]] = {}
    with progress_bars() as progress:
        for name in names:
            summaries[name] = []
            for summary in run_method(
                name, examples, words=words, chars=chars, model=model, workers=workers
            ):
                summaries[name].append(summary)
                progress(name, len(summaries[name]), len(examples))
    summaries |= {f"{key} (file)" if key in summaries else key: outside[key] for key in outside}
    scores = {
        name: rouge(
            candidates,
            [example.references for example in examples],
            metrics=scored,
            stem=stem,
            tokenizer=tokenizer,
            multi_reference=multi_reference,
            word_limit=word_limit,
        )
        for name, candidates in summaries.items()
    }
    signature = f"{next(iter(scores.values())).signature}|seed:{seed}"
    rows = tabulate(examples, summaries, scores, seed=seed)
    (_show_table if form in ("text", "md") else _write_data)(rows, signature, form)
    for name, candidates in summaries.items():
        if empty := sum(not "".join(each).strip() for each in candidates):
            note(f"{name} gave {empty:,} empty summaries of {len(examples):,}, which score 0.")
    if names and words is None and chars is None:
        note(
            "With no --words or --chars, each method kept to its default length. The references"
            f" average {reference_words(examples):.0f} words, and F1 depends much on length."
        )


def _predictions(source: str, examples: list[Example]) -> list[Any]:
    ids = [example.id for example in examples]
    candidates = read_candidates(source, ids if len(set(ids)) == len(ids) else None)
    if len(candidates) != len(examples):
        raise InputError(
            f"the counts of predictions in {source} ({len(candidates)}) "
            f"and examples ({len(examples)}) differ"
        )
    return candidates


def _show_table(rows: "list[Row]", signature: str, form: str) -> None:
    """F1 times 100, as papers print it."""
    grouped = rows[-1].group != "all"
    table = [
        {"system": row.system}
        | ({"group": row.group, "n": row.examples} if grouped else {})
        | {"words": f"{row.words:.1f}"}
        | {name.replace("rouge", "R-"): _figure(cell) for name, cell in row.scores.items()}
        for row in rows
    ]
    write_table(list(table[0]), table, form)
    legend = f"\nF1 × 100 on {rows[0].examples:,} examples, ± half the 95% interval."
    if any(row.system != rows[0].system for row in rows):
        legend += f" A † differs from {rows[0].system} at p < {_SIGNIFICANT}."
    show(legend, signature)


def _figure(cell: "Cell") -> str:
    mark = "†" if cell.p_value is not None and cell.p_value < _SIGNIFICANT else ""
    return f"{100 * cell.f1:.2f} ±{50 * (cell.f1_high - cell.f1_low):.2f}{mark}"


def _write_data(rows: "list[Row]", signature: str, form: str) -> None:
    records = []
    for row in rows:
        record = asdict(row)
        scores = record.pop("scores")
        if form == "csv":
            scores = {f"{name}_{key}": cell[key] for name, cell in scores.items() for key in cell}
        records.append(record | scores | {"signature": signature})
    write_table(list(records[0]), records, form)
