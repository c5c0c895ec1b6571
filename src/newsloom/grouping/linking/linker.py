"""The default linker: a weighting of terms, and models for each level."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from newsloom.grouping.linking.features import (
    is_headline,
    refills_template,
    rests_on_one_term,
    shares_no_title_word,
    shares_only_a_name,
    swaps_persons,
)
from newsloom.grouping.linking.merging import Judge, Level, Pairs
from newsloom.grouping.vectors.search_names import ONE_AFFAIR
from newsloom.grouping.vectors.sparse import Floats
from newsloom.grouping.vectors.views import View, Weighting, learned_weighting
from newsloom.learning.network import NetworkModel
from newsloom.learning.trees import TreeModel

WEIGHTS = Path(__file__).parents[1] / "weights"
EVENT_WINDOW_DAYS = 6.0


@dataclass(frozen=True, slots=True)
class Linker:
    weighting: Weighting
    events: Level
    storylines: Level
    one_affair: float = ONE_AFFAIR

    @classmethod
    def of(cls, weighting: Weighting, events: Judge, storylines: Judge) -> "Linker":
        return cls(
            weighting,
            Level(
                events,
                (rests_on_one_term, shares_only_a_name, shares_no_title_word, swaps_persons),
                View.EVENT,
                EVENT_WINDOW_DAYS,
                sweeps=2,
                redraws_bursts=True,
            ),
            Level(
                storylines,
                (rests_on_one_term, shares_no_title_word, refills_template),
                View.STORYLINE,
                np.inf,
                sweeps=0,
                redraws_bursts=False,
            ),
        )


@dataclass(frozen=True, slots=True)
class Models:
    """One level's judge: the mean log-odds of trees and a network, which err in different places.

    Similarities between headlines run on another scale than between texts, so each has its trees.
    """

    texts: TreeModel
    headlines: TreeModel
    network: NetworkModel

    @classmethod
    def load(cls, level: str) -> "Models":
        texts, headlines, network = _files(level)
        return cls(TreeModel.load(texts), TreeModel.load(headlines), NetworkModel.load(network))

    def save(self, level: str) -> None:
        texts, headlines, network = _files(level)
        self.texts.save(texts)
        self.headlines.save(headlines)
        self.network.save(network)

    def __call__(self, pairs: Pairs) -> Floats:
        features = pairs.features
        return self.chances(tuple(features), feature_rows(features), is_headline(features))

    def chances(self, names: Sequence[str], rows: Floats, headline: NDArray[np.bool_]) -> Floats:
        odds = np.empty(len(rows), np.float32)
        odds[headline] = self.headlines.score(names, rows[headline])
        odds[~headline] = self.texts.score(names, rows[~headline])
        odds += self.network.score(names, rows)
        return np.asarray(0.5 + 0.5 * np.tanh(odds / 4))


def _files(level: str) -> list[Path]:
    return [WEIGHTS / f"{level}_{part}.npz" for part in ("texts", "headlines", "network")]


def feature_rows(features: Mapping[str, Floats]) -> Floats:
    return np.ascontiguousarray(np.array(list(features.values()), np.float32).T)


def load_weighting() -> Weighting:
    with np.load(WEIGHTS / "terms.npz") as tables:
        return learned_weighting(Weighting(**tables))


@cache
def load_linker() -> Linker:
    return Linker.of(load_weighting(), Models.load("events"), Models.load("storylines"))
