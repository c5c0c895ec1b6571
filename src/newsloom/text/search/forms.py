"""The other forms that a word without quotation marks stands for."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import takewhile

from newsloom.text.names.lexicon import lexicon
from newsloom.text.stopwords import STOPWORDS
from newsloom.text.tokens import stem

# In tenths of a word's uses inside a sentence that are in lower case.
_ONLY_A_NAME, _MOSTLY_A_NAME, _HARDLY_A_NAME = 1, 3, 9
_SHORTEST = 3


@lru_cache(maxsize=4096)
def other_forms(word: str, *, capital: bool) -> tuple[str, ...]:
    """The common words with the same English stem. A name has none, and is none of them.

    A word typed with a `capital` may well be a name: it keeps only its singular and plural, and
    those only if it is nearly always a common word.
    """
    if not (word.isascii() and word.isalpha()) or len(word) < _SHORTEST:
        return ()
    lowercase = lexicon("en").lowercase
    root = stem(word)
    if capital:
        forms = _numbers(word) if lowercase.get(word, 0) >= _HARDLY_A_NAME else set()
    elif lowercase.get(word, _HARDLY_A_NAME) <= _MOSTLY_A_NAME:
        # "university" has a plural, but "wells" has no singular.
        forms = {form for form in _numbers(word) if len(form) > len(word)}
    else:
        forms = {form for form in _known_near(root) if stem(form) == root}
        forms |= _inflections(word, min(forms or [root], key=len))
    barred = {word} if word in STOPWORDS else {word, *STOPWORDS}
    return tuple(
        form
        for form in sorted(forms - barred)
        if form.isascii() and stem(form) == root and not _is_name(form)
    )


def _numbers(word: str) -> set[str]:
    singulars = {word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word)}
    forms = {*singulars, f"{word}s", f"{word}es", re.sub("y$", "ies", word)}
    return forms & lexicon("en").lowercase.keys()


def _known_near(root: str) -> Iterator[str]:
    known, opening = _vocabulary(), root[: max(len(root) - 2, 1)]
    return takewhile(lambda each: each.startswith(opening), known[bisect_left(known, opening) :])


def _is_name(word: str) -> bool:
    return lexicon("en").lowercase.get(word, _HARDLY_A_NAME) <= _ONLY_A_NAME


def _inflections(word: str, base: str) -> set[str]:
    """By rule, for the forms that are too rare or too new for the vocabulary."""
    if word not in lexicon("en").lowercase and base.endswith("i"):
        base = f"{base[:-1]}y"
    if re.search("[^aeiou]y$", base):
        forms = {base, f"{base[:-1]}ies", f"{base[:-1]}ied", f"{base}ing"}
    else:
        bare = base.removesuffix("e")
        plural = f"{base}es" if base.endswith(("s", "x", "z", "ch", "sh")) else f"{base}s"
        forms = {base, plural, f"{bare}ed", f"{bare}ing"}
    if word not in lexicon("en").lowercase:
        forms |= {word.removesuffix("s"), f"{word.removesuffix('s')}s", f"{base}e", f"{base}es"}
    return forms


@cache
def _vocabulary() -> list[str]:
    return sorted(lexicon("en").lowercase)
