"""The candidates of one job, indexed once, with reprints set aside so that they carry no weight."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from operator import attrgetter

import numpy as np

from newsloom.arrays import Bools, Floats, Ints, starts_run
from newsloom.days import day_number
from newsloom.extracts.candidates import Candidate
from newsloom.extracts.judges import shipped_judges
from newsloom.extracts.terms import Terms, index_terms
from newsloom.models import Article
from newsloom.text.misprints import is_misprinted
from newsloom.text.ngrams import index_grams

_REPRINT_SHARE = 0.7
_REPRINT_WEIGHT = 0.05
_MOST_KEPT = 64


class Pool:
    """Sentences are named by their index in `candidates`. Arrays have one entry for each."""

    def __init__(self, articles: Sequence[Article], candidates: Sequence[Candidate]) -> None:
        self.articles = articles
        self.candidates: list[Candidate] = []
        self.echoes: dict[int, list[Candidate]] = {}
        """The reprints' word-for-word copies of a sentence. They are cited, and nothing more."""
        self._voices = np.arange(len(articles))
        self._set_reprints_aside(candidates)
        self.texts = [candidate.text for candidate in self.candidates]
        self.position = np.array([candidate.position for candidate in self.candidates], np.intp)
        self.rank = np.array([candidate.rank for candidate in self.candidates], np.intp)
        self.voice = self._voices[self.position]
        """The position of the article, or of the one that it reprints."""
        self.weight: Floats = np.where(self.voice == self.position, 1.0, _REPRINT_WEIGHT)
        chances = np.array([candidate.judged[-4:] for candidate in self.candidates]).reshape(-1, 4)
        self.alone, self.needs_subject, self.needs_previous, self.unfit = chances.T
        self.opinion = np.array([candidate.opinion for candidate in self.candidates])
        self.grams = index_grams(self.texts)
        self.terms = index_terms(self.grams)
        self._shared: dict[int, Floats] = {}

    def __len__(self) -> int:
        return len(self.candidates)

    @cached_property
    def body(self) -> Bools:
        """The sentences of texts, and the headlines of articles that have no text."""
        has_text = np.zeros(len(self.articles), np.bool_)
        has_text[self.voice[self.rank >= 0]] = True
        body: Bools = (self.rank >= 0) | ~has_text[self.voice]
        return body

    @cached_property
    def meanings(self) -> Terms:
        """The terms with common synonyms made one, for telling whether a fact is the same."""
        return index_terms(self.grams, synonyms=True)

    @cached_property
    def chinese(self) -> bool:
        han = self.grams.tokens.han
        return bool(2 * np.count_nonzero(han) > len(han))

    @cached_property
    def in_chinese(self) -> Bools:
        """Whether each sentence is mostly Chinese."""
        tokens = self.grams.tokens
        han: Bools = 2 * np.bincount(tokens.sentence, tokens.han, len(self)) > self.grams.lengths
        return han

    @cached_property
    def part(self) -> Ints:
        """A number that the sentences of one text share. A headline has its own."""
        return starts_run(2 * self.position + (self.rank < 0)).cumsum()

    @cached_property
    def phrasing(self) -> dict[str, Floats]:
        """Log-odds from each sentence's words alone, such as that it is a "forecast"."""
        return shipped_judges().phrasing.score(self.grams)

    @cached_property
    def rarity(self) -> Floats:
        """For each term, how rare it is in news at large."""
        return np.append(shipped_judges().phrasing.rarity(self.grams), 0)

    @cached_property
    def day(self) -> Ints:
        """The day of publication, counted from any one origin; 0 where there is none."""
        return np.array([day_number(article.day) for article in self.articles])[self.position]

    def is_misprinted(self, index: int) -> bool:
        """Such slips are too rare and too various for the judges to have learned them."""
        return bool(self.rank[index] >= 0) and is_misprinted(self.texts[index])

    def shared(self, index: int) -> Floats:
        """How many of `meanings` each sentence shares with one of them."""
        if index not in self._shared:
            if len(self._shared) == _MOST_KEPT:
                self._shared.clear()
            self._shared[index] = self.meanings.shared(index)
        return self._shared[index]

    def _set_reprints_aside(self, candidates: Sequence[Candidate]) -> None:
        """An article is a reprint if it is marked so, or if most of its text came before."""
        first_index: dict[str, int] = {}
        first_of_family: dict[str, int] = {}
        for position, group in groupby(candidates, attrgetter("position")):
            article, own = self.articles[position], list(group)
            original = position
            if family := article.copy_of or article.id:
                original = first_of_family.setdefault(family, position)
            if original == position:
                original = self._original(own, first_index)
            self._voices[position] = self._voices[original]
            for candidate in own:
                index = first_index.setdefault(candidate.text, len(self.candidates))
                if (
                    original == position
                    or index == len(self.candidates)
                    or self._adds_body(candidate, index)
                ):
                    self.candidates.append(candidate)
                else:
                    self.echoes.setdefault(index, []).append(candidate)

    def _adds_body(self, candidate: Candidate, index: int) -> bool:
        return self.candidates[index].rank < 0 <= candidate.rank

    def _original(self, own: list[Candidate], first_index: dict[str, int]) -> int:
        body = [candidate.text for candidate in own if candidate.rank >= 0] or [own[0].text]
        copied: Counter[int] = Counter()
        for text in body:
            if (index := first_index.get(text, len(self.candidates))) < len(self.candidates):
                copied[self.candidates[index].position] += len(text)
        if copied.total() < _REPRINT_SHARE * sum(map(len, body)):
            return own[0].position
        return copied.most_common(1)[0][0]
