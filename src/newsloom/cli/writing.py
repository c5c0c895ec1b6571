"""The options that have a language model reword quoted sentences."""

from typing import Annotated, Literal

from typer import Option

from newsloom.errors import InputError

Method = Annotated[
    Literal["llm", "abstractive"] | None,
    Option(help="Have a model reword the quoted sentences. Each is then checked."),
]
Model = Annotated[str | None, Option(help="With --method: the model's name or folder.")]


def check_writer(method: str | None, model: str | None) -> None:
    if model and not method:
        raise InputError("--model goes with --method llm or --method abstractive")
