"""`train` and `punctuate`."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from newsloom.cli.options import DataFormat
from newsloom.cli.output import note, progress_bars, show, write_json
from newsloom.errors import InputError
from newsloom.models import Article
from newsloom.neural import needs_extra, presets
from newsloom.neural.settings import Limit
from newsloom.render.escaping import printable

if TYPE_CHECKING:
    from newsloom.neural.trainer import Status


def train(
    method: Annotated[str, Argument(help=f"One of {', '.join(presets.TRAINABLE)}.")],
    data: Annotated[
        str,
        Argument(
            help="JSON Lines, a Multi-News .src file, a DUC folder or a folder of splits. "
            "For punctuation, any Chinese articles that `add` reads."
        ),
    ],
    output: Annotated[
        Path,
        Option("--output", "-o", metavar="DIR", help="The model's folder. A run resumes from it."),
    ],
    validation: Annotated[
        str | None,
        Option(metavar="DATA", help="Data to validate on.", show_default="held out of DATA"),
    ] = None,
    preset: Annotated[
        Literal["laptop", "paper"], Option(help="Sized for a CPU, or as published, for a GPU.")
    ] = "laptop",
    minutes: Annotated[
        float | None, Option(help="Stop after this long in all.", show_default="the preset's")
    ] = None,
    steps: Annotated[int | None, Option(min=1, help="Stop after this many updates in all.")] = None,
    limit: Annotated[int | None, Option(min=1, help="Read only this many examples.")] = None,
    encoder: Annotated[
        str | None, Option(metavar="MODEL", help="For bert-ext and bert-abs: a name or a folder.")
    ] = None,
    changes: Annotated[
        list[str] | None,
        Option("--set", metavar="NAME=VALUE", help="Change a setting of the preset. Repeatable."),
    ] = None,
    seed: Annotated[int, Option(min=0, max=2**32, help="Fixes weights, batches and dropout.")] = 0,
    device: Annotated[str, Option(help="cpu, cuda or cuda:N; auto prefers CUDA.")] = "auto",
    form: DataFormat = "text",
) -> None:
    """Train a neural summarizer or the punctuation tagger. Run it again to resume."""
    settings, until = presets.preset(method, preset)
    named = dict(change.partition("=")[::2] for change in changes or [])
    named |= {"encoder": encoder} if encoder else {}
    if "encoder" in named and not (settings.encoder and named["encoder"]):
        raise InputError("only bert-ext and bert-abs take an encoder, and they need its name")
    settings = settings.changed(named)
    if minutes is not None or steps is not None:
        until = Limit(steps=steps, minutes=minutes)
    with needs_extra("training"), progress_bars() as progress:
        from newsloom.neural import punctuating, training
        from newsloom.neural.trainer import Run, choose_device

        device = str(choose_device(device))
        run = Run(
            folder=output, limit=until, seed=seed, device=device, progress=progress, report=_report
        )
        progress("Reading", 0, None)
        if method == punctuating.METHOD:
            held = _texts(validation) if validation else None
            status = punctuating.train_tagger(islice(_texts(data), limit), held, settings, run)
        else:
            pairs = islice(_pairs(data, "train"), limit)
            held_pairs = _pairs(validation, "val") if validation else None
            status = training.train_summarizer(method, pairs, held_pairs, settings, run)
    if form == "text":
        show(
            f"{output}: {status.steps:,} steps on {device}, validation loss {status.best_loss:.4f}"
        )
    else:
        write_json({"method": method, "model": str(output), **asdict(status)}, form)


def punctuate(
    source: Annotated[str, Argument(metavar="[FILE]", help="A text file; - for stdin.")] = "-",
    text: Annotated[str | None, Option(help="The text itself, in place of a file.")] = None,
    model: Annotated[
        Path | None,
        Option(metavar="DIR", help="From `train punctuation`.", show_default="the shipped tagger"),
    ] = None,
) -> None:
    """Add the punctuation that Chinese text lacks. Other text passes through unchanged."""
    from newsloom.readers.files import text_lines
    from newsloom.text import punctuation

    if text is not None and source != "-":
        raise InputError("give either a FILE or --text, not both")
    tagger = None
    if model is not None:
        with needs_extra("a tagger of your own"):
            from newsloom.neural.punctuating import load_tagger
        tagger = load_tagger(model)
    if text is None:
        text = "\n".join(text_lines(source))
    result = punctuation.punctuate(text, tagger=tagger)
    lines = map(printable, result.split("\n")) if sys.stdout.isatty() else [result]
    sys.stdout.writelines(line + "\n" for line in lines)


def _pairs(source: str, split: str) -> Iterator[tuple[Sequence[Article], str]]:
    from newsloom.evaluation.corpora import read_examples

    for example in read_examples(source, split=split):
        yield example.documents, example.references[0]


def _texts(source: str) -> Iterator[str]:
    from newsloom.readers import read_rows

    return (row.text for row in read_rows(source) if isinstance(row, Article))


def _report(status: "Status") -> None:
    note(
        f"Step {status.steps:,} at {status.seconds / 60:.1f} min: loss {status.training_loss:.4f}, "
        f"validation {status.validation_loss:.4f}"
    )
