"""Name an affair from its headlines: who or where, and what keeps recurring.

"Facebook IPO" and "青山煤矿爆炸事故" hold for a whole storyline, as no one day's headline does.
"""

from newsloom.grouping.titles.affairs.chinese import chinese_name
from newsloom.grouping.titles.affairs.english import english_name
from newsloom.grouping.titles.affairs.headlines import Headlines
from newsloom.models import Elements

_NAMERS = {"en": english_name, "zh": chinese_name}


def name_affair(
    headlines: list[str], weights: list[float], elements: Elements, lang: str
) -> str | None:
    """A short name, or None where the headlines share too little to be sure of one."""
    return _NAMERS[lang](Headlines.of(headlines, weights), elements) if lang in _NAMERS else None
