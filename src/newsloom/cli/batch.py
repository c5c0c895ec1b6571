"""`--batch`: JSON Lines in, one line out for each, in order. A bad row does not stop the run."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import orjson

from newsloom.cli.output import progress_bars
from newsloom.errors import InputError
from newsloom.readers.files import text_lines
from newsloom.render.data import to_json, to_plain
from newsloom.workers import map_in_order

Handler = Callable[[dict[str, Any]], object]
"""Turns a row into a dataclass or a dict, or raises `InputError`. Importable by name."""


def run_batch(source: str, handle: Handler, *, workers: int | None, chunk_size: int = 64) -> None:
    lines = (line for line in text_lines(source) if line.strip())
    answers = map_in_order(partial(_answer, handle), lines, workers=workers, chunk_size=chunk_size)
    with progress_bars() as progress:
        for done, answer in enumerate(answers, 1):
            sys.stdout.write(answer + "\n")
            progress("Rows", done, None)


def _answer(handle: Handler, line: str) -> str:
    try:
        row = orjson.loads(line)
    except orjson.JSONDecodeError as error:
        return to_json({"id": None, "error": f"not valid JSON: {error.msg}"})
    if not isinstance(row, dict):
        return to_json({"id": None, "error": "each line must be a JSON object"})
    try:
        return to_json({"id": row.get("id"), **to_plain(handle(row))})
    except InputError as error:
        return to_json({"id": row.get("id"), "error": str(error)})
