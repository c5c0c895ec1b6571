"""The meanings that news has many words for, and which of them are opposites."""

from collections import defaultdict
from functools import cache, lru_cache

from newsloom.text.lexicon import word_groups, word_set, word_table
from newsloom.text.tokens import stem

OUTCOMES = frozenset({"dead", "injured", "missing", "arrested", "rescued", "evacuated"})
"""What can become of people. A count of one is never a count of another."""

_LABELS = ("rise", "fall", "more", "less", "person", "casualty", *OUTCOMES)
_COMPLEMENTS = "至到了为出有达"


@lru_cache(maxsize=100_000)
def meanings(key: str) -> frozenset[str]:
    """The names of a stem's meanings. A Chinese verb may carry a complement, as 涨至 does."""
    return _meanings().get(key) or _meanings().get(key.rstrip(_COMPLEMENTS)) or frozenset()


def words_for(meaning: str) -> frozenset[str]:
    """The stems that have a meaning."""
    return _concepts()[meaning]


def opposite_words(key: str) -> set[str]:
    """The stems that mean the opposite of this one."""
    sides = (_opposites().get(name) for name in meanings(key))
    return {word for side in sides if side for word in words_for(side)}


def direction(key: str) -> int:
    """1 for a word of rising, -1 for a word of falling, otherwise 0."""
    names = meanings(key)
    return bool(names & {"rise", "more"}) - bool(names & {"fall", "less"})


@cache
def stems_of(name: str) -> frozenset[str]:
    """The stems of a word class."""
    return frozenset(map(stem, word_set(name)))


@cache
def _concepts() -> dict[str, frozenset[str]]:
    labels = {word_table("concepts")[label][:3]: label for label in _LABELS}
    return {
        labels.get(words[:3], str(line)): frozenset(map(stem, words))
        for line, words in enumerate(word_groups("concepts"))
    }


@cache
def _meanings() -> dict[str, frozenset[str]]:
    names = defaultdict(set)
    for name, keys in _concepts().items():
        for key in keys:
            names[key].add(name)
    return {key: frozenset(listed) for key, listed in names.items()}


@cache
def _opposites() -> dict[str, str]:
    names = list(_concepts())[: len(word_groups("concepts.opposed"))]
    return {name: names[at ^ 1] for at, name in enumerate(names)}
