"""Our own labels, which are offsets into the articles of the streams. They are model-labelled."""

import json
import lzma
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

_CHARS = 2500


class Label(NamedTuple):
    text: str
    span: tuple[int, int]
    answer: tuple[int, int] | str
    """The span that it points to, or a mark that the file explains."""


def read_labels(data: Path, name: str) -> Iterator[Label]:
    for line in (Path(__file__).with_name("labels") / f"{name}.tsv").read_text().splitlines():
        if not line.startswith("#"):
            stream, row, start, end, answer = line.split("\t")
            span = tuple(map(int, answer.split(":"))) if ":" in answer else answer
            yield Label(_texts(data, stream)[row], (int(start), int(end)), span)


@cache
def _texts(data: Path, stream: str) -> dict[str, str]:
    with lzma.open(data / f"streams/{stream}.jsonl.xz") as lines:
        return {str(row["id"]): row["text"][:_CHARS] for row in map(json.loads, lines)}
