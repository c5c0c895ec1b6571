"""How rare each term is: in the archive, and in news at large."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from newsloom.grouping.profiles import FIRST_CHINESE_TERM, TERMS, USAGE_BITS, Profiles

LEVELS = 16
"""A term in every article has level 0; each level is rarer by `LEVEL_STEP` nats."""
LEVEL_STEP = 0.6
BACKGROUND_FILE = Path(__file__).parents[1] / "weights" / "background.npz"

# An archive's counts are shrunk towards the background as if it held this many more articles.
_PRIOR_ARTICLES = 30.0


class Rarity:
    """In how many articles each term occurs. Term 0 of each script counts the articles."""

    def __init__(self) -> None:
        self.counts = np.zeros(TERMS, np.uint32)

    def add(self, profiles: Profiles) -> None:
        terms = profiles.entries >> USAGE_BITS
        firsts = terms[profiles.bounds[:-1][np.diff(profiles.bounds) > 0]]
        scripts = firsts // FIRST_CHINESE_TERM * FIRST_CHINESE_TERM
        np.add.at(self.counts, np.concatenate((terms, scripts)), np.uint32(1))

    def add_packed(self, packed: bytes) -> None:
        terms, counts = np.frombuffer(packed, "<u4").reshape(2, -1)
        np.add.at(self.counts, terms, counts)

    def pack(self) -> bytes:
        terms = np.flatnonzero(self.counts > 0)
        return np.array((terms, self.counts[terms]), "<u4").tobytes()

    def levels(self, terms: NDArray[np.uint32]) -> NDArray[np.uint8]:
        """Each term's level in the archive times `LEVELS`, plus its background level."""
        levels, counts = background_levels().take(terms), self.counts.take(terms)
        articles = self.counts.take(terms // FIRST_CHINESE_TERM * FIRST_CHINESE_TERM)
        expected = _PRIOR_ARTICLES * np.exp(np.float32(-LEVEL_STEP) * levels)
        share = (counts + expected) / (articles + _PRIOR_ARTICLES)
        levels += LEVELS * to_levels(share) * (counts > 0)
        return levels

    def ubiquity(self, terms: NDArray[np.uint32]) -> NDArray[np.float32]:
        """The share of a pair's fellow articles that have each term too: near 1 for a search word.

        A level cannot tell this, since a small archive's counts are shrunk to the background.
        """
        articles = self.counts[terms // FIRST_CHINESE_TERM * FIRST_CHINESE_TERM]
        others = np.maximum(self.counts[terms].astype(np.float32) - 2, 0)
        return np.asarray(others / np.maximum(articles.astype(np.float32) - 1, 1))


def to_levels(share: NDArray[np.floating]) -> NDArray[np.uint8]:
    """The level of terms that occur in this share of articles."""
    return np.asarray(np.clip(0.5 - np.log(share) / LEVEL_STEP, 0, LEVELS - 1), np.uint8)


@cache
def background_levels() -> NDArray[np.uint8]:
    levels = np.full(TERMS, LEVELS - 1, np.uint8)
    with np.load(BACKGROUND_FILE) as known:
        levels[np.cumsum(known["gaps"])] = known["levels"]
    return levels
