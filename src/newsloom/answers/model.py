"""The learned parts, trained by `training/answers/train.py`, and a shortlist's judging by them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import orjson

from newsloom.answers import features
from newsloom.answers.marking import Marked, mark, phrase_features
from newsloom.answers.shortlist import Shortlist
from newsloom.arrays import Floats
from newsloom.learning.linear import Features, LinearModel
from newsloom.learning.matching import require_features

FOLDER = Path(__file__).with_name("weights")
Weights = Mapping[str, float]


class Judged(NamedTuple):
    marked: Sequence[Marked]
    columns: features.Columns
    scores: Floats
    answerable: float
    """The log-odds that the best sentences answer, less those at which `ask` declines."""


@dataclass(frozen=True, slots=True)
class AnswerModel:
    """Sentences are ranked twice: the first ranking weighs their votes for the second."""

    marker: LinearModel
    first: Weights
    second: Weights
    decliner: Weights
    bias: float

    def judge(self, shortlist: Shortlist, options: Sequence[Sequence[Features]] = ()) -> Judged:
        """`options` are the sentences' `phrase_features`, if those are at hand."""
        options = options or [phrase_features(shortlist, at) for at in range(len(shortlist))]
        marked = [mark(*each, self.marker) for each in zip(shortlist.phrases, options, strict=True)]
        columns = features.sentence_features(shortlist, marked)
        chances = features.softmax(weighed(columns, self.first))
        columns |= features.vote_features(shortlist, marked, chances)
        scores = weighed(columns, self.second)
        whole = features.question_features(shortlist, columns, scores)
        return Judged(marked, columns, scores, float(weighed(whole, self.decliner)) + self.bias)

    def save(self, folder: Path) -> None:
        self.marker.save(folder / "marker.json.gz")
        rest = {name: getattr(self, name) for name in ("first", "second", "decliner", "bias")}
        (folder / "ranker.json").write_bytes(orjson.dumps(rest, option=orjson.OPT_INDENT_2) + b"\n")


def weighed(columns: Mapping[str, Floats | float], weights: Weights) -> Floats:
    require_features(columns, weights)
    scores: Floats = np.array([*weights.values()]) @ np.array([columns[name] for name in weights])
    return scores


@cache
def shipped_model() -> AnswerModel:
    rest = orjson.loads((FOLDER / "ranker.json").read_bytes())
    return AnswerModel(LinearModel.load(FOLDER / "marker.json.gz"), **rest)
