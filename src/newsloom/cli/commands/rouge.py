"""`newsloom rouge`, and the scorer's options, which `eval summaries` shares."""

from dataclasses import asdict
from typing import Annotated, Any

from typer import Argument, Option

from newsloom.cli.options import TableFormat
from newsloom.cli.output import note, show, write_json, write_table
from newsloom.errors import InputError
from newsloom.evaluation.summary_files import read_summaries
from newsloom.metrics import scoring

ALL_METRICS = ",".join(scoring.METRICS)

Metrics = Annotated[str, Option(help="Which scores, with commas between.")]
Stem = Annotated[bool, Option("--stem/--no-stem", help="Apply the Porter stemmer.")]
Tokenizer = Annotated[
    scoring.Tokenizer, Option(help="cnewsum counts punctuation, as the CNewSum paper does.")
]
MultiReference = Annotated[
    scoring.MultiReference,
    Option(help="Pool several references as ROUGE-1.5.5 does, or take the best."),
]
WordLimit = Annotated[
    int | None, Option(min=1, help="Cut candidates and references to this many words.")
]
Seed = Annotated[int, Option(min=0, help="Seed of the random draws.")]


def rouge(
    candidates: Annotated[str, Argument(help="One summary a line, or JSON Lines; - for stdin.")],
    references: Annotated[list[str], Argument(help="The same, one file or more.")],
    metrics: Metrics = ALL_METRICS,
    stem: Stem = True,
    tokenizer: Tokenizer = "default",
    multi_reference: MultiReference = "pool",
    word_limit: WordLimit = None,
    intervals: Annotated[
        bool, Option("--intervals", help="Add a 95% bootstrap interval for each F1.")
    ] = False,
    against: Annotated[
        str | None, Option(metavar="FILE", help="Other candidates, for a paired test on F1.")
    ] = None,
    each: Annotated[bool, Option("--each", help="Score every summary, not the mean.")] = False,
    seed: Seed = 0,
    form: TableFormat = "text",
) -> None:
    """Score summaries against references with ROUGE, in English or Chinese."""
    if each and (intervals or against):
        raise InputError("--each cannot be combined with --intervals or --against")
    ids, targets = _read_references(references)

    def score(source: str) -> scoring.RougeScores:
        return scoring.rouge(
            read_candidates(source, ids, count=len(targets)),
            targets,
            metrics=metrics,
            stem=stem,
            tokenizer=tokenizer,
            multi_reference=multi_reference,
            word_limit=word_limit,
        )

    scores = score(candidates)
    if each:
        _write_each(scores, ids, form)
        return
    means = {metric: asdict(scores[metric]) for metric in scores.per_summary}
    if intervals or against:
        _add_uncertainty(means, scores, score(against) if against else None, seed)
    signature = scores.signature + (f"|seed:{seed}" if intervals or against else "")
    if form in ("json", "jsonl"):
        write_json({**means, "signature": signature}, form)
        return
    rows = [{"metric": metric, **values} for metric, values in means.items()]
    write_table(list(rows[0]), rows, form)
    (note if form == "csv" else show)(f"\n{signature}")


def read_candidates(source: str, ids: list[str] | None, *, count: int | None = None) -> list[Any]:
    """A file's candidates in the order of the references' ids, of which there are `count`."""
    file = read_summaries(source, "candidate")
    file = file.fitted(count or len(ids or file.summaries))
    if file.failed:
        note(f"{source}: rows with an error count as empty summaries ({file.failed})")
    return file.in_order_of(ids)


def _read_references(sources: list[str]) -> tuple[list[str] | None, list[Any]]:
    files = [read_summaries(source, "reference") for source in sources]
    count = max(len(file.summaries) - file.blank_tail for file in files)
    first, *others = [file.fitted(count) for file in files]
    if not others:
        return first.ids, first.summaries
    if any(len(other.summaries) != len(first.summaries) for other in others):
        raise InputError("the reference files hold different numbers of summaries")
    rows = zip(first.summaries, *(other.in_order_of(first.ids) for other in others), strict=True)
    return first.ids, [
        [text for entry in row for text in (entry if isinstance(entry, list) else [entry])]
        for row in rows
    ]


def _add_uncertainty(
    means: dict[str, dict[str, float]],
    scores: scoring.RougeScores,
    baseline: scoring.RougeScores | None,
    seed: int,
) -> None:
    from newsloom.metrics.significance import bootstrap_interval, paired_test

    for metric, values in means.items():
        f1 = scores.per_summary[metric][:, 2]
        interval = bootstrap_interval(f1, seed=seed)
        values.update(f1_low=interval.low, f1_high=interval.high)
        if baseline:
            comparison = paired_test(f1, baseline.per_summary[metric][:, 2], seed=seed)
            values.update(difference=comparison.difference, p_value=comparison.p_value)


def _write_each(scores: scoring.RougeScores, ids: list[str] | None, form: str) -> None:
    metrics = list(scores.per_summary)
    summaries = zip(*(rows.tolist() for rows in scores.per_summary.values()), strict=True)
    rows = (
        {"id": ids[index] if ids else index + 1}
        | {
            metric: scoring.Score(*values) if form.startswith("json") else values[2]
            for metric, values in zip(metrics, summary, strict=True)
        }
        for index, summary in enumerate(summaries)
    )
    write_table(["id", *metrics], rows, form)
    note(scores.signature)
