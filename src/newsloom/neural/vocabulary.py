"""Tokens and their ids. Tokens are folded; `spelling` gives them their written form again."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from newsloom.text.language import HAN
from newsloom.text.tokens import fold

TOKEN = re.compile(
    rf"[{HAN}]|\d+(?:[.,:]\d+)+|(?:[a-z]\.){{2,}}|[^\W_{HAN}]+|(?<=[a-z])'(?:s|t|d|m|re|ve|ll)\b|\S"
)
"""In folded text: a Chinese character, a number, initials, a word, a clitic or one symbol."""
STOPS = (".", "!", "?", "。")

_SPECIAL = ("<pad>", "<unknown>", "<start>", "<end>", "<source>")


def split_tokens(text: str) -> list[str]:
    return TOKEN.findall(fold(text))


def commonest_words(texts: Iterable[str], size: int) -> list[str]:
    """The words for a `Vocabulary` of at most `size`, commonest first."""
    counts: Counter[str] = Counter()
    for text in texts:
        counts.update(split_tokens(text))
    return [*_SPECIAL, *(word for word, _ in counts.most_common(size - len(_SPECIAL)))]


class Vocabulary:
    """A source's words that are not in it take the ids after its own, so they can be copied."""

    pad, unknown, start, end, separator = range(len(_SPECIAL))

    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        self.ids = {word: index for index, word in enumerate(words)}

    def __len__(self) -> int:
        return len(self.words)

    @property
    def unwritable(self) -> list[int]:
        """The ids that no summary may hold."""
        return sorted({self.pad, self.unknown, self.start, self.separator} - {self.end})

    def split(self, text: str) -> list[str]:
        return split_tokens(text)

    def encode(self, tokens: Iterable[str], unseen: Mapping[str, int]) -> list[int]:
        ids, unknown = self.ids, self.unknown
        return [ids[token] if token in ids else unseen.get(token, unknown) for token in tokens]

    def unseen(self, tokens: Iterable[str]) -> dict[str, int]:
        missing = dict.fromkeys(token for token in tokens if token not in self.ids)
        return {token: index for index, token in enumerate(missing, len(self))}

    def decode(self, ids: Iterable[int], unseen: Mapping[str, int]) -> list[str]:
        """The tokens, as `split_tokens` would give them."""
        extra, skipped = list(unseen), self.unwritable
        return [
            self.words[index] if index < len(self) else extra[index - len(self)]
            for index in ids
            if index not in skipped
        ]
