"""Verified, a problem or unsure: by thresholds that were fitted to hold each kind of error down."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from newsloom.checking.checks.alignment import Alignment
from newsloom.checking.evidence.sources import Sources
from newsloom.checking.results import Answer
from newsloom.checking.score.corrections import may_follow
from newsloom.checking.score.features import Columns, term_features
from newsloom.checking.score.gates import Gate, gates
from newsloom.checking.score.network import Network, support
from newsloom.checking.score.novelty import new_meanings

NETWORK = Path(__file__).with_name("network.npz")
CALIBRATION = Path(__file__).with_name("calibration.json")

_BRIEF_WORDS = 150
# Chosen on RAGTruth and FRANK. A damping of 1 ranks as well there, but hides one false sentence.
_DAMPING, _CLOSENESS, _USUALLY_HELD = 0.6, 6.0, 0.8
_SUSPECT, _LIKELY, _SURE, _SUREST = 0.1, 0.5, 0.95, 0.001


@dataclass(frozen=True, slots=True)
class Decision:
    answer: Answer
    chance: float
    """That the sentence is supported."""
    risks: NDArray[np.float32]
    """For each term, the chance that it is wrong."""
    conflicts: NDArray[np.float32]
    """If it is, the chance that the sources say otherwise, and are not just silent."""
    corrections: NDArray[np.float32]
    """If it is, the chance that its rival is what should stand there."""
    features: Columns
    held_back: dict[Gate, NDArray[np.bool_]]
    overruled: bool = False
    """Whether an entailment model found a problem where the alignment found none."""


def decide(aligned: Alignment, sources: Sources, entailment: float = math.nan) -> Decision:
    """`entailment` is another model's chance that the claim follows, if there is one."""
    features = term_features(aligned, sources)
    odds = _network().log_odds(features, new_meanings(aligned))
    own = total = support(odds[0])
    chinese = aligned.claim.chinese
    plain = band = _calibration()["bands"][setting(chinese=chinese, source_words=sources.words)]
    if not math.isnan(entailment):
        band = _calibration()["entailment"]["zh" if chinese else "en"]
        total = float(np.dot(band["weights"], opinions(own, entailment)))
    held_back = gates(features)
    if not math.isnan(entailment):  # The other model knows more synonyms than the thesaurus.
        held_back["replaced"] &= entailment < _SURE
        held_back["new"] &= entailment < _SURE
    barred = np.any(list(held_back.values()), axis=0)
    risks, conflicts, corrections = 1 / (1 + np.exp(-odds.clip(-30, 30)))
    # Entailment models read figures and names carelessly, so they cannot excuse a wrong one.
    is_misstated = own < plain["flag"] and (held_back["absent"] & (corrections > _SURE)).any()
    answer: Answer = "problem" if total < band["flag"] or is_misstated else "unsure"
    if total >= band["pass"] and not barred.any():
        answer = "verified"
    elif math.isnan(entailment) and _is_open(features, held_back, int(risks.argmax())):
        answer = "unsure"
    elif answer == "problem" and own < plain["flag"]:
        excused = np.array([r > _SUSPECT and may_follow(aligned, at) for at, r in enumerate(risks)])
        if support(odds[0, ~excused]) >= plain["flag"]:
            answer = "unsure"
        else:
            risks[excused], barred[excused] = 0, False
    elif answer == "unsure":  # No rewording explains a figure or a date that nothing bears out.
        unfounded = held_back["absent"] & (features["name"] == 0) & (risks > _LIKELY)
        if any(not may_follow(aligned, at) for at in np.flatnonzero(unfounded).tolist()):
            answer = "problem"
    risks[barred] = np.maximum(risks[barred], min(risks.max(), 0.5))
    overruled = answer == "problem" and own >= plain["pass"]
    chance = 1 / (1 + math.exp(-total))
    return Decision(answer, chance, risks, conflicts, corrections, features, held_back, overruled)


def _is_open(features: Columns, held_back: dict[Gate, NDArray[np.bool_]], worst: int) -> bool:
    """One word for another may be a fault or a synonym that the thesaurus lacks."""
    return bool(held_back["replaced"][worst] and not features["opposite"][worst] > 0)


def setting(*, chinese: bool, source_words: int) -> str:
    """Against a few sentences, what the sources lack is much plainer than against articles."""
    return f"{'zh' if chinese else 'en'} {'brief' if source_words < _BRIEF_WORDS else 'full'}"


def opinions(own: float, entailment: float) -> tuple[float, float, float]:
    """What the combined log-odds is a weighted sum of."""
    chance = min(max(entailment, _SUREST), 1 - _SUREST)
    return 1.0, own, math.log(chance / (1 - chance))


def draft_score(chances: Sequence[float], held: Sequence[float]) -> float:
    """From each sentence's chance, and the share of it that one stretch of a source holds.

    Doubts about one writer's sentences go together, so they count for less than their sum, and
    a writer who strays from the sources throughout has more often invented something.
    """
    size = len(chances)
    doubt = -sum(math.log(min(max(each, _SUREST), 1 - _SUREST)) for each in chances)
    closeness = _CLOSENESS * (sum(held) / size - _USUALLY_HELD) * (1 - 1 / size)
    return 1 / (1 + math.expm1(doubt / size**_DAMPING) * math.exp(-closeness))


@cache
def _network() -> Network:
    return Network.load(NETWORK)


@cache
def _calibration() -> Any:
    return orjson.loads(CALIBRATION.read_bytes())
