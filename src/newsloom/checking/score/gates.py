"""What no sentence passes with, however sure the network is.

Each limit is where, in the training pairs, about as many false sentences as true ones are held
back from passing; among those that pass, false ones are otherwise the rare case.
"""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from newsloom.checking.checks.alignment import MATCHED
from newsloom.checking.score.features import Columns

Gate = Literal["absent", "turned", "elsewhere", "opposite", "certain", "replaced"]

_SYNONYM = 0.7


def gates(terms: Columns) -> dict[Gate, NDArray[np.bool_]]:
    """For each reason, the terms that it holds back."""
    is_word = terms["word"] > 0
    is_given = (terms["strength"] >= MATCHED) | (terms["day of report"] > 0) | (terms["vague"] > 0)
    dropped = (
        terms["negated dropped"] * (terms["negated in home clause"] > 0) * (1 - terms["denied"])
    )
    added = terms["denied added"] * (terms["denied in home clause"] < 0) * terms["negated"]
    certainty = np.maximum(terms["doubted dropped"], 1.5 * terms["unreal dropped"] * terms["done"])
    is_away = (terms["home fit"] > 0.75) & (terms["held near home"] < 0.7)
    return {
        "absent": ~is_word & ~is_given,
        "turned": ~is_word & ((terms["turned and not kept"] > 0.5) | (terms["swap gain"] > 0.3)),
        "elsewhere": ~is_word & is_away & (terms["rival overall lead"] > 0.3),
        "opposite": (np.maximum(dropped, added) * (1 - terms["light"]) > 0.55)
        | (terms["opposite lead"] > 0.45),
        "certain": certainty > 0.6,
        "replaced": replaced(terms),
    }


def replaced(terms: Columns) -> NDArray[np.bool_]:
    """The one word by which the claim differs from a source's sentence, unless it is a synonym."""
    differs = (terms["held at home"] < 0.95) & (terms["light"] == 0)
    is_synonym = (terms["listed at home"] >= _SYNONYM) | (terms["calculated"].max() > 0)
    has_rival = terms["rival near"] > 0.5
    is_lone = differs & (differs.sum() == 1) & (terms["word"] > 0) & (terms["strength"] < 1)
    return np.asarray(is_lone & has_rival & ~is_synonym)
