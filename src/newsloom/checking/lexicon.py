"""How close two words are in meaning, within English or Chinese and across the two."""

from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from newsloom.checking.vocabulary import OUTCOMES, meanings, opposite_words

Links = dict[str, dict[str, float]]
"""For each word of a draft, the related words of the sources and how close each is, up to 1."""

SAME = 0.7
"""From this closeness on, one word can stand for the other."""
RELATED = 0.5

_LISTED = 0.94
_FIRM, _WEAKEST = 0.78, 0.3
_UNKNOWN_RARITY = 10.0
# The share of equal bits in two codes at which words are unrelated, and at which they are alike.
_CHANCE_AGREEMENT, _FULL_AGREEMENT = 0.54, 0.79


class _Tables(NamedTuple):
    keys: list[str]
    rows: dict[str, int]
    rarity: list[int]
    starts: list[int]
    targets: NDArray[np.uint32]
    strengths: NDArray[np.int8]
    codes: NDArray[np.uint64]
    readings: dict[str, str]


@cache
def _tables() -> _Tables:
    with np.load(Path(__file__).parent / "data/lexicon.npz") as arrays:
        keys = arrays["keys"].tobytes().decode().split()
        return _Tables(
            keys,
            {key: row for row, key in enumerate(keys)},
            arrays["rarity"].tolist(),
            [0, *arrays["counts"].cumsum().tolist()],
            arrays["targets"],
            arrays["strengths"],
            arrays["codes"].view(np.uint64),
            {entry[0]: entry[1:] for entry in arrays["readings"].tobytes().decode().split()},
        )


def rarity(key: str) -> float:
    """The word's inverse document frequency in news: about 2 for "police", 8 for "seabird"."""
    row = _tables().rows.get(key)
    return _UNKNOWN_RARITY if row is None else _tables().rarity[row] / 10


def pinyin(text: str) -> str:
    return "".join(_tables().readings.get(char, char) for char in text)


def is_person(key: str) -> bool:
    """Whether the word names a kind of person, as "firefighter" does."""
    return key in _PERSON_KEYS or "person" in _listed(key) or "person" in meanings(key)


@lru_cache(maxsize=100_000)
def opposites(key: str) -> frozenset[str]:
    listed = {other for other, strength in _listed(key).items() if strength < 0}
    return frozenset(o for o in listed | opposite_words(key) if not meanings(key) & meanings(o))


def are_opposite(key: str, other: str) -> bool:
    return other in opposites(key)


def code_signs(key: str) -> NDArray[np.float64]:
    tables = _tables()
    coded, codes = _with_codes([key], tables)
    if not coded:
        return np.zeros(64 * tables.codes.shape[1])
    return np.unpackbits(codes.view(np.uint8)) * 2.0 - 1


_PERSON_KEYS = frozenset({"peopl", "staff", "crew", "men", "women", "children", "personnel"})


@lru_cache(maxsize=100_000)
def _listed(key: str) -> dict[str, float]:
    tables = _tables()
    if (row := tables.rows.get(key)) is None:
        return {}
    span = slice(tables.starts[row], tables.starts[row + 1])
    pairs = zip(tables.targets[span].tolist(), tables.strengths[span].tolist(), strict=True)
    return {tables.keys[target]: strength / 100 for target, strength in pairs}


@lru_cache(maxsize=100_000)
def _tags(key: str) -> dict[str, float]:
    """What a word can share with another. Their closeness is the product of the two weights."""
    tags = {tag: weight for tag, weight in _listed(key).items() if weight > 0}
    tags |= dict.fromkeys((f":{name}" for name in meanings(key)), _LISTED)
    if not key.isascii() and key.isalpha():
        tags |= dict.fromkeys(key, 0.68 if len(key) <= 2 else 0.6)
        tags |= {key[i : i + 2]: 0.85 for i in range(len(key) - 1)}
    return tags | {key: 1.0}


class Vocabulary:
    """A set of source words, ready to be compared with those of a draft."""

    def __init__(self, keys: Iterable[str]) -> None:
        tables = _tables()
        self._tags = {key: _tags(key) for key in keys}
        self._coded, self._codes = _with_codes(self._tags, tables)

    def links(self, keys: Iterable[str]) -> Links:
        links: Links = {key: {} for key in keys}
        self._link_by_code(links)
        bearers: dict[str, list[tuple[dict[str, float], float]]] = {}
        for key, related in links.items():
            for tag, weight in _tags(key).items():
                bearers.setdefault(tag, []).append((related, weight))
        wanted = frozenset(bearers)
        for other, tags in self._tags.items():
            for tag in wanted.intersection(tags):
                for related, weight in bearers[tag]:
                    near = weight * tags[tag]
                    if max(weight, tags[tag]) < _FIRM and tag.isascii():
                        near *= _FIRM  # Two loose links through a third word.
                    if near > related.get(other, 0):
                        related[other] = near
        for key, related in links.items():
            for other in [o for o, near in related.items() if near < 1 and _conflict(key, o)]:
                del related[other]
        return links

    def _link_by_code(self, links: Links) -> None:
        coded, codes = _with_codes(links, _tables())
        differing = np.bitwise_count(codes[:, None] ^ self._codes).sum(2)
        agreement = 1 - differing / (64 * codes.shape[1])
        closeness = (agreement - _CHANCE_AGREEMENT) / (_FULL_AGREEMENT - _CHANCE_AGREEMENT)
        rows, columns = np.nonzero(closeness > _WEAKEST)
        found = np.minimum(closeness[rows, columns], 0.85).tolist()
        for row, column, value in zip(rows.tolist(), columns.tolist(), found, strict=True):
            links[coded[row]][self._coded[column]] = value


def _with_codes(keys: Iterable[str], tables: _Tables) -> tuple[list[str], NDArray[np.uint64]]:
    last = len(tables.codes)
    coded = [key for key in keys if tables.rows.get(key, last) < last]
    return coded, tables.codes[[tables.rows[key] for key in coded]]


@lru_cache(maxsize=100_000)
def _conflict(key: str, other: str) -> bool:
    """Opposites, and "killed" beside "injured", keep the same company and mean other things."""
    mine, theirs = meanings(key) & OUTCOMES, meanings(other) & OUTCOMES
    return are_opposite(key, other) or bool(mine and theirs and not mine & theirs)
