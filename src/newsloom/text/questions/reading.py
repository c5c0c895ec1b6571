"""Read a question: the kind of answer that it wants, the words to look for, and its period."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import NamedTuple

from newsloom.text.dates import DateMention, find_dates
from newsloom.text.entities import find_entities
from newsloom.text.language import HAN, has_han
from newsloom.text.lexicon import any_of, word_labels, word_set
from newsloom.text.meaning.parsing import word_keys
from newsloom.text.meaning.thesaurus import is_person
from newsloom.text.stopwords import STOPWORDS
from newsloom.text.tagging import tagged
from newsloom.text.tokens import fold, stem

_RUN = re.compile(rf"([{HAN}]+)|(?:[a-z]\.)+[a-z]\b|[^\W_{HAN}]+")
_MOST_KEYWORDS = 24
_NOUN_REACH = 4


class Keyword(NamedTuple):
    """A word of the question that is looked for."""

    text: str
    key: str
    """Its stem, or its folded characters."""
    role: str
    """"name", "date", "verb" or "word"."""
    start: int


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    wants: str
    """amount, count, share, duration, age, day, person, place, organization, name, cause,
    outcome or thing."""
    keywords: tuple[Keyword, ...]
    focus: str
    """The key of the noun that is asked about, as "jobs" is in "how many jobs"; or ""."""
    period: tuple[date, date] | None
    looks_ahead: bool
    """Whether it asks about a plan or a forecast."""
    chinese: bool


class Wording:
    """A text in the form in which keywords are looked for."""

    __slots__ = ("_folded", "_keys")

    def __init__(self, text: str) -> None:
        self._folded = fold(text)
        self._keys = f" {' '.join(word_keys(self._folded))} "

    def holds(self, key: str) -> float:
        """1 if it has the word. A Chinese word may be there in part, as when it is shortened."""
        if key.isascii() or not has_han(key):
            return float(f" {key} " in self._keys)
        if key in self._folded:
            return 1.0
        pairs = [key[at : at + 2] in self._folded for at in range(len(key) - 1)] or [False]
        characters = [character in self._folded for character in key]
        return 0.5 * sum(pairs) / len(pairs) + 0.35 * (sum(characters) / len(key)) ** 2

    def holds_pair(self, first: str, second: str) -> bool:
        """Whether it has the two words in a row."""
        return f" {first} {second} " in self._keys or (
            has_han(first + second) and first + second in self._folded
        )


def read_question(text: str, today: date | None = None) -> Question:
    """ "Last week" and the like count from `today`."""
    folded = fold(text)
    asking = _asking_words(folded)
    start, end = asking.span() if asking else (len(text), len(text))
    dates = [each for each in find_dates(text, today) if each.end <= start or end <= each.start]
    words = list(_keywords(text, f"{folded[:start]}{'?' * (end - start)}{folded[end:]}", dates))
    wants = word_labels("questions.asking")[asking[0]] if asking else "open"
    noun = _noun_asked_about(words, folded, start, end)
    if wants == "open":
        wants = _kind_of(noun) or "thing"
    elif wants in ("count", "outcome") and noun and has_han(noun.key):
        wants = _nouns().get(noun.key, wants)
    spoken = {*_RUN.findall(folded), *(word.key for word in words), *folded.split()}
    return Question(
        text,
        wants,
        tuple({word.key: word for word in words}.values())[:_MOST_KEYWORDS],
        noun.key if noun else "",
        _period(dates),
        any(word_labels("meaning.modality").get(word) == "planned" for word in spoken),
        has_han(text),
    )


def is_question(text: str) -> bool:
    """Whether what was typed into a search box reads as a question."""
    folded = fold(text).strip()
    asking = _asking_words(folded)
    if has_han(folded):
        return folded.endswith("?") or bool(asking and len(asking[0]) > 1 and len(folded) > 5)
    opens = asking and not asking.start() and not text.lstrip()[: asking.end()].isupper()
    return folded.endswith("?") or bool(opens and len(folded.split()) > 3)


def _asking_words(folded: str) -> re.Match[str] | None:
    """English asks with its first such word, and Chinese with its last."""
    found = list(_asking().finditer(folded))
    return found[-has_han(folded)] if found else None


def _keywords(text: str, folded: str, dates: list[DateMention]) -> Iterator[Keyword]:
    names = find_entities(text) if has_han(text) else []
    for start, word, tag in _words(folded):
        typed = text[start : start + len(word)]
        is_name = not typed.islower() and word.isascii() and word[0].isalpha() and start > 0
        if (word in STOPWORDS and not (typed.isupper() and len(word) > 1)) or (
            word in word_set("questions.framing")
        ):
            continue
        if any(each.start <= start < each.end for each in dates):
            role = "date"
        elif is_name or any(each.start <= start < each.end for each in names):
            role = "name"
        else:
            role = "verb" if tag == "v" else "word"
        yield Keyword(typed, word if has_han(word) else "".join(word_keys(word)), role, start)


def _words(folded: str) -> Iterator[tuple[int, str, str]]:
    for run in _RUN.finditer(folded):
        start, word = run.start(), run[0]
        if not run[1]:
            is_verb = word.endswith("ed") or word in word_set("tense.irregular_past")
            yield start, word, "v" * is_verb
            continue
        for word, tag in tagged(run[0]):
            yield start, word, tag
            start += len(word)


def _noun_asked_about(words: list[Keyword], folded: str, start: int, end: int) -> Keyword | None:
    """One of the first words after the asking word, or in Chinese else the last before it."""
    common = [word for word in words if word.role in ("word", "verb") or has_han(word.key)]
    after = [word for word in common if word.start >= end]
    if has_han(folded):
        before = [word for word in common if word.start < start][-1:]
        near = [word for word in after[:2] if word.start <= end + 2] + before
        return next((word for word in near if word.key in _nouns()), near[0] if near else None)
    run: list[Keyword] = []
    for word in after[:_NOUN_REACH]:
        gap = folded[run[-1].start + len(run[-1].text) if run else end : word.start].split()
        is_parted = STOPWORDS.intersection(gap) - (set() if run else word_set("questions.leading"))
        if is_parted or (run and word.role == "verb"):
            break
        run.append(word)
    return next((word for word in run if _kind_of(word)), run[0] if run else None)


def _kind_of(noun: Keyword | None) -> str | None:
    if noun is None:
        return None
    return _nouns().get(noun.key) or ("person" if is_person(noun.key) else None)


def _period(dates: list[DateMention]) -> tuple[date, date] | None:
    placed = [(each.first, each.last) for each in dates if each.first and each.last]
    return (min(first for first, _ in placed), max(last for _, last in placed)) if placed else None


@cache
def _nouns() -> dict[str, str]:
    return {stem(word): kind for word, kind in word_labels("questions.nouns").items()}


@cache
def _asking() -> re.Pattern[str]:
    english, chinese = any_of("questions.asking", "en"), any_of("questions.asking", "zh")
    return re.compile(rf"\b{english}\b|(?!几乎|几内亚|哪怕){chinese}")
