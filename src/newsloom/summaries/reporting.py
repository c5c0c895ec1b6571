"""Tell a Chinese report of a happening from a teaser or a comment, which open many articles."""

import re

import numpy as np

from newsloom.extracts.ngrams import Bools, Floats
from newsloom.extracts.pool import Pool

_STIR = re.compile(
    "[引受][发發起到][^，。]{0,10}(?:关注|關注|热议|熱議|讨论|争议|轩然大波)|新[进進]展"
    "|发酵|發酵|热搜|刷屏|引爆[网舆]|沸沸扬扬|热门话题|风口浪尖|舆论场|朋友圈都|舆论焦点|备受关注(?!的)"
)
_VISIT = re.compile("[记記]者(?:实地)?(?:走进|来到|探访|走访)(?!.*(?:发现|看到|了解))")
_CLAUSE = re.compile("[^，。；：,]+")
_LEAST_SUBSTANCE = 16
_DAY_OR_SOURCE = re.compile(
    r"\d[日号號时時]|[今昨前][天日晚晨早]|[当當]日|[周週][一二三四五六日]|(?<![数占证依])[据據]"
    r"|表示|宣[布判]|通[报報]|[获獲]悉|[发發公]布|[称稱说說][，：]|告[诉訴]|[证證][实實]|回[应應]|[显顯]示"
)
_DAY = re.compile(r"\d[日号號]")
HOLLOW, _UNSOURCED = 0.45, 0.6


def report_worth(pool: Pool, among: Bools) -> Floats:
    """1 for a sentence with a day, or a lead with a source; least for one with no news."""
    worth = np.ones(len(pool))
    if pool.chinese:
        for index in np.flatnonzero(among & (pool.rank >= 0)).tolist():
            if is_hollow(pool.texts[index]):
                worth[index] = HOLLOW
            elif not (_DAY if pool.rank[index] else _DAY_OR_SOURCE).search(pool.texts[index]):
                worth[index] = _UNSOURCED
    return worth


def is_hollow(text: str) -> bool:
    """Whether it says little but that an affair has drawn attention, or a reporter went there."""
    if _VISIT.search(text):
        return True
    if not _STIR.search(text):
        return False
    rest = (clause for clause in _CLAUSE.findall(text) if not _STIR.search(clause))
    opens_with_stir = _STIR.search(text.partition("，")[0]) is not None
    substance = sum(len(clause) for clause in rest if len(clause) > 7)
    return substance < _LEAST_SUBSTANCE * (1 + opens_with_stir)


def has_day_or_source(text: str) -> bool:
    return _DAY_OR_SOURCE.search(text) is not None
