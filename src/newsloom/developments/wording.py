"""What a sentence's words alone say of it: that it tells of a deed, a forecast or a comment."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from newsloom.arrays import Floats
from newsloom.text.language import has_han
from newsloom.text.tokens import stem, words

_OPENING_WORDS = 12
_LONGEST = 70
_USUAL_PHRASES = 20


def phrases(text: str) -> list[str]:
    """Its stems, words and pairs of words, with the opening ones marked as well."""
    plain = ["0" if word[0].isdigit() else word for word in words(text)[:_LONGEST]]
    if has_han(text):
        roots = [*plain, *(f"~{char}" for word in plain for char in word if not char.isascii())]
    else:
        roots = [*map(stem, plain), *(f"={word}" for word in plain)]
    opening = [f"^{word}" for word in plain[:_OPENING_WORDS]]
    pairs = [f"{first}_{second}" for first, second in pairwise(["^", *plain, "$"])]
    return list(dict.fromkeys((*roots, *opening, *pairs)))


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
        rows, odds = self._rows, self.bias[[int(has_han(text)) for text in texts]]
        for number, text in enumerate(texts):
            own = phrases(text)
            known = [rows[phrase] for phrase in own if phrase in rows]
            odds[number] += phrase_scale(len(own)) * self.weights.take(known, axis=0).sum(axis=0)
        return dict(zip(self.names, odds.T, strict=True))
