"""The default linker: a weighting of terms, and a model for each level."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from newsloom.grouping.merging import Level, Pairs
from newsloom.grouping.vectors import Floats
from newsloom.grouping.views import View, Weighting, load_weighting

EVENT_WINDOW_DAYS = 6.0


@dataclass(frozen=True, slots=True)
class Linker:
    weighting: Weighting
    events: Level
    storylines: Level


def _same_event(pairs: Pairs) -> Floats:
    found = pairs.features
    return np.clip(0.2 + found["average"] - 0.06 * np.abs(found["span"]), 0, 1)


def _same_storyline(pairs: Pairs) -> Floats:
    found = pairs.features
    return np.clip(0.3 + found["average"] - 0.01 * np.log1p(np.abs(found["gap"])), 0, 1)


@cache
def load_linker() -> Linker:
    return Linker(
        load_weighting(),
        Level(_same_event, View.EVENT, EVENT_WINDOW_DAYS),
        Level(_same_storyline, View.STORYLINE, np.inf),
    )
