"""Fit the judges on the pairs that earlier judges were led to, holding each fold out in turn."""

import lightgbm
import numpy as np
from export_trees import to_trees

from linking import examples
from linking.examples import Examples
from linking.network import fit_network
from linking.replay import Run
from linking.schedule import MISS_COSTS
from linking.streams import FOLDS
from newsloom.grouping.linking.features import is_headline, swaps_persons
from newsloom.grouping.linking.linker import Models, feature_rows
from newsloom.grouping.linking.merging import Pairs
from newsloom.learning.trees import TreeModel

PARAMETERS = {
    "objective": "cross_entropy",
    "learning_rate": 0.11,
    "num_leaves": 20,
    "min_data_in_leaf": 60,
    "lambda_l2": 20,
    "feature_fraction": 0.35,
    "max_bin": 63,
    "num_threads": 1,
    "deterministic": True,
    "force_col_wise": True,
    "verbose": -1,
}
TREES = 180
# A similarity that one side may lack is left free, since its absence is not a disagreement.
OPTIONAL = ("names", "persons", "locations", "numbers", "calendar", "source")
RISING = ("cosine_", "least_covered", "most_covered", "average", "margin_", "best_link")
# An example of this weight is always kept; a lighter one is kept by chance, and then counts more.
SURE_WEIGHT = 3e-4
# Within a whole stream, the exports are the only labels that part one company's affairs.
EXPORT_EMPHASIS = 3


class CrossJudge:
    """Judges each pair with the models that never saw its fold, and keeps it as an example.

    One set of models judges every fold. Without models it follows the labels.
    """

    def __init__(self, level: str, models: list[Models] | None, seed: int = 0) -> None:
        self.level, self.models = level, models
        self.random = np.random.default_rng(seed)
        self.names: list[str] = []
        self.kept: list[Examples] = []
        self.run: Run
        self.weight = 0.0

    def __call__(self, pairs: Pairs) -> np.ndarray:
        self.names = list(pairs.features)
        rows, fold = feature_rows(pairs.features), examples.folds(self.run, pairs)
        likeness = pairs.features["average"]
        target = np.full(len(rows), np.nan)
        if self.weight or not self.models:
            target = examples.targets(self.run, pairs, self.level)
        say = np.full(len(rows), self.weight)
        if self.level == "storylines" and self.run.stream.is_whole:
            labelled = examples.in_exports(self.run, pairs)
            target = np.where(np.isnan(labelled), target, labelled)
            say[~np.isnan(labelled)] *= EXPORT_EMPHASIS
        if self.level == "events":
            # A rule decides these, and they would make the trees wary of one outlet's true pairs.
            target = np.where(swaps_persons(pairs.features), np.nan, target)
        if self.models:
            chances = self._chances(pairs, fold % len(self.models))
        else:
            chances = np.where(np.isnan(target), likeness, target * (0.6 + 0.3 * likeness))
        missed = target * MISS_COSTS.get((self.run.stream.name, self.level), 1)
        cost = missed + 1 - target
        target, weight = missed / cost, say * examples.stakes(pairs, self.level) * cost
        # Plain cases teach little, and are most of the pairs.
        interest = np.minimum(1, 0.05 + 3 * np.abs(target - chances) + (not self.models) * likeness)
        keep = np.minimum(1, weight / SURE_WEIGHT) * interest
        with np.errstate(invalid="ignore"):
            found = Examples(rows, target, weight / keep, fold)
        self.kept.append(found.where(self.random.random(len(rows)) < keep))
        return chances.astype(np.float32)

    def _chances(self, pairs: Pairs, judged_by: np.ndarray) -> np.ndarray:
        names = self.models[0].network.names  # Shipped models may predate a feature.
        rows = feature_rows({name: pairs.features[name] for name in names})
        chances, headline = np.empty(len(rows), np.float32), is_headline(pairs.features)
        for each, models in enumerate(self.models):
            own = judged_by == each
            chances[own] = models.chances(names, rows[own], headline[own])
        return chances


def fit_models(found: Examples, names: list[str]) -> Models:
    headline = is_headline(dict(zip(names, found.features.T, strict=True)))
    trees = (_fit(found.where(chosen), names) for chosen in (~headline, headline))
    return Models(*trees, fit_network(found, names))


def fit_held_out(found: Examples, names: list[str]) -> list[Models]:
    return [fit_models(found.where(found.fold != fold), names) for fold in range(FOLDS)]


def _fit(found: Examples, names: list[str]) -> TreeModel:
    rising = [int(name.startswith(RISING) and not name.endswith(OPTIONAL)) for name in names]
    data = lightgbm.Dataset(found.features, found.target, weight=found.weight / found.weight.mean())
    booster = lightgbm.train(PARAMETERS | {"monotone_constraints": rising}, data, TREES)
    return TreeModel(tuple(names), to_trees(booster))
