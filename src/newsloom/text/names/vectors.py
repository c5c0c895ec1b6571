"""The tagger's vectors of the words that it has met lately."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import chain
from typing import Generic, TypeVar

from newsloom.text.names.network import network

Word = TypeVar("Word", bound=Hashable)

_MOST_REMEMBERED = 150_000


class Vectors(Generic[Word]):
    """`describe` gives the features of each of a word's tokens, and none for a word not to keep."""

    def __init__(self, lang: str, describe: Callable[[Word], Sequence[Sequence[str]]]) -> None:
        self._lang, self._describe = lang, describe
        self._known: dict[Word, bytes] = {}

    def including(self, words: Iterable[Word]) -> Mapping[Word, bytes]:
        """A table with these words in it. All that are new are embedded at once."""
        known = self._known
        if len(known) > _MOST_REMEMBERED:
            known = self._known = {}  # Another thread may still be reading the old one.
        new = {word: self._describe(word) for word in set(words).difference(known)}
        tagger, start = network(self._lang), 0
        embedded = tagger.embed(chain.from_iterable(new.values()))
        for word, tokens in new.items():
            if tokens:
                end = start + len(tokens) * tagger.vector_bytes
                known[word], start = embedded[start:end], end
        return known
