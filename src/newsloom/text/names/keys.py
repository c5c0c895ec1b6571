"""The key under which a spelling is indexed. Any change here needs a migration that redoes it."""

import re
from functools import cache, lru_cache

from newsloom.text.lexicon import any_of, word_labels, word_set
from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import fold, without_accents

TICKER = "$"
"""Opens a ticker's key: CAT is Caterpillar's, and yet no cat is."""

_WORD = lazy_regex(r"[^\W_]+(?:&[^\W_]\b)?")
_IGNORED = lazy_regex(r"'s\b|(?<=\w)\.com\b|[.']")
_TICKER = lazy_regex(r"\$?(?:[a-z]+: ?)?([a-z0-9]{1,6})(?:\. ?[a-z]{1,2})?")


@lru_cache(maxsize=100_000)
def spelling_key(spelling: str) -> str:
    """The same for "J.P. Morgan" and "JPMorgan Inc", and for both Chinese scripts."""
    first, *others = key_words(spelling) or [""]
    if others and len(first) == 2 and first.isascii():  # The "U.N. Security Council".
        first = _usual_keys().get(first, first)
    key = "".join((first, *others))
    return _usual_keys().get(key, key)


def key_words(spelling: str) -> list[str]:
    """The words of a spelling that tell it from others."""
    plain = without_accents(fold(spelling))
    if not plain.isascii():
        plain = re.sub(rf"(?<=..){any_of('firms.chinese_forms')}\Z", "", plain)
    words = [word for word in _WORD.findall(_IGNORED.sub("", plain)) if word != "and"]
    if words[1:] and words[0] == "the":
        del words[0]
    while words[1:] and words[-1] in _lowered("names.company_forms"):
        del words[-1]
    return words


def typed_keys(typed: str) -> list[str]:
    """The keys that a user may mean, likeliest first: as it is, without a title, and so on."""
    words = key_words(typed)
    while words[1:] and words[0] in _lowered("names.titles"):
        del words[0]
    bare = re.sub(rf"(?<=..){any_of('firms.parents')}\Z", "", "".join(words))
    keys = [spelling_key(typed), "".join(words), bare]
    if ticker := _TICKER.fullmatch(fold(typed).strip()):
        keys.insert(0 if typed.strip().startswith(TICKER) else 2, TICKER + ticker[1])
    return list(dict.fromkeys(keys))


def fullness(key: str) -> tuple[int, str]:
    """A spelling only ever leads to a fuller one, so that no chain of them is a circle."""
    return 0 if key.startswith(TICKER) else len(key), key


@cache
def _lowered(name: str) -> frozenset[str]:
    return frozenset(map(str.lower, word_set(name)))


@cache
def _usual_keys() -> dict[str, str]:
    usual = {**word_labels("names.place_aliases"), **word_labels("names.organization_aliases")}
    return {"".join(key_words(alias)): "".join(key_words(name)) for alias, name in usual.items()}
