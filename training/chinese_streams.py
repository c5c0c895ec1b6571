"""The Chinese streams, split so that no storyline or day is on two sides."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any
from zlib import crc32

from newsloom.readers.files import json_lines

STREAMS = ("dtels", "xinwenlianbo")


def rows(data: Path, stream: str, split: str) -> Iterator[dict[str, Any]]:
    """A stream's rows in "train", "val" or "test". The last two get about a twentieth each."""
    for row in json_lines(data / "streams" / f"{stream}.jsonl.xz"):
        group = str(row.get("gold_storyline") or row["date"][:10])
        if {0: "test", 1: "val"}.get(crc32(group.encode()) % 20, "train") == split:
            yield row
