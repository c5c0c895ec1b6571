"""Word classes, kept as text files in this folder, and their one loader.

A class is named by its file ("negations") or by a `[section]` of it ("calendar.weekdays"); a
file's name stands for all its sections. Words are parted by spaces and spelled as `fold` leaves
them (lower case, Simplified) unless the file says otherwise. "_" joins the words of a phrase.
"#" opens a comment line. A line may open with a label and a colon ("dead: killed died 死亡"),
which is not one of its words.
"""

import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from types import MappingProxyType
from typing import Literal

Language = Literal["en", "zh"]
_Line = tuple[str, tuple[str, ...]]


@cache
def word_set(name: str, lang: Language | None = None) -> frozenset[str]:
    """All the words of a class, or those of one language."""
    return frozenset(word_list(name, lang))


@cache
def word_list(name: str, lang: Language | None = None) -> tuple[str, ...]:
    """All the words of a class, in the file's order."""
    return tuple(word for group in word_groups(name, lang) for word in group)


@cache
def word_groups(name: str, lang: Language | None = None) -> tuple[tuple[str, ...], ...]:
    """The words of each line, in the file's order."""
    return tuple(_in_language(words, lang) for _, words in _lines(name))


@cache
def word_table(name: str, lang: Language | None = None) -> Mapping[str, tuple[str, ...]]:
    """Each label's words. A line without a label is labelled by its first word."""
    table: dict[str, tuple[str, ...]] = {}
    for label, words in _lines(name):
        table[label] = table.get(label, ()) + _in_language(words, lang)
    return MappingProxyType(table)


@cache
def word_labels(name: str, lang: Language | None = None) -> Mapping[str, str]:
    """Each word's label: `word_table` the other way round."""
    table = word_table(name, lang)
    return MappingProxyType({word: label for label in table for word in table[label]})


@cache
def word_numbers(name: str, lang: Language | None = None) -> Mapping[str, int]:
    """Each word's label, for a class that is labelled by whole numbers."""
    return MappingProxyType({word: int(label) for word, label in word_labels(name, lang).items()})


@cache
def any_of(name: str, lang: Language | None = None) -> str:
    """A regular expression for any word of a class, longest first, with no word boundaries."""
    ordered = sorted(word_set(name, lang), key=lambda word: (-len(word), word))
    return f"(?:{'|'.join(map(re.escape, ordered))})"


def _in_language(words: tuple[str, ...], lang: Language | None) -> tuple[str, ...]:
    if lang is None:
        return words
    return tuple(word for word in words if (max(word) >= "\u3400") == (lang == "zh"))


def _lines(name: str) -> list[_Line]:
    file, _, section = name.partition(".")
    sections = _sections(file)
    return sections[section] if section else [line for each in sections.values() for line in each]


@cache
def _sections(file: str) -> dict[str, list[_Line]]:
    sections: dict[str, list[_Line]] = {}
    section = ""
    for line in (files(__name__) / f"{file}.txt").read_text("utf-8").splitlines():
        if line.startswith("[") and line.endswith("]"):
            section = line[1:-1]
        elif line.strip() and not line.startswith("#"):
            label, _, listed = line.rpartition(": ")
            words = tuple(word.replace("_", " ") for word in listed.split())
            sections.setdefault(section, []).append((label or words[0], words))
    return sections
