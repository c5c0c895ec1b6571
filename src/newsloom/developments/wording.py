"""What a sentence's words alone say of it: that it tells of a deed, a forecast or a comment."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, pairwise, repeat

import numpy as np

from newsloom.arrays import Floats
from newsloom.text.language import has_han
from newsloom.text.tokens import stem, words

_OPENING_WORDS = 12
_LONGEST = 70
_USUAL_PHRASES = 20
_MOST_KEPT = 4096
"""The ranking and then the editor read the same contenders and headlines."""


@lru_cache(maxsize=_MOST_KEPT)
def phrases(text: str) -> tuple[str, ...]:
    """Its stems, words and pairs of words, with the opening ones marked as well."""
    plain = ["0" if word[0].isdigit() else word for word in words(text)[:_LONGEST]]
    if has_han(text):
        roots = [*plain, *(f"~{char}" for word in plain for char in word if not char.isascii())]
    else:
        roots = [*map(stem, plain), *(f"={word}" for word in plain)]
    opening = [f"^{word}" for word in plain[:_OPENING_WORDS]]
    pairs = [f"{first}_{second}" for first, second in pairwise(["^", *plain, "$"])]
    return tuple(dict.fromkeys((*roots, *opening, *pairs)))


def phrase_scale(count: int) -> float:
    """What each of a sentence's phrases counts for, so that length alone decides nothing."""
    return float((count + _USUAL_PHRASES) ** -0.5)


@dataclass(frozen=True)
class Wording:
    """Linear models over phrases. `weights` has a row a phrase and a column for each of `names`."""

    names: tuple[str, ...]
    phrases: Sequence[str]
    weights: Floats
    bias: Floats
    """A row for text without Chinese, and one for text with it."""

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {phrase: row for row, phrase in enumerate(self.phrases)}

    def score(self, texts: Sequence[str]) -> dict[str, Floats]:
        """Each model's log-odds for each text."""
        found = [phrases(text) for text in texts]
        counts = np.array([len(own) for own in found], np.intp)
        rows = np.fromiter(map(self._rows.get, chain.from_iterable(found), repeat(-1)), np.intp)
        weights = self.weights[rows] * (rows >= 0)[:, None]
        # Even an empty text has the pair of its start and its end, so no run is empty.
        sums = np.add.reduceat(weights, counts.cumsum() - counts)
        scales = np.array([phrase_scale(count) for count in counts.tolist()])
        odds = self.bias[[int(has_han(text)) for text in texts]] + scales[:, None] * sums
        return dict(zip(self.names, odds.T, strict=True))
