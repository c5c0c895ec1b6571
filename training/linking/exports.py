"""Keyword exports: what a search for one name finds in a stream, labelled with its storylines.

An article may be in several exports, and labels say nothing across two of them.
"""

import csv
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np

UNKNOWN = -1
LABELS = Path(__file__).parent / "labels"
EXPORTS = ".exports"


class Export(NamedTuple):
    rows: np.ndarray
    storyline: np.ndarray
    """`UNKNOWN` where the labeller was in doubt. No two exports share a number."""


def read_exports(source: str, ids: np.ndarray) -> dict[str, Export]:
    """Each export of the data folder's stream `source`, as rows of `ids`."""
    row_of = {article: row for row, article in enumerate(ids.tolist())}
    numbers: dict[tuple[str, str], int] = {}
    found = defaultdict(list)
    with (LABELS / f"{source}{EXPORTS}.tsv").open(encoding="utf-8") as lines:
        for line in csv.DictReader(lines, delimiter="\t"):
            key = line["export"], line["storyline"]
            label = numbers.setdefault(key, len(numbers)) if line["storyline"] else UNKNOWN
            if line["id"] in row_of:
                found[line["export"]].append((row_of[line["id"]], label))
    return {name: Export(*np.array(sorted(rows)).T) for name, rows in found.items()}
