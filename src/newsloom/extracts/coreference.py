"""Whether a sentence from the middle of a report can be read away from its neighbours."""

import re

import numpy as np

from newsloom.extracts.flaws import Flaw
from newsloom.extracts.pool import Pool

_DEFINITE = re.compile(
    r"h(?<=\b[Tt]h)(?:e|is|ese|ose) ([a-z]{3,})\b(?!-| (?:\w+ )?(?:of|who|that|which|where)\b)"
)
_CHINESE_DEFINITE = re.compile(
    r"(?:(?<!应)该|上述|这[一两三]?[个名位家起份项场次条杯些]|当事|涉事)(\w\w)|(\w(?:先生|女士|小姐))"
)
_SENTENCES_BACK = 3
_CORROBORATED_SHARE, _CORROBORATED_CHINESE_SHARE = 0.45, 0.55
_LEAST_SHARED = 5


def borrowed_nouns(pool: Pool, index: int, *, subject_only: bool) -> list[str]:
    """The nouns in phrases such as "the car" that the sentences just before it introduced."""
    back = min(pool.candidates[index].rank, _SENTENCES_BACK)
    if back < 1:
        return []
    text = pool.texts[index]
    if pool.chinese:
        nouns = ["".join(groups) for groups in _CHINESE_DEFINITE.findall(text)]
    elif subject_only:
        nouns = [subject[1]] if (subject := _DEFINITE.match(text, 1)) else []
    else:
        nouns = _DEFINITE.findall(text)
    if not nouns:
        return []
    earlier = [
        other
        for other in range(max(0, index - back), index)
        if pool.candidates[other].position == pool.candidates[index].position
        and pool.candidates[other].rank >= 0
    ]
    return [
        noun
        for noun in nouns
        if text.count(noun) == 1
        and any(
            noun in pool.texts[other] and not pool.flaws(other) & Flaw.BOILERPLATE
            for other in earlier
        )
    ]


def is_corroborated(pool: Pool, index: int) -> bool:
    """Whether a sentence or headline of an independent report has much of the same content."""
    shared = pool.shared(index)
    share = _CORROBORATED_CHINESE_SHARE if pool.chinese else _CORROBORATED_SHARE
    alike = shared >= max(_LEAST_SHARED, share * shared[index])
    return index in pool.echoes or bool(np.any(alike & (pool.voice != pool.voice[index])))
