"""A text as attribution sees it: sentences of words, where a name or a quotation is one unit."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from newsloom.models import Entity
from newsloom.text.language import has_han
from newsloom.text.lexicon import word_set
from newsloom.text.regexes import lazy_regex
from newsloom.text.sentences import Span
from newsloom.text.tagging import tagged
from newsloom.text.tokens import fold, stem

QUOTATION, PHRASE, CUE, PRONOUN = "<quotation>", "<phrase>", "<cue>", "<pronoun>"
"""A phrase is a quotation too short to be anyone's statement."""
PERSON, ORGANIZATION, LOCATION = NAMES = "<person>", "<organization>", "<location>"

_WORD = lazy_regex(r"(?:[a-z]\.){2,}|'s\b|\w+(?:-\w+|'(?!s\b)\w+)*|--+|\S")
_ASIDE = lazy_regex(r"\([^()\n\"]{1,24}\)")
"""A ticker, a party or another spelling, which would part a name from its verb."""
_ENDS_STATEMENT = lazy_regex(r"[.,!?。…] ?\W{0,2}\Z")
_FEWEST_WORDS, _FEWEST_CHARACTERS = 6, 14
_LONGEST_SENTENCE = 120
"""In units. The rest of a longer one is read as the next, which keeps the time linear."""


class Unit(NamedTuple):
    start: int
    end: int
    word: str
    """Folded; for a name or a quotation, its shape."""
    shape: str
    """One of the constants above, a closed-class word or mark itself, an ending, or jieba's tag."""


class Line(NamedTuple):
    """A sentence, or the few that one quotation runs through."""

    units: list[Unit]
    chinese: bool
    paragraph: int


def read_lines(
    text: str, sentences: Sequence[Span], names: Sequence[Entity], quotations: Sequence[Span]
) -> list[Line]:
    """The text's lines in order. Names inside quotations are not among their units."""
    folded = fold(text)
    blocks = [Unit(a, b, *(_quotation_shape(folded[a:b]),) * 2) for a, b in quotations]
    blocks += (Unit(name.start, name.end, *(f"<{name.type}>",) * 2) for name in names)
    blocks += (Unit(*aside.span(), "", "") for aside in _ASIDE.finditer(folded))
    blocks.sort(key=lambda unit: (unit.start, -unit.end))
    starts = [block.start for block in blocks]
    lines: list[Line] = []
    reached = paragraph = 0
    for start, end in sentences:
        if end <= reached:
            continue
        runs_on = start < reached
        paragraph += "\n" in text[reached:start]
        chinese = has_han(folded[start:end])
        units: list[Unit] = []
        reached = max(start, reached)
        for block in blocks[bisect_left(starts, reached - 1) : bisect_left(starts, end)]:
            if block.start >= reached or not (units or runs_on or block.end <= reached):
                units += (*_words(text, folded, reached, block.start, chinese), block)
                reached = block.end
                if not block.shape:
                    units.pop()
        units += _words(text, folded, reached, end, chinese)
        reached = max(reached, end)
        units = _with_relatives(units) if chinese else units
        if runs_on and lines:
            units = lines.pop().units + units
        for first in range(0, len(units), _LONGEST_SENTENCE):
            lines.append(Line(units[first : first + _LONGEST_SENTENCE], chinese, paragraph))
    return lines


def _with_relatives(units: list[Unit]) -> list[Unit]:
    """Join a name to the word for a relative or a friend after it, as one common noun."""
    joined: list[Unit] = []
    for unit in units:
        size = 2 if joined and joined[-1].word == "的" else 1
        owner = joined[-size] if len(joined) >= size else None
        if (
            owner
            and owner.shape in (PERSON, "nr")
            and unit.word in word_set("attribution.relations")
        ):
            joined[-size:] = [Unit(owner.start, unit.end, unit.word, "n")]
        else:
            joined.append(unit)
    return joined


def _quotation_shape(folded: str) -> str:
    long = (
        len(folded) >= _FEWEST_CHARACTERS
        if has_han(folded)
        else len(folded.split()) >= _FEWEST_WORDS
    )
    opens_free = folded[-1] not in "\"'」"
    return QUOTATION if long or opens_free or _ENDS_STATEMENT.search(folded) else PHRASE


def _words(text: str, folded: str, start: int, end: int, chinese: bool) -> Iterator[Unit]:
    if chinese:
        yield from _chinese_words(folded, start, end)
        return
    for match in _WORD.finditer(folded, start, max(start, end)):
        yield Unit(*match.span(), match[0], _shape(match[0], text[match.start()].isupper()))


def _chinese_words(folded: str, start: int, end: int) -> list[Unit]:
    units: list[Unit] = []
    for word, tag in tagged(folded[start:end]):
        if word in _cues("zh"):
            if units and units[-1].shape == CUE and units[-1].end == start:  # As in 回应称.
                start, word = units[-1].start, units.pop().word + word
            tag = CUE
        elif word in word_set("pronouns"):
            tag = PRONOUN
        elif not word.isalnum() or (tag[0] in "pcu" and len(word) == 1):
            tag = word
        if word.strip():
            units.append(Unit(start, start + len(word), word, tag))
        start += len(word)
    return units


@lru_cache(maxsize=50_000)
def _shape(word: str, capital: bool) -> str:
    if word in word_set("grammar.determiners"):
        return word if word == "that" else "the"
    if word in word_set("pronouns"):
        return PRONOUN
    if stem(word) in _cues("en") and not word.endswith(("ion", "ment", "er", "ers", "ly")):
        return CUE
    if word in word_set("grammar.adverbs"):
        return "-ly"
    if word in word_set("grammar.irregular_plurals"):
        return "-s"
    is_closed = word in word_set("grammar") or word in word_set("tense.auxiliaries")
    if is_closed or not word[0].isalnum():
        return word
    if word in word_set("calendar"):
        return "day"
    if capital or word[0].isdigit():
        return "Aa" if capital else "0"
    if word in word_set("tense.irregular_past"):
        return "-ed"
    return next((f"-{end}" for end in ("ed", "ing", "ly", "s") if word.endswith(end)), "a")


@cache
def _cues(lang: str) -> frozenset[str]:
    listed = (word_set("speech") | word_set("attribution.cues")) - word_set("speech.according")
    return frozenset(map(stem, listed)) if lang == "en" else listed
