"""Mend the names that the tagger cuts short or runs into a ticker."""

import re
from collections.abc import Iterator, Sequence

from newsloom.models import Entity
from newsloom.text import tagging
from newsloom.text.lexicon import word_set
from newsloom.text.names.short_forms import is_word
from newsloom.text.tokens import fold

_AFTER_INITIAL = re.compile(r"(?<=[ .][A-Z])\. (?:[A-Z]\. )?[A-Z][\w'’-]+?(?![\w-]|['’](?!s\b))")
BARE_TICKER = re.compile(r" ([A-Z][A-Z0-9]{2,6})[a-z]?\. ?[A-Z]{1,2}\b(?!\.[A-Z])")
_SECOND_SURNAME = re.compile(r"-[A-Z][a-z]+\b(?! [A-Z])")
_LAST_SYLLABLE = re.compile(r"-([a-z]{2,6})\b")
_FULL_STOP = re.compile(r"(?<=[a-z]{5})\. ")
_PROPER_NOUNS = ("nr", "nrt", "ns", "nz")
_CONTEXT = 6


def mend_edges(opening: str, rest: str, found: Sequence[Entity]) -> Iterator[Entity]:
    """The same names, in order, less those that a mended one takes in."""
    taken = 0
    for number, name in enumerate(found):
        if name.start < taken:
            continue
        last = opening[name.end - 1]
        if last.isascii():
            end, taken = _english_end(opening, name)
        elif fold(last) in word_set("transliteration"):
            following = found[number + 1] if number + 1 < len(found) else None
            end = taken = min(_chinese_end(opening + rest, name, following), len(opening))
        else:
            end = name.end
        yield name if end == name.end else Entity(name.start, end, name.type)


def _english_end(text: str, name: Entity) -> tuple[int, int]:
    """Where the name ends, and where the next may start."""
    if name.type == "person" and (surname := _AFTER_INITIAL.match(text, name.end)):
        return surname.end(), surname.end()
    if name.type == "person" and (half := _SECOND_SURNAME.match(text, name.end)):
        return (half.end(),) * 2 if " " in text[name.start : name.end] else (name.end,) * 2
    # The last syllable of a Korean or Taiwanese given name, but not the "-led" of an adjective.
    syllable = name.type == "person" and _LAST_SYLLABLE.match(text, name.end)
    if syllable and " " in text[name.start : name.end] and not is_word(syllable[1]):
        return syllable.end(), syllable.end()
    if name.end - name.start > 8 and (stop := _FULL_STOP.search(text, name.start, name.end)):
        return stop.start(), name.end
    for edge in (name.end, text.rfind(" ", name.start, name.end)):
        if edge > 0 and (ticker := BARE_TICKER.match(text, edge)):
            return edge, ticker.end()
    return name.end, name.end


def _chinese_end(text: str, name: Entity, following: Entity | None) -> int:
    """A foreign name goes on to the end of its word, and over a half that it is never without."""
    spelling = text[name.start : name.end]
    if len(spelling) < 2 or not _is_foreign(text[name.end - 2 : name.end + 1]):
        return name.end
    if following and following.start == name.end and name.type == following.type == "person":
        whole = text[name.start : following.end]
        if _is_foreign(whole) and text.count(whole) == text.count(spelling) and len(spelling) == 2:
            return following.end
    end = name.start
    for word, tag in tagging.tagged(fold(text[name.start : name.end + _CONTEXT])):
        end += len(word)
        if end >= name.end:
            return end if tag in _PROPER_NOUNS and _is_foreign(word) else name.end
    return name.end


def _is_foreign(spelling: str) -> bool:
    return word_set("transliteration").issuperset(fold(spelling))
