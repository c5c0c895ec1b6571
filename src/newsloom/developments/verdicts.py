"""What an editor would say of each sentence, having read the rest of its storyline."""

from typing import Literal, NamedTuple

import numpy as np

from newsloom.arrays import Floats, Ints
from newsloom.developments.features import Features
from newsloom.developments.features.copy import copy_features
from newsloom.developments.features.gist import gist_features
from newsloom.developments.features.overtaking import overtaking_features
from newsloom.developments.features.rivals import among_alike, best_of_each
from newsloom.developments.features.subject import subject_features
from newsloom.developments.model import EDITOR_FILE, Model, logistic, shipped_model
from newsloom.developments.ranking import Developments
from newsloom.developments.readability import LEAST_CLEAR
from newsloom.extracts.fitness import CLASSES

Purpose = Literal["brief", "digest"]
FAULTS = ("empty", "leaning", "stray", "overtaken", "garbled")
_FLOOR = 0.01
_PLAIN_DEED = 0.25
_BENEFIT = (0.91, 0.61, 0.3, 0.96, 0.91)
"""Verdicts that are just good enough for a brief or a digest."""


class Verdicts(NamedTuple):
    """Chances, with an entry for each contender."""

    fit: Floats
    """It needs no mending: it is no comment, garble, stray or stale plan, and can be followed."""
    worth: Floats
    """It is fit, and tells a development that a reader would miss."""
    opens: Floats
    """It could open the text: as where the affair stands, or as a digest item's main news."""
    on_subject: Floats
    """It is about its storyline's affair, and not one that linking let in beside it."""
    well_put: Floats
    """It is fit, or would be if it were current: for a toll that is known to be the last."""


def judge(found: Developments, purpose: Purpose, affair: Ints | None = None) -> Verdicts:
    """`affair` numbers each article's storyline, where the articles are not all of one."""
    editor = shipped_model(EDITOR_FILE)
    features = evidence(found, purpose, affair) | wording_of(found, editor)
    verdicts = verdicts_of(features, editor, purpose)
    # The editor learned from texts under headlines. For a text or a headline that comes alone,
    # it would only find fault, so there a clear report of a deed is given the benefit of the doubt.
    group = np.zeros(len(found), np.intp) if affair is None else affair[found.position]
    is_bare = np.bincount(group, found.rank >= 0)[group] == 0
    is_untitled = np.array([not each.title for each in found.pool.articles])[found.position]
    is_plain = is_untitled & (found.clarity > LEAST_CLEAR) & (found.direct > _PLAIN_DEED)
    return Verdicts(*np.maximum(verdicts, np.outer(_BENEFIT, is_bare | is_plain)))


def verdicts_of(features: Features, editor: Model, purpose: Purpose) -> Verdicts:
    """Fitness is judged twice, as a whole and as the lack of each fault, which errs less."""
    odds = editor.networks["faults"].odds(features) | editor.networks[purpose].odds(features)
    chance = {name: logistic(each) for name, each in odds.items()}
    well_put = np.prod([1 - chance[name] for name in FAULTS if name != "overtaken"], axis=0)
    fit = (chance["fit"] + well_put * (1 - chance["overtaken"])) / 2
    return Verdicts(fit, chance["worth"], chance["opens"], 1 - chance["stray"], well_put)


def wording_of(found: Developments, editor: Model) -> Features:
    own, alike = editor.wording.score(found.texts), found.contenders.alike
    return {f"graded_{name}": odds for name, odds in own.items()} | {
        f"graded_others_{name}": among_alike(alike, odds) for name, odds in own.items()
    }


def evidence(found: Developments, purpose: Purpose, affair: Ints | None = None) -> Features:
    """The ranking's features and findings, with the signs of a stray or a flawed sentence."""
    if affair is None:
        affair = np.zeros(len(found.pool.articles), np.intp)
    group = affair[found.position]
    findings = {
        "direct": found.direct,
        "sound": found.sound,
        "clarity": found.clarity,
        "opening": found.opening,
        "support": found.support / best_of_each(group, found.support)[group],
    }
    fitness = found.fitness
    alone = fitness.verdicts(fitness.context(()), found.sentences)
    findings |= {f"as_{name}": chances for name, chances in zip(CLASSES, alone, strict=True)}
    if purpose == "brief":
        importance = found.in_affair["key"]
        standing = found.standing(found.direct)
        findings |= found.in_affair | {"standing": standing / (standing.max() + 1e-12)}
    else:
        importance = found.recorded
    weight = importance * found.direct * found.clarity + 1e-9
    weight /= best_of_each(group, weight)[group]
    findings |= {"importance": importance, "weight": weight, **_rivals(found, weight, group)}
    return (
        found.features
        | {f"found_{name}": np.log(each + _FLOOR) for name, each in findings.items()}
        | subject_features(found.coverage, found.sentences, affair)
        | overtaking_features(found.coverage, found.sentences, affair)
        | copy_features(found.coverage, found.sentences)
        | gist_features(found.coverage, found.sentences, affair, found.contenders.alike)
        | {"found_fulfilled": found.fulfilled}
    )


def _rivals(found: Developments, weight: Floats, group: Ints) -> Features:
    """The weight of its storyline's best sentence on its own day, and on any later one."""
    days, day = np.unique(found.day, return_inverse=True)
    best = np.zeros((group.max() + 1, len(days) + 1))
    np.maximum.at(best, (group, day), weight)
    later = np.maximum.accumulate(best[:, ::-1], axis=1)[:, ::-1]
    days_after = np.cumsum(best[:, ::-1] > 0, axis=1)[:, ::-1]
    return {
        "best_of_day": best[group, day],
        "best_later": later[group, day + 1],
        "days_later": days_after[group, day + 1] + 1.0,
    }
