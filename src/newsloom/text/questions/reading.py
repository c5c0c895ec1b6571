"""Read a question: the kind of answer that it wants, the words to look for, and its period."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import NamedTuple

from newsloom.models import Entity
from newsloom.text.dates import DateMention, find_dates
from newsloom.text.entities import find_entities
from newsloom.text.language import HAN, has_han
from newsloom.text.lexicon import any_of, word_labels, word_set
from newsloom.text.meaning.concepts import OUTCOMES, direction, meanings, stems_of, words_for
from newsloom.text.meaning.parsing import word_keys
from newsloom.text.meaning.thesaurus import is_person
from newsloom.text.stopwords import STOPWORDS
from newsloom.text.tagging import tagged
from newsloom.text.tokens import fold, stem

_MOST_KEYWORDS = 24
_NOUN_REACH = 4
_FIGURES = ("amount", "count", "share", "duration", "age", "score")


class Keyword(NamedTuple):
    """A word of the question that is looked for."""

    text: str
    key: str
    """Its stem, or its folded characters."""
    role: str
    """"name", "date", "verb" or "word"."""
    start: int

    @property
    def kin(self) -> frozenset[str]:
        """The stems that news often uses in its place."""
        common = meanings(self.key) if self.role in ("word", "verb") else ()
        return frozenset().union(*map(words_for, common))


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
    gap: str
    """Where a statement would have the answer: "first", "last" or "inside"."""
    chinese: bool
    toll: str = ""
    """The outcome whose casualties it asks to count, such as "dead"; or ""."""

    @property
    def wants_words(self) -> bool:
        """Whether it asks what somebody said."""
        said = stems_of("questions.wording").intersection(word_keys(fold(self.text)))
        return bool(said) and self.wants in ("thing", "outcome")


class Wording:
    """A text in the form in which keywords are looked for."""

    __slots__ = ("_folded", "_keys", "_words")

    def __init__(self, text: str) -> None:
        self._folded = fold(text)
        self._words = word_keys(self._folded)
        self._keys = f" {' '.join(self._words)} "

    def holds_any(self, keys: frozenset[str]) -> bool:
        """Whether it has one of the words whole."""
        return not keys.isdisjoint(self._words)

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
    """Relative dates, such as "last week", count from `today`."""
    folded = fold(text)
    asking = _asking_words(folded)
    start, end = asking.span() if asking else (len(text), len(text))
    dates = [each for each in find_dates(text, today) if each.end <= start or end <= each.start]
    words = list(_keywords(text, f"{folded[:start]}{'?' * (end - start)}{folded[end:]}", dates))
    wants = word_labels("questions.asking")[asking[0]] if asking else "open"
    noun = None
    if has_han(text) or wants in ("open", "count", "amount", "person"):
        noun = _noun_asked_about(words, folded, start, end, is_counted=wants != "person")
    wants = _narrowed(wants, noun, words, folded[:start], folded[start:end], folded[end:])
    if noun and noun.key in stems_of("questions.empty") and len(words) > 1:
        words.remove(noun)
    spoken = {*(word.key for word in words), *folded.split(), *filter(has_han, folded)}
    return Question(
        text,
        wants,
        tuple({word.key: word for word in words}.values())[:_MOST_KEYWORDS],
        noun.key if noun else "",
        _period(dates),
        any(word_labels("meaning.modality").get(word) == "planned" for word in spoken),
        _gap(words, folded, start),
        has_han(text),
        _toll_asked(words) if wants in ("count", "amount") else "",
    )


def is_question(text: str) -> bool:
    """Whether what was typed into a search box reads as a question."""
    folded = fold(text).strip()
    asking = _asking_words(folded)
    if has_han(folded):
        is_word = asking and (asking[0][1:] or asking[0] in dict(tagged(folded)))
        return folded.endswith("?") or bool(is_word and len(folded) > 5)
    opens = asking and not asking.start() and not text.lstrip()[: asking.end()].isupper()
    return folded.endswith("?") or bool(opens and len(folded.split()) > 3)


def _asking_words(folded: str) -> re.Match[str] | None:
    """English asks with its first such word, and Chinese with its last."""
    found = list(_asking().finditer(folded))
    return found[-has_han(folded)] if found else None


def _toll_asked(words: list[Keyword]) -> str:
    outcomes = {name for word in words for name in meanings(word.key) & OUTCOMES}
    return outcomes.pop() if len(outcomes) == 1 else ""


def _keywords(text: str, folded: str, dates: list[DateMention]) -> Iterator[Keyword]:
    names = find_entities(text) if has_han(text) else []
    persons = [each for each in names if each.type == "person"]
    for start, word, tag in _words(folded, persons):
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
        typed = word_labels("meaning.phrases").get(word, typed)
        word = word_labels("meaning.phrases").get(word, word)
        yield Keyword(typed, word if has_han(word) else "".join(word_keys(word)), role, start)


def _words(folded: str, persons: list[Entity]) -> Iterator[tuple[int, str, str]]:
    for run in _runs().finditer(folded):
        start, word = run.start(), run[0]
        if " " in word:
            yield start, word, "v"
        elif not run[1]:
            is_verb = word.endswith("ed") or word in word_set("tense.irregular_past")
            yield start, word, "v" * is_verb
        else:
            yield from _chinese_words(folded, start, run.end(), persons)


def _chinese_words(
    folded: str, start: int, end: int, persons: list[Entity]
) -> Iterator[tuple[int, str, str]]:
    """The dictionary would cut a person's name that it lacks into common words."""
    inside = [each for each in persons if start <= each.start and each.end <= end]
    for first, last in [*((each.start, each.end) for each in inside), (end, end)]:
        for word, tag in tagged(folded[start:first]):
            yield start, word, tag
            start += len(word)
        if first < last:
            yield first, folded[first:last], "nr"
        start = last


def _noun_asked_about(
    words: list[Keyword], folded: str, start: int, end: int, *, is_counted: bool
) -> Keyword | None:
    """The head of the phrase after the asking word, or in Chinese else the last word before it."""
    after = [word for word in words if word.start >= end and word.role != "date"]
    if has_han(folded):
        before = [word for word in words if word.start < start][-1:]
        near = [word for word in after[:2] if word.start <= end + 2] + before
        return next((word for word in near if _kind_of(word.key)), near[0] if near else None)
    run: list[Keyword] = []
    for word in after[:_NOUN_REACH]:
        gap = folded[run[-1].start + len(run[-1].text) if run else end : word.start]
        little = STOPWORDS.intersection(word_keys(gap) + gap.split())
        if little == {"s"} or gap.startswith("'s"):
            run.clear()  # An owner, as in "the bank's fine".
        elif word.role == "verb" or not (
            _goes_on(run[-1], word, little) if run else _opens(word, little, folded, is_counted)
        ):
            break
        run.append(word)
    common = [word for word in run if word.role != "name"]
    typed = [word for word in common if word.key in _nouns() or is_person(word.key)]
    scores = [word for word in typed if _kind_of(word.key) == "score"]  # "The vote count".
    return (scores or typed or common or run)[-1] if run else None


def _opens(word: Keyword, little: frozenset[str], folded: str, is_counted: bool) -> bool:
    """Not the verb after "who", nor the subject of "how much was Okoye paid"."""
    if not little:
        return is_counted
    is_subject = word.role == "name" and "the" not in little and "'s" not in folded[word.start :]
    return little <= word_set("questions.leading") and not is_subject


def _goes_on(last: Keyword, word: Keyword, little: frozenset[str]) -> bool:
    """A plural mostly ends its phrase."""
    is_plural = last.role == "word" and last.text.endswith("s") and not last.text.endswith("ss")
    return not little and (not is_plural or word.key in _nouns())


def _gap(words: list[Keyword], folded: str, start: int) -> str:
    """Where a statement of the answer would have it: "first", "last" or "inside"."""
    if has_han(folded):
        before = sum(word.start < start for word in words)
        return "first" if not before else "last" if before >= len(words) - 1 else "inside"
    return "first" if word_set("questions.inverting").isdisjoint(folded.split()[:5]) else "last"


def _narrowed(
    wants: str, noun: Keyword | None, words: list[Keyword], before: str, asking: str, after: str
) -> str:
    """The kind that the asking word leaves open, by the noun or else the verb."""
    kind = _kind_of(noun.key) if noun else None
    if wants == "count" and has_han(asking):
        # 多少 asks for a count only before a measure word or a noun.
        return kind if kind in _FIGURES else wants if has_han(after) else "amount"
    if wants != "open":
        return wants
    if kind:
        return kind
    if noun and asking != "what" and any(map(is_person, _endings(noun.key)[:-1] or [noun.key])):
        return "person"
    if asking == "what" and any(_is_of_figures(word, after) for word in words):
        return "amount"
    if before.endswith(("在", "去")):
        return "place"
    is_called = bool(words) and words[-1].key in stems_of("questions.calling")
    is_choice = bool(noun) and asking in word_set("questions.choosing")
    return "name" if is_choice or is_called else "thing"


def _is_of_figures(word: Keyword, after: str) -> bool:
    """ "What did it cost", or "what did the rate fall to"."""
    is_level = bool(direction(word.key)) and after.rstrip("? ").endswith((" to", " by"))
    return is_level or word.key in stems_of("questions.paying")


def _kind_of(noun: str) -> str | None:
    return next((_nouns()[each] for each in _endings(noun) if each in _nouns()), None)


def _endings(noun: str) -> list[str]:
    """A Chinese compound is of the kind of its ending. The longest comes first."""
    return [noun[at:] for at in range(len(noun))] if has_han(noun) else [noun]


def _period(dates: list[DateMention]) -> tuple[date, date] | None:
    placed = [(each.first, each.last) for each in dates if each.first and each.last]
    return (min(first for first, _ in placed), max(last for _, last in placed)) if placed else None


@cache
def _nouns() -> dict[str, str]:
    return {stem(word): kind for word, kind in word_labels("questions.nouns").items()}


@cache
def _asking() -> re.Pattern[str]:
    english, chinese = any_of("questions.asking", "en"), any_of("questions.asking", "zh")
    return re.compile(rf"\b{english}\b|(?!{any_of('questions.telling')}){chinese}")


@cache
def _runs() -> re.Pattern[str]:
    """Chinese characters in a row, a verb with its particle, initials, or a word."""
    verbs = any_of("meaning.phrases", "en")
    return re.compile(rf"([{HAN}]+)|{verbs}\b|(?:[a-z]\.)+[a-z]\b|[^\W_{HAN}]+")
