"""How long a summary may be, and how its sentences are joined."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from newsloom.arrays import Ints
from newsloom.errors import InputError
from newsloom.models import Sentence
from newsloom.text.tokens import count_words

_CHINESE_STOPS = ("。", "！", "？", "。”")
_BEYOND_ANY_TEXT = 10**9


@dataclass(frozen=True, slots=True)
class Budget:
    """Ceilings on a summary's words and characters. At least one is set."""

    words: int | None = None
    chars: int | None = None

    def __post_init__(self) -> None:
        for name, value in (("words", self.words), ("chars", self.chars)):
            if value is not None and value < 1:
                raise InputError(f"{name} must be at least 1, not {value}")

    def fits(self, text: str) -> bool:
        return (self.chars is None or len(text) <= self.chars) and (
            self.words is None or count_words(text) <= self.words
        )

    def price(self, texts: Sequence[str]) -> tuple[Ints, int]:
        """Each text's cost, and the most that the chosen ones may cost together."""
        if self.chars is None:
            words = min(self.words or 0, _BEYOND_ANY_TEXT)
            return np.fromiter(map(count_words, texts), np.intp), words
        gaps = [not text.endswith(_CHINESE_STOPS) for text in texts]
        costs = np.fromiter(map(len, texts), np.intp) + np.array(gaps, np.intp)
        room = min(self.chars, _BEYOND_ANY_TEXT) + all(gaps)
        if self.words is None:
            return costs, room
        # Under two ceilings, a text costs the larger of its two shares.
        word_costs, word_room = Budget(words=self.words).price(texts)
        return np.maximum(costs * word_room, word_costs * room), room * word_room

    def tokens(self, *, chinese: bool) -> float:
        """About how many words, or Chinese characters, there is room for."""
        by_chars = min(self.chars or _BEYOND_ANY_TEXT, _BEYOND_ANY_TEXT) / (1.1 if chinese else 6)
        return max(1, min(self.words or _BEYOND_ANY_TEXT, by_chars))


def default_budget(reports: int, *, chinese: bool) -> Budget:
    """A short paragraph for one report, growing to a long one for a hundred or more."""
    words = round(min(200, 100 + 15 * np.log2(max(1, reports))))
    return Budget(words=round(1.7 * words) if chinese else words)


def usual_length(budget_tokens: float) -> float:
    """How long editors' summaries run under a ceiling: short ones stay well below theirs."""
    return budget_tokens * float(
        np.interp(budget_tokens, (40, 80, 130, 250, 300), (0.36, 0.5, 0.8, 0.9, 0.8))
    )


def join_sentences(sentences: Sequence[Sentence]) -> str:
    """One paragraph, except that a headline, having no full stop, ends its line."""
    parts = []
    for sentence in sentences:
        if sentence.text.endswith(_CHINESE_STOPS):
            parts += [sentence.text, ""]
        else:
            parts += [sentence.text, "\n" if sentence.citations[0].field == "title" else " "]
    return "".join(parts[:-1])
