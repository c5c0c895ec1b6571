"""Read the labels, and find the pieces that they belong to.

Each line of a file in labels/ is one article: its key, its kind (or "-"), its headline's class
(or "-"), and then `start-end:class` for each labelled piece of its text.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from newsloom.models import Article
from newsloom.text.page import Kind
from newsloom.text.page.layout import Pieces

FOLDER = Path(__file__).with_name("labels")
CODES = "aspucdbhf"
"""The first letters of the model's classes, with s for needs_subject and p for needs_previous."""
KIND_CODES = dict(zip("romn", Kind, strict=True))
_LEAST_OVERLAP = 0.85


@dataclass(frozen=True)
class Labelled:
    key: str
    kind: str
    headline: str
    pieces: list[tuple[int, int, str]]


Example = tuple[Labelled, Article]


def read_labels(pattern: str) -> list[Labelled]:
    pages = []
    for path in sorted(FOLDER.glob(pattern)):
        for line in path.read_text().splitlines():
            key, kind, headline, *cells = line.split()
            spans = [(*map(int, cell[:-2].split("-")), cell[-1]) for cell in cells]
            pages.append(Labelled(key, kind, headline, spans))
    return pages


def piece_classes(pieces: Pieces, pages: list[Labelled]) -> np.ndarray:
    """Each piece's class, or -1. A label still holds if its piece's ends have moved a little."""
    classes = np.full(len(pieces.spans), -1)
    for index, (start, end) in enumerate(pieces.spans):
        page = pages[pieces.page[index]]
        if pieces.headline[index]:
            classes[index] = CODES.find(page.headline)
            continue
        for left, right, code in page.pieces:
            shared = min(end, right) - max(start, left)
            if shared >= _LEAST_OVERLAP * (max(end, right) - min(start, left)):
                classes[index] = CODES.index(code)
    return classes
