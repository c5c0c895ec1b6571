"""Which plans have come true: the day that a sentence looks ahead to has reports of the deed."""

import numpy as np

from newsloom.arrays import Floats
from newsloom.developments.contenders import Contenders
from newsloom.developments.dating import Basis


def fulfilment(contenders: Contenders, is_deed: Floats) -> Floats:
    """For each row, its closest cosine with a deed that was reported on a day that it plans for."""
    coverage, sentences = contenders.coverage, contenders.sentences
    mentions, (row, other, cosine) = coverage.mentions, contenders.alike
    is_plan, span = mentions.basis == Basis.PLANNED, coverage.published.max() + 1
    is_plan &= mentions.day < span
    plans = (mentions.sentence * span + mentions.day)[is_plan]
    day = coverage.day[sentences]
    on_the_day = np.isin(sentences[row] * span + day[other], plans) & (day[other] > day[row])
    closest = np.zeros(len(sentences))
    np.maximum.at(closest, row[on_the_day], (cosine * is_deed[other])[on_the_day])
    return closest
