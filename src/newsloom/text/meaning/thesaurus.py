"""How close two words are in meaning, within English or Chinese and across the two.

Words are given by their stems. WordNet and CC-CEDICT give the listed links, and the signs of a
multilingual encoder's vectors give a likeness to any two common words.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from newsloom.text.meaning.concepts import OUTCOMES, meanings, opposite_words, words_for

Matrix = NDArray[np.float32]

_CONCEPT = 0.94
_FIRM = 0.78
_UNKNOWN_RARITY = 10.0
# The share of equal bits in two codes at which words are unrelated, and at which they are alike.
_CHANCE_AGREEMENT, _FULL_AGREEMENT = 0.54, 0.79


class Relations(NamedTuple):
    """One row for each of some words, and one column for each of others."""

    listed: Matrix
    """1 for the same word, and less for synonyms, translations and shared characters."""
    likeness: Matrix
    """From 0 to 1, by the company that they keep. Opposites are often alike."""
    opposed: NDArray[np.bool_]


class _Tables(NamedTuple):
    keys: list[str]
    rows: dict[str, int]
    rarity: list[int]
    starts: list[int]
    targets: NDArray[np.uint32]
    strengths: NDArray[np.int8]
    codes: NDArray[np.uint64]
    readings: dict[str, str]


def pinyin(text: str) -> str:
    """Chinese characters in Latin letters, as names are spelled."""
    return "".join(_tables().readings.get(char, char) for char in text)


def rarity(key: str) -> float:
    """The word's inverse document frequency in news: about 2 for "police", 8 for "seabird"."""
    row = _tables().rows.get(key)
    return _UNKNOWN_RARITY if row is None else _tables().rarity[row] / 10


def code_signs(key: str) -> NDArray[np.float64]:
    """The word's code as a vector of 1 and -1; zeros if it has none."""
    (code,) = _codes([key])
    signs: NDArray[np.float64] = (np.unpackbits(code.view(np.uint8)) * 2.0 - 1) * code.any()
    return signs


def is_person(key: str) -> bool:
    """Whether the word names a kind of person, as "firefighter" does."""
    return "person" in _links(key) or "person" in meanings(key)


def relate(keys: Sequence[str], others: Sequence[str]) -> Relations:
    """How each of `keys` stands to each of `others`."""
    bearers: dict[str, list[tuple[int, float]]] = defaultdict(list)
    for row, key in enumerate(keys):
        for tag, weight in _tags(key).items():
            bearers[tag].append((row, weight))
    listed = np.zeros((len(keys), len(others)), np.float32)
    for column, other in enumerate(others):
        tags = _tags(other)
        for tag in tags.keys() & bearers.keys():
            for row, weight in bearers[tag]:
                near = weight * tags[tag]
                if max(weight, tags[tag]) < _FIRM and tag.isascii():
                    near *= _FIRM  # Two loose links through a third word.
                listed[row, column] = max(near, listed[row, column])
    opposed = np.zeros(listed.shape, bool)
    columns = {other: column for column, other in enumerate(others)}
    for row, key in enumerate(keys):
        opposed[row, [columns[other] for other in columns.keys() & _opposites(key)]] = True
    return Relations(listed, _likeness(_codes(keys), _codes(others)), opposed)


class Vocabulary:
    """A large set of words, in which those like a given one are found quickly."""

    def __init__(self, keys: Sequence[str]) -> None:
        self._keys, self._known, self._codes = keys, frozenset(keys), _codes(keys)

    def alike(self, key: str, *, least: float) -> Iterator[tuple[str, float]]:
        """The words that are at least so close to `key`, with their closeness."""
        yield from (
            (k, near) for k, near in _tags(key).items() if near >= least and k in self._known
        )
        likeness = _likeness(_codes([key]), self._codes)[0] * _FIRM
        close: list[int] = np.flatnonzero(likeness >= least).tolist()
        yield from ((self._keys[at], likeness[at]) for at in close)


@cache
def _tables() -> _Tables:
    with np.load(Path(__file__).with_name("thesaurus.npz")) as arrays:
        keys = arrays["keys"].tobytes().decode().split()
        codes = arrays["codes"].view(np.uint64)
        return _Tables(
            keys,
            {key: row for row, key in enumerate(keys)},
            arrays["rarity"].tolist(),
            [0, *arrays["counts"].cumsum().tolist()],
            arrays["targets"],
            arrays["strengths"],
            np.vstack([codes, np.zeros_like(codes[:1])]),
            {entry[0]: entry[1:] for entry in arrays["readings"].tobytes().decode().split()},
        )


def _codes(keys: Sequence[str]) -> NDArray[np.uint64]:
    """A word without a code gets zeros."""
    tables = _tables()
    last = len(tables.codes) - 1
    return tables.codes[[min(tables.rows.get(key, last), last) for key in keys]]


def _likeness(codes: NDArray[np.uint64], others: NDArray[np.uint64]) -> Matrix:
    differing = np.bitwise_count(codes[:, None] ^ others).sum(2, dtype=np.float32)
    agreement = 1 - differing / (64 * codes.shape[1])
    likeness = (agreement - _CHANCE_AGREEMENT) / (_FULL_AGREEMENT - _CHANCE_AGREEMENT)
    known: Matrix = likeness.clip(0, 1) * np.outer(codes[:, 0] > 0, others[:, 0] > 0)
    return known


@lru_cache(maxsize=100_000)
def _links(key: str) -> dict[str, float]:
    """A negative strength marks an opposite."""
    tables = _tables()
    if (row := tables.rows.get(key)) is None:
        return {}
    span = slice(tables.starts[row], tables.starts[row + 1])
    pairs = zip(tables.targets[span].tolist(), tables.strengths[span].tolist(), strict=True)
    return {tables.keys[target]: strength / 100 for target, strength in pairs}


@lru_cache(maxsize=100_000)
def _tags(key: str) -> dict[str, float]:
    """What a word can share with another. Their closeness is the product of the two weights."""
    tags = {tag: weight for tag, weight in _links(key).items() if weight > 0}
    tags |= dict.fromkeys((f":{name}" for name in meanings(key)), _CONCEPT)
    if not key.isascii() and key.isalpha():
        tags |= dict.fromkeys(key, 0.68 if len(key) <= 2 else 0.6)
        tags |= {key[i : i + 2]: 0.85 for i in range(len(key) - 1)}
    return tags | {key: 1.0}


@lru_cache(maxsize=100_000)
def _opposites(key: str) -> frozenset[str]:
    """Opposites, and "injured" beside "killed", keep the same company and mean other things."""
    words = {other for other, strength in _links(key).items() if strength < 0} | opposite_words(key)
    if meanings(key) & OUTCOMES:
        words |= {word for outcome in OUTCOMES for word in words_for(outcome)}
    return frozenset(word for word in words if not meanings(key) & meanings(word)) - {key}
