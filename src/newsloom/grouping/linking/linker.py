"""The default linker: a weighting of terms, and models for each level."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from newsloom.grouping.linking.features import is_headline, rests_on_one_term, swaps_persons
from newsloom.grouping.linking.merging import Judge, Level, Pairs
from newsloom.grouping.vectors.sparse import Floats
from newsloom.grouping.vectors.views import View, Weighting, learned_weighting
from newsloom.learning.trees import TreeModel

WEIGHTS = Path(__file__).parents[1] / "weights"
EVENT_WINDOW_DAYS = 6.0


@dataclass(frozen=True, slots=True)
class Linker:
    weighting: Weighting
    events: Level
    storylines: Level

    @classmethod
    def of(cls, weighting: Weighting, events: Judge, storylines: Judge) -> "Linker":
        return cls(
            weighting,
            Level(
                events,
                (rests_on_one_term, swaps_persons),
                View.EVENT,
                EVENT_WINDOW_DAYS,
                sweeps=2,
                redraws_bursts=True,
            ),
            Level(
                storylines,
                (rests_on_one_term,),
                View.STORYLINE,
                np.inf,
                sweeps=0,
                redraws_bursts=False,
            ),
        )


@dataclass(frozen=True, slots=True)
class Models:
    """One level's judge. Similarities between headlines run on another scale than between texts."""

    texts: TreeModel
    headlines: TreeModel

    def __call__(self, pairs: Pairs) -> Floats:
        features = pairs.features
        return self.chances(tuple(features), feature_rows(features), is_headline(features))

    def chances(self, names: Sequence[str], rows: Floats, headline: NDArray[np.bool_]) -> Floats:
        odds = np.empty(len(rows), np.float32)
        odds[headline] = self.headlines.score(names, rows[headline])
        odds[~headline] = self.texts.score(names, rows[~headline])
        return np.asarray(1 / (1 + np.exp(-odds)))


def feature_rows(features: Mapping[str, Floats]) -> Floats:
    return np.ascontiguousarray(np.array(list(features.values()), np.float32).T)


@cache
def load_linker() -> Linker:
    with np.load(WEIGHTS / "terms.npz") as tables:
        weighting = learned_weighting(Weighting(**tables))
    events, storylines = (
        Models(
            *(TreeModel.load(WEIGHTS / f"{level}_{form}.npz") for form in ("texts", "headlines"))
        )
        for level in ("events", "storylines")
    )
    return Linker.of(weighting, events, storylines)
