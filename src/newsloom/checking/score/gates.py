"""What no sentence passes with, however sure the network is.

Each limit holds back at most a few in a hundred of the true training sentences that would pass.
"""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from newsloom.checking.checks.alignment import MATCHED
from newsloom.checking.score.features import Columns

Gate = Literal["absent", "new", "turned", "elsewhere", "opposite", "certain", "replaced", "spliced"]

SYNONYM = 0.7
_SWAP_GAIN = 3
_LONG, _IN_ONE_STRETCH, _IN_ONE_SENTENCE = 9, 0.85, 0.76


def gates(terms: Columns) -> dict[Gate, NDArray[np.bool_]]:
    """For each reason, the terms that it holds back."""
    is_word = terms["word"] > 0
    is_new = is_word & (terms["light"] == 0) & (terms["strongest"] < MATCHED)
    is_given = (terms["strength"] >= MATCHED) | (terms["day of report"] > 0) | (terms["vague"] > 0)
    dropped = (
        terms["negated dropped"] * (terms["negated in home clause"] > 0) * (1 - terms["denied"])
    )
    added = terms["denied added"] * (terms["denied in home clause"] < 0) * terms["negated"]
    certainty = np.maximum(terms["doubted dropped"], 1.5 * terms["unreal dropped"] * terms["done"])
    is_away = (terms["home fit"] > 0.75) & (terms["held near home"] < 0.7)
    is_displaced = (terms["person"] * terms["rival tag"] > 0) & (terms["rival near lead"] > 0.3)
    is_turned = (terms["turned and not kept"] > 0.5) | (terms["swap gain"] > 0.3)
    return {
        "absent": ~is_word & ~is_given,
        "new": is_new & (is_new.sum() > 1),
        "turned": (~is_word & is_turned) | (terms["name"] * terms["runs gained"] >= _SWAP_GAIN),
        "elsewhere": (~is_word & is_away & (terms["rival overall lead"] > 0.3)) | is_displaced,
        "opposite": (np.maximum(dropped, added) * (1 - terms["light"]) > 0.55)
        | (terms["opposite lead"] > 0.2),
        "certain": (certainty > 0.6) | (terms["unreal dropped"] * terms["verb"] > 0.8),
        "replaced": replaced(terms),
    }


def replaced(terms: Columns) -> NDArray[np.bool_]:
    """The one word by which the claim differs from a source's sentence, unless it is a synonym."""
    differs = (terms["held at home"] < 0.95) & (terms["light"] == 0)
    is_synonym = (terms["listed at home"] >= SYNONYM) | (terms["calculated"].max() > 0)
    has_rival = terms["rival near"] > 0.5
    is_lone = differs & (differs.sum() == 1) & (terms["word"] > 0) & (terms["strength"] < 1)
    return np.asarray(is_lone & has_rival & ~is_synonym)


def spliced(terms: Columns) -> NDArray[np.bool_]:
    """What a long English claim joins on from other sentences. Nothing shows that it belongs.

    Of the training sentences that would pass, this stops 30% of the false and 19% of the true
    ones. In Chinese it stops both alike.
    """
    is_away = terms["held at home"] <= 0.5
    is_spread = terms["held by best stretch"][0] < _IN_ONE_STRETCH
    is_spread &= 1 - is_away.mean() < _IN_ONE_SENTENCE and len(is_away) >= _LONG
    is_excused = terms["chinese"][0] > 0 or terms["calculated"].max() > 0
    return np.asarray(is_away & is_spread & (not is_excused))
