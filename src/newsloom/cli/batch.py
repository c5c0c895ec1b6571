"""`--batch`: JSON Lines in, one line out for each, in order. A bad row does not stop the run."""

import sys
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from typing import Any

import orjson

from newsloom.cli.output import progress_bars
from newsloom.errors import InputError
from newsloom.readers.files import text_lines
from newsloom.render.data import to_json, to_plain
from newsloom.workers import chunked, map_in_order

Handler = Callable[[dict[str, Any]], object]
"""Turns a row into a dataclass or a dict, or raises `InputError`. Importable by name."""


def run_batch(
    source: str,
    handle: Handler,
    *,
    workers: int | None,
    chunk_size: int = 64,
    finish: Callable[[list[Any]], Iterable[object]] = list,
    together: int = 1,
) -> None:
    """`finish` turns what `handle` made of so many rows `together` into their answers."""
    lines = (line for line in text_lines(source) if line.strip())
    answers = map_in_order(
        partial(_answer, handle, finish),
        chunked(lines, together),
        workers=workers,
        chunk_size=chunk_size // together,
    )
    with progress_bars() as progress:
        for done, answer in enumerate(chain.from_iterable(answers), 1):
            sys.stdout.write(answer + "\n")
            progress("Rows", done, None)


def _answer(
    handle: Handler, finish: Callable[[list[Any]], Iterable[object]], lines: list[str]
) -> list[str]:
    answers: list[dict[str, Any]] = [{"id": None} for _ in lines]
    sound, handled = [], []
    for answer, line in zip(answers, lines, strict=True):
        try:
            row = _row(line)
            answer["id"] = row.get("id")
            handled.append(handle(row))
            sound.append(answer)
        except InputError as error:
            answer["error"] = str(error)
    try:
        results = [to_plain(result) for result in finish(handled)]
    except InputError as error:
        results = [{"error": str(error)}] * len(sound)
    for answer, result in zip(sound, results, strict=True):
        answer |= result
    return [to_json(answer) for answer in answers]


def _row(line: str) -> dict[str, Any]:
    try:
        row = orjson.loads(line)
    except orjson.JSONDecodeError as error:
        raise InputError(f"not valid JSON: {error.msg}") from error
    if not isinstance(row, dict):
        raise InputError("each line must be a JSON object")
    return row
