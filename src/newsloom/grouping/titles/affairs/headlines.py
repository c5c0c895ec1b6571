"""A storyline's headlines, and the names that run through them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from newsloom.models import Elements, EntityType
from newsloom.text.names.lexicon import lexicon
from newsloom.text.tokens import fold

_CHARS_READ = 200
_NAMES_TRIED = 4
_LEAST_SUPPORT = 0.2
_IN_HEADLINES = {"United States": "U.S.", "Federal Reserve": "Fed", "European Union": "EU"}
_LATIN = re.compile("[a-z]")
_ADJECTIVE_ENDINGS = ("ian", "ican", "ean", "ese", "ish", ".")
_TOO_BROAD = ("United States", "中国")


@dataclass(frozen=True, slots=True)
class Subject:
    """A name, and the positions of the headlines that hold it."""

    name: str
    type: EntityType
    holders: frozenset[int]


@dataclass(frozen=True, slots=True)
class Headlines:
    written: list[str]
    folded: list[str]
    weights: list[float]
    """They add up to one."""

    @classmethod
    def of(cls, headlines: list[str], weights: list[float]) -> "Headlines":
        total = sum(weights)
        folded = [fold(headline[:_CHARS_READ]) for headline in headlines]
        return cls(headlines, folded, [weight / total for weight in weights])

    def share(self, holders: Iterable[int]) -> float:
        return sum(self.weights[index] for index in holders)

    def holding(self, words: str) -> frozenset[int]:
        wanted = fold(words)
        return frozenset(index for index, text in enumerate(self.folded) if _holds(text, wanted))

    def subjects(self, elements: Elements) -> list[Subject]:
        """The elements' names as the headlines shorten them, the affair's own name first."""
        # Local news seldom puts its town in the headline, so the first place needs no holder.
        lists: tuple[tuple[EntityType, tuple[str, ...], float], ...] = (
            ("location", elements.locations, _LEAST_SUPPORT),
            ("organization", elements.organizations, 0.1),
            ("person", elements.persons, 0.05),
        )
        scored = []
        for kind, names, prior in lists:
            for rank, name in enumerate(names[:_NAMES_TRIED]):
                subject = self._subject(name, kind)
                support = self.share(subject.holders) + prior / (1 + rank)
                scored.append((support / 2 if name in _TOO_BROAD else support, subject))
        scored.sort(key=lambda entry: -entry[0])
        return [subject for support, subject in scored if support >= _LEAST_SUPPORT]

    def _subject(self, name: str, kind: EntityType) -> Subject:
        name = _IN_HEADLINES.get(name, name)
        words = name.split() or [name]
        if kind == "person":
            return Subject(name, kind, self.holding(words[-1]))
        forms = [name]
        if kind == "organization" and len(words) > 2 and words[1].istitle():
            forms.append(" ".join(words[:2]))
        if kind == "organization" and len(words) > 1 and _is_proper(words[0]):
            forms.append(words[0])
        found = [Subject(form, kind, self.holding(form)) for form in forms]
        most = max(len(subject.holders) for subject in found)
        return next(subject for subject in found if 2 * len(subject.holders) >= most)


def _holds(headline: str, words: str) -> bool:
    """Whether the words are there, and not as a piece of a longer Latin word."""
    before, found, after = headline.partition(words)
    return bool(found) and not (words.isascii() and _LATIN.search(before[-1:] + after[:1]))


def _is_proper(word: str) -> bool:
    return lexicon("en").lowercase.get(word.lower(), 0) < 3 and not word.endswith(
        _ADJECTIVE_ENDINGS
    )
