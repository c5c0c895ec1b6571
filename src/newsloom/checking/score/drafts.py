"""A whole draft's score, from its sentences' chances and from how closely it keeps to sources."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from newsloom.checking.score.calibration import calibration, log_odds
from newsloom.checking.score.features import Columns
from newsloom.checking.score.gates import gates

FEW_SENTENCES = 3


class Closeness(NamedTuple):
    """How a sentence keeps to its sources. The defaults are a copy's."""

    held: float = 1.0
    """The share of it that one stretch of a source holds."""
    missing: float = 0.0
    """The share of its words that are new."""
    absent: int = 0
    """Its names, figures and dates that nothing bears out."""

    @classmethod
    def of(cls, terms: Columns) -> "Closeness":
        held, missing = terms["held by best stretch"][0], terms["missing words"][0]
        return cls(float(held), float(missing), int(gates(terms)["absent"].sum()))


def draft_features(chances: Sequence[float], closeness: Sequence[Closeness]) -> dict[str, float]:
    """A writer who strays from the sources throughout has more often invented something."""
    odds = np.array([log_odds(chance) for chance in chances])
    held, missing, absent = np.array(closeness).T
    several = 1 - 1 / len(odds)
    return {
        "constant": 1.0,
        "mean odds": odds.mean(),
        "doubt": np.log(np.logaddexp(0, -odds).sum()),
        "held": held.mean(),
        "several": several,
        "missing": several * missing.mean(),
        "absent": several * np.log1p(absent.sum()),
    }


def draft_score(chances: Sequence[float], closeness: Sequence[Closeness]) -> float:
    weights, features = calibration()["draft"]["weights"], draft_features(chances, closeness)
    return float(1 / (1 + np.exp(-sum(weights[name] * features[name] for name in weights))))


def is_careful(score: float, sentences: int) -> bool:
    """Whether a draft keeps so well to its sources that a faint alarm in it is mostly false."""
    return sentences >= FEW_SENTENCES and score >= float(calibration()["draft"]["careful"])
