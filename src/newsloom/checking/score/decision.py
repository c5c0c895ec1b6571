"""Verified, a problem or unsure: by thresholds that were fitted to hold each kind of error down."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from newsloom.checking.checks.alignment import Alignment
from newsloom.checking.evidence.sources import Sources
from newsloom.checking.results import Answer
from newsloom.checking.score.calibration import calibration, log_odds
from newsloom.checking.score.corrections import changes_sense, may_follow
from newsloom.checking.score.features import Columns, term_features
from newsloom.checking.score.gates import Gate, gates, spliced
from newsloom.checking.score.network import shipped_model, support
from newsloom.checking.score.novelty import new_meanings
from newsloom.checking.score.structure import exchanged

_BRIEF_WORDS = 150
_SUSPECT, _LIKELY, _SURE = 0.1, 0.5, 0.95
_GRAVE = -2.5
_OTHER_MATTER, _FOREIGN = 0.35, 0.5
"""Shares of a claim. Evidence that holds less is about something else, or mostly so."""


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
    faint: bool = False
    """Whether a problem, if there is one, rests on little."""


def decide(aligned: Alignment, sources: Sources, entailment: float = math.nan) -> Decision:
    """`entailment` is another model's chance that the claim follows, if there is one."""
    features = term_features(aligned, sources)
    odds = shipped_model().log_odds(features, new_meanings(aligned))
    own = total = support(odds[0])
    chinese = aligned.claim.chinese
    plain = band = calibration()["bands"][setting(chinese=chinese, source_words=sources.words)]
    if not math.isnan(entailment):
        band = calibration()["entailment"]["zh" if chinese else "en"]
        total = float(np.dot(band["weights"], opinions(own, entailment)))
    held_back = gates(features)
    held_back["turned"] |= (is_exchanged := exchanged(aligned))
    held_back["spliced"] = spliced(features) & math.isnan(entailment)
    if not math.isnan(entailment):  # The other model knows more synonyms than the thesaurus.
        held_back["replaced"] &= entailment < _SURE
        held_back["new"] &= entailment < _SURE
    barred = np.any(list(held_back.values()), axis=0)
    risks, conflicts, corrections = 1 / (1 + np.exp(-odds.clip(-30, 30)))
    # Entailment models read figures and names carelessly, so they cannot excuse a wrong one.
    is_misstated = own < plain["flag"] and (held_back["absent"] & (corrections > _SURE)).any()
    answer: Answer = "problem" if total < band["flag"] or is_misstated else "unsure"
    held, worst = features["held by best stretch"][0], int(risks.argmax())
    if held < _OTHER_MATTER:
        conflicts[:] = 0
    if total >= band["pass"] and not barred.any():
        answer = "verified"
    elif held < _FOREIGN and held_back["absent"].sum() > 1 and not entailment > _LIKELY:
        answer, conflicts[:] = "problem", 0
    elif math.isnan(entailment) and held_back["replaced"][worst]:
        # One word for another may be a synonym that the thesaurus lacks.
        answer = answer if changes_sense(aligned, worst) else "unsure"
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
    faint = math.isnan(entailment) and is_faint(total, risks, held_back["absent"])
    risks[barred] = np.maximum(risks[barred], min(risks.max(), 0.5))
    overruled = answer == "problem" and own >= plain["pass"]
    chance = min(1 / (1 + math.exp(-total)), _LIKELY if is_exchanged.any() else 1)
    return Decision(
        answer, chance, risks, conflicts, corrections, features, held_back, overruled, faint
    )


def is_faint(odds: float, risks: NDArray[np.float32], absent: NDArray[np.bool_]) -> bool:
    """Whether an alarm is neither loud nor about a name, figure or date that the sources lack."""
    return odds > _GRAVE and not absent[risks.argmax()]


def setting(*, chinese: bool, source_words: int) -> str:
    """Against a few sentences, what the sources lack is much plainer than against articles."""
    return f"{'zh' if chinese else 'en'} {'brief' if source_words < _BRIEF_WORDS else 'full'}"


def opinions(own: float, entailment: float) -> tuple[float, float, float]:
    """What the combined log-odds is a weighted sum of."""
    return 1.0, own, log_odds(entailment)
