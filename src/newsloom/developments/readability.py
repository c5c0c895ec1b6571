"""How well each contender reads away from its article. The page model judges; this weighs."""

import re

import numpy as np

from newsloom.arrays import Floats
from newsloom.developments.contenders import Contenders
from newsloom.text.language import HAN
from newsloom.text.lexicon import word_set

LEAST_CLEAR = 0.3
_CARE = 1.2
_PRESUMING_WORTH, _ANCHORED_WORTH = 0.15, 0.65
_FEWEST_WORDS, _MOST_WORDS = 3.5, 75
_RUN_ON, _RUN_ON_WORTH = re.compile(rf"[{HAN}]{{2}} +(?:[{HAN}]{{2}}|\d+[年月日])"), 0.15
"""Chinese has no spaces, except after a headline or label that has run into the sentence."""


def as_opening(contenders: Contenders) -> Floats:
    """As the first sentence of a text."""
    return _worth(contenders, contenders.features["alone"])


def once_introduced(contenders: Contenders) -> Floats:
    """One that leans on the affair will do if it names the subject, and not as "The bank"."""
    features, determiners = contenders.features, word_set("grammar.determiners")
    is_named = [text.partition(" ")[0].lower() not in determiners for text in contenders.texts]
    is_anchored = (features["names_subject"] > 0) & np.array(is_named)
    presuming = np.where(is_anchored, _ANCHORED_WORTH, _PRESUMING_WORTH)
    alone = features["alone"]
    return _worth(contenders, alone + presuming * (features["follows"] - alone))


def _worth(contenders: Contenders, chance: Floats) -> Floats:
    features = contenders.features
    is_whole = (features["follows"] > LEAST_CLEAR) & (features["length"] > np.log1p(_FEWEST_WORDS))
    is_run_on = np.array([_RUN_ON.search(text) is not None for text in contenders.texts])
    # A headline is all that its article has, so it is never ruled out.
    is_headline = contenders.coverage.pool.rank[contenders.sentences] < 0
    form = np.where(is_headline, 1, is_whole * np.where(is_run_on, _RUN_ON_WORTH, 1))
    form *= np.where(features["length"] > np.log1p(_MOST_WORDS), _RUN_ON_WORTH, 1)
    worth: Floats = (np.maximum(chance, 0) + 1e-3) ** _CARE * form
    return worth
