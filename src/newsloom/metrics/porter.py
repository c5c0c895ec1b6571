"""Porter's 1980 stemmer with NLTK's amendments, which is what published ROUGE scores use.

Snowball's stemmers will not do: they part "day" from "days" or join other words.
"""

import re
from functools import lru_cache

_IRREGULAR = {
    "skies": "sky",
    "dying": "die",
    "lying": "lie",
    "tying": "tie",
    **{word + "s": word for word in ("inning", "outing", "canning")},
    **{
        w: w
        for w in ("inning", "outing", "canning", "news", "howe", "proceed", "exceed", "succeed")
    },
}
_DOUBLE_SUFFIXES = """
ational:ate tional:tion enci:ence anci:ance izer:ize bli:ble entli:ent eli:e ousli:ous ization:ize
ation:ate ator:ate alism:al iveness:ive fulness:ful ousness:ous aliti:al iviti:ive biliti:ble
fulli:ful
"""
_ADJECTIVE_SUFFIXES = "icate:ic ative: alize:al iciti:ic ical:ic ful: ness:"
_LAST_SUFFIXES = """
al: ance: ence: er: ic: able: ible: ant: ement: ment: ent: ou: ism: ate: iti: ous: ive: ize:
"""
_VOWEL_Y = re.compile("(?<=[^aeiou])y(y?)")
_SHAPES = str.maketrans({chr(code): "v" if chr(code) in "aeiou" else "c" for code in range(128)})


class _Step:
    """Replaces the first listed suffix that fits, if enough syllables come before it."""

    def __init__(self, rules: str, *, syllables: int) -> None:
        self._replacements = dict(rule.split(":") for rule in rules.split())
        self._suffixes = tuple(self._replacements)
        self._syllables = syllables

    def __call__(self, word: str) -> str:
        if not word.endswith(self._suffixes):
            return word
        suffix = next(filter(word.endswith, self._suffixes))
        base = word.removesuffix(suffix)
        return base + self._replacements[suffix] if _measure(base) >= self._syllables else word


_shorten_double_suffix = _Step(_DOUBLE_SUFFIXES, syllables=1)
_shorten_adjective = _Step(_ADJECTIVE_SUFFIXES, syllables=1)
_drop_last_suffix = _Step(_LAST_SUFFIXES, syllables=2)
_LAST_LETTERS = frozenset(
    {"ed", "ng", "al", "ul", "ll", "er", "or", "ic", "nt", "on", "ou", "sm", "ci", "li", "ti", "gi"}
).union(*({f"{chr(code)}{last}" for last in "sey"} for code in range(128)))
"""Any word that a rule changes ends in two of these."""


@lru_cache(maxsize=500_000)
def porter_stem(word: str) -> str:
    """A lower-case word's stem. ROUGE leaves words of up to three letters alone."""
    if len(word) <= 3 or word[-2:] not in _LAST_LETTERS or not word.isascii():
        return word
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    word = _drop_tense(_drop_plural(word))
    if word[-1] == "y" and len(word) > 2 and _shape(word)[-2] == "c":
        word = word[:-1] + "i"
    if word.endswith(("alli", "logi")) and _measure(word[: -4 if word[-2] == "l" else -3]):
        word = word[: -2 if word[-2] == "l" else -1]
    word = _shorten_adjective(_shorten_double_suffix(word))
    if word.endswith(("sion", "tion")) and _measure(word[:-3]) > 1:
        return _tidy_ending(word[:-3])
    return _tidy_ending(_drop_last_suffix(word))


def _shape(word: str) -> str:
    """A "c" for each consonant and a "v" for each vowel; "y" after a consonant is a vowel."""
    return (_VOWEL_Y.sub(r"i\1", word) if "y" in word else word).translate(_SHAPES)


def _measure(word: str) -> int:
    return _shape(word).count("vc")


def _is_one_short_syllable(word: str) -> bool:
    shape = _shape(word)
    return shape == "vc" or (
        shape.count("vc") == 1 and shape.endswith("cvc") and word[-1] not in "wxy"
    )


def _drop_plural(word: str) -> str:
    if word.endswith(("sses", "ies")) and word[1:] != "ies":
        return word[:-2]
    return word if word.endswith("ss") else word.removesuffix("s")


def _drop_tense(word: str) -> str:
    if not word.endswith(("ed", "ing")):
        return word
    if word.endswith("ied"):
        return word[:-1] if len(word) == 4 else word[:-2]
    if word.endswith("eed"):
        return word[:-1] if _measure(word[:-3]) else word
    base = word[: -2 if word[-1] == "d" else -3]
    shape = _shape(base)
    if "v" not in shape:
        return word
    if base[-1] == base[-2:-1] and shape[-1] == "c":
        return base if base[-1] in "lsz" else base[:-1]
    return base + "e" if base.endswith(("at", "bl", "iz")) or _is_one_short_syllable(base) else base


def _tidy_ending(word: str) -> str:
    if word[-1] == "e" and _measure(word[:-1]) and not _is_one_short_syllable(word[:-1]):
        word = word[:-1]
    return word[:-1] if word.endswith("ll") and _measure(word[:-1]) > 1 else word
