"""Which articles and headlines use a word, in any of its forms."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import reduce
from heapq import nlargest
from operator import or_
from typing import NamedTuple

from newsloom.grouping.titles.phrases import Phrase
from newsloom.grouping.titles.sample import Sample
from newsloom.text.tokens import stem

_LEADING = 8


class Users(NamedTuple):
    """A bit for each article."""

    articles: int
    headlines: int


class Coverage:
    def __init__(
        self, sample: Sample, phrases: Iterable[Phrase], aptness: Mapping[str, float]
    ) -> None:
        self.sample = sample
        self._forms = defaultdict(list)
        for word in sample.places if sample.lang == "en" else ():
            self._forms[stem(word)].append(word)
        self._known: dict[str, Users] = {}
        words = [each for each in phrases if len(each.words) == 1 and each.head[1:]]
        leading = nlargest(_LEADING, words, key=lambda each: each.headlines.bit_count())
        self.leading = [*dict.fromkeys(self.of(each.head) for each in leading)]
        """Of the words that the most headlines have."""
        self.aptest = max((each.reach * aptness.get(each.head, 0) for each in words), default=0)
        """From 0 to 1, how far the articles agree on a kind of affair."""

    def of(self, word: str) -> Users:
        if word not in self._known:
            sample = self.sample
            forms = self._forms[stem(word)] if sample.lang == "en" else [word]
            places = [at for form in forms for at in sample.places[form]]
            self._known[word] = Users(
                reduce(or_, map(sample.articles.__getitem__, places)),
                reduce(or_, map(sample.headlines.__getitem__, places)),
            )
        return self._known[word]
