"""The few words that turn a sentence's meaning round while the rest of it stays the same."""

import re
from functools import cache, lru_cache

from newsloom.text.language import has_han
from newsloom.text.lexicon import any_of, word_groups, word_set
from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import fold

_SECTIONS = "movement level approval contest verdict custody opening admission result trade fate"
_FAMILIES = (
    *(f"senses.{each}" for each in _SECTIONS.split()),
    "calendar.weekdays",
    "calendar.months",
)
_CHINESE_NEGATION = lazy_regex(
    f"(?!{any_of('negations.seeming')}){any_of('negations.chinese_marks')}"
)
_WORD = re.compile("[a-z]+")

Sense = tuple[str, int]
"""A family, and one of its senses. The senses of a family exclude each other."""


def senses_clash(claim: str, other: str) -> bool:
    """Whether only one is negated, or `other` has "fell" or "Friday" for "rose" or "Monday"."""
    (claim_negated, claimed), (other_negated, given) = _read(claim), _read(other)
    missing = {family for family, _ in claimed - given}
    return claim_negated != other_negated or any(family in missing for family, _ in given - claimed)


def denies(text: str) -> bool:
    """Whether the sentence has a word that denies, withdraws or corrects a claim."""
    return _denial().search(fold(text)) is not None


@lru_cache(maxsize=4096)
def _read(text: str) -> tuple[bool, frozenset[Sense]]:
    folded, senses = fold(text), _senses()
    if has_han(folded):
        negated = _CHINESE_NEGATION.search(folded) is not None
        words = [word for word in senses if not word.isascii() and word in folded]
    else:
        words = _WORD.findall(folded)
        negated = not word_set("negations.plain", "en").isdisjoint(words)
    return negated, frozenset(map(senses.__getitem__, senses.keys() & words))


@cache
def _senses() -> dict[str, Sense]:
    return {
        word: (family, sense)
        for family in _FAMILIES
        for sense, words in enumerate(word_groups(family))
        for word in words
        if word != "may"  # Far more often a verb than a month.
    }


@cache
def _denial() -> re.Pattern[str]:
    return re.compile(rf"\b{any_of('denials', 'en')}\b|{any_of('denials', 'zh')}")
