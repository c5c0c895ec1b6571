"""Find the name that an archive was searched for, so that it can link nothing.

Every article of a keyword export has the name, but so has every clipping on one affair. The
clippings are told by how much they still have in common once the name is taken out. The two
overlap, so the models are told this cohesion too, and trained on both kinds with and without.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from newsloom.grouping.profiles import FIRST_CHINESE_TERM, USAGE_BITS, Kind, Profiles
from newsloom.grouping.vectors.rarity import LEVELS, background_levels
from newsloom.grouping.vectors.views import NAME_KINDS

SAMPLE = 100
"""So many articles, spread evenly through an archive, are enough to go by."""
_FEWEST_ARTICLES = 5
_LEAST_SHARE = 0.6
_TAGGED_SHARE = 0.25
"""The tagger often misses a name that opens a headline."""
ONE_AFFAIR = 0.11
"""From this cohesion on, the shared names are kept."""

Terms = NDArray[np.uint32]


class Search(NamedTuple):
    terms: Terms
    """Of the names that most articles of a script share, with little else."""
    cohesion: tuple[float, ...]
    """For other articles and for Chinese ones: their likeness beside such names; -1 without any."""


def find_search(sample: Profiles, one_affair: float) -> Search:
    owners = np.arange(len(sample.bounds) - 1).repeat(np.diff(sample.bounds))
    chinese = sample.entries >> USAGE_BITS >= FIRST_CHINESE_TERM
    is_word = sample.entries >> 7 & 7 != Kind.SOURCE
    scripts = (is_word & ~chinese, is_word & chinese)
    found = [_shared_names(sample.entries[own], owners[own]) for own in scripts]
    searched = [terms if cohesion < one_affair else terms[:0] for terms, cohesion in found]
    return Search(np.concatenate(searched), tuple(cohesion for _, cohesion in found))


def without_terms(profiles: Profiles, terms: Terms) -> Profiles:
    if not len(terms):
        return profiles
    dropped = np.isin(profiles.entries >> USAGE_BITS, terms)
    bounds = profiles.bounds - np.flatnonzero(dropped).searchsorted(profiles.bounds)
    return Profiles(profiles.entries[~dropped], bounds)


def _shared_names(entries: Terms, owners: NDArray[np.int64]) -> tuple[Terms, float]:
    listed = np.right_shift(entries, USAGE_BITS, dtype=np.uint32)
    terms, which, counts = np.unique(listed, return_inverse=True, return_counts=True)
    kinds, levels = entries >> 7 & 7, background_levels()[terms]
    named = np.bincount(which, np.isin(kinds, NAME_KINDS) | (kinds == Kind.PAIR))
    is_name = (named >= _TAGGED_SHARE * counts) | (levels == LEVELS - 1)
    searched = is_name & (counts >= max(_FEWEST_ARTICLES, _LEAST_SHARE * len(np.unique(owners))))
    if not searched.any():
        return terms[:0], -1
    rest = ~searched[which] & (kinds != Kind.PAIR)
    return terms[searched], _cohesion(which[rest], owners[rest], levels[which[rest]])


def _cohesion(
    terms: NDArray[np.int64], owners: NDArray[np.int64], levels: NDArray[np.uint8]
) -> float:
    """The mean cosine of two articles, with each term weighted by its rarity in news at large."""
    weights = levels + 0.5
    weights /= np.sqrt(np.bincount(owners, weights**2))[owners]
    count = len(np.unique(owners))
    if count < 2:
        return 1  # The articles are their names and nothing else.
    return float((np.bincount(terms, weights) ** 2).sum() - count) / (count * (count - 1))
