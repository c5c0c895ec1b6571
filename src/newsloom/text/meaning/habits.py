"""How writers use a word when they retell news, as counted in summaries and rival reports."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

HABITS = Path(__file__).with_name("habits.npz")


class Habit(NamedTuple):
    """Shares from 0 to 1. The defaults are those of a rare word."""

    brought: float = 0.4
    """Of the retellings that have the word, those whose sources lack it."""
    repeated: float = 0.3
    """Of the articles that have it, those that have it again, as they do their subject."""
    verb: float = 0.0
    """Of its uses, those that look like an English verb's."""


def habit(key: str) -> Habit:
    """The habit of a stem."""
    return Habit(*(share / 100 for share in _table()[key])) if key in _table() else Habit()


@cache
def _table() -> dict[str, list[int]]:
    with np.load(HABITS) as arrays:
        keys = arrays["keys"].tobytes().decode().split()
        return dict(zip(keys, arrays["shares"].tolist(), strict=True))
