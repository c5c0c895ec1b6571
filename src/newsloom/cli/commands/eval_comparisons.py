"""`eval sheet` and `eval votes`."""

import json
from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from newsloom.cli.commands.corpora import DATA_HELP, MaxTokens, Split
from newsloom.cli.commands.rouge import Seed
from newsloom.cli.options import TableFormat, Words, Workers
from newsloom.cli.output import write_table
from newsloom.errors import InputError

KeyFile = Annotated[Path, Option("--key", help="The file that says which system wrote A and B.")]


def eval_sheet(
    data: Annotated[str, Argument(help=DATA_HELP)],
    methods: Annotated[
        str, Option(help="With commas. `reference` is the corpus's own; NAME=FOLDER has a model.")
    ],
    key: KeyFile,
    words: Words = None,
    chars: Annotated[int | None, Option(min=1, help="At most this many characters.")] = None,
    limit: Annotated[int, Option("--limit", "-n", min=1, help="The first N examples.")] = 50,
    split: Split = "test",
    max_tokens: MaxTokens = None,
    seed: Seed = 0,
    workers: Workers = None,
) -> None:
    """Write a blind, shuffled CSV sheet on which people compare summaries in pairs."""
    from newsloom.evaluation.comparisons import SHEET_COLUMNS, make_sheet
    from newsloom.evaluation.corpora import read_examples
    from newsloom.evaluation.summary_tables import run_method

    if key.exists():
        raise InputError(f"{key} exists, and an earlier sheet may need it: choose another --key")
    examples = list(islice(read_examples(data, split=split, max_tokens=max_tokens), limit))
    summaries = {}
    for system in map(str.strip, methods.split(",")):
        method, _, model = system.partition("=")
        if method == "reference":
            summaries[system] = [example.references[0] for example in examples]
        else:
            written = run_method(
                method, examples, words=words, chars=chars, model=model or None, workers=workers
            )
            summaries[system] = [" ".join(sentences) for sentences in written]
    sheet = make_sheet(examples, summaries, seed=seed)
    key.write_text(json.dumps(sheet.key, indent=1), "utf-8")
    write_table(SHEET_COLUMNS, sheet.rows, "csv")


def eval_votes(
    sheets: Annotated[list[str], Argument(metavar="SHEET...", help="One filled sheet a judge.")],
    key: KeyFile,
    form: TableFormat = "text",
) -> None:
    """Count each system's wins on filled comparison sheets."""
    from pydantic import TypeAdapter, ValidationError

    from newsloom.evaluation.comparisons import SCORE_COLUMNS, score_sheets

    try:
        systems = TypeAdapter(dict[str, tuple[str, str]]).validate_json(key.read_bytes())
    except ValidationError:
        raise InputError(f"{key} is not a key that `eval sheet` wrote") from None
    write_table(SCORE_COLUMNS, score_sheets(sheets, systems), form)
