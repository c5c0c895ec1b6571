"""What the first values of a column say about it, whatever its name."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from functools import cached_property
from statistics import median
from typing import Any

from newsloom.errors import InputError
from newsloom.readers.dates import read_date
from newsloom.readers.outlets import reads_as_outlet
from newsloom.readers.values import as_text, is_missing
from newsloom.text.language import has_han
from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import count_words

_LINK = lazy_regex(r"(?:https?://|www\.)\S+$", re.IGNORECASE)
_PAGE_LINK = lazy_regex(r"(?:https?://|www\.)[^/\s]+/\S+$", re.IGNORECASE)
_PICTURE = lazy_regex(r"\.(?:jpe?g|png|gif|webp|svg|mp[34])\b", re.IGNORECASE)
_NUMBER = lazy_regex(r"[-+(]?[$€£¥]?\s?[-+]?\d[\d,. ']*[%)€]?")
_AMOUNT = lazy_regex(r"\d[.,]\d\d?\D*$")
_DATE_SHAPE = lazy_regex(r"\d\d?[-/.]\d\d?[-/.]\d|\d.*(?:19|20)\d\d\b|\b(?:19|20)\d\d.*\d")
_SENTENCE_END = lazy_regex(r"""[.!?…。！？]["'”’)\]]*\s*$|[a-z]{2}[.!?] [A-Z]|。""")
_DATA = lazy_regex(r"""\s*(?:[\[{]\s*["'{\[]|<!doctype|<html|<\?xml)""", re.IGNORECASE)
_LIST_MARKS = lazy_regex(r"[,;|、；]")
_WORDS_FOR_A_CHARACTER = 0.6
_CHARS_EXAMINED = 3000
_DATES_EXAMINED = 12


def length_in_words(text: str) -> float:
    """Comparable across scripts: a Chinese character counts as part of a word."""
    return count_words(text) * (_WORDS_FOR_A_CHARACTER if has_han(text) else 1)


def is_link(text: str) -> bool:
    return bool(_LINK.match(text))


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))


def day_in(value: object) -> str | None:
    """A date by its looks alone. A bare number is as likely a count, unless it is like 20250304."""
    if isinstance(value, date):
        return read_date(value)
    text = _text_of(value)
    if isinstance(value, dict) and "$date" in value:  # MongoDB's exports say so.
        return read_date(text)
    if len(text) > 50 or not _DATE_SHAPE.search(text):
        return None
    if text.isdigit() and len(text) not in (len("20250304"), len("20250304091500")):
        return None
    if is_number(text) and not text.isdigit() and text.count(".") != 2:
        return None
    return read_date(text, order="dmy") or read_date(text, order="mdy")


class Profile:
    def __init__(self, values: Sequence[Any]) -> None:
        self.values = [value for value in values if not is_missing(value)]
        self.texts = [text for value in self.values if (text := _text_of(value))]

    def share(self, test: Callable[[str], object]) -> float:
        return sum(bool(test(text)) for text in self.texts) / max(len(self.texts), 1)

    @cached_property
    def words(self) -> float:
        return median(map(length_in_words, self.texts)) if self.texts else 0

    @cached_property
    def variety(self) -> float:
        return len(set(self.texts)) / max(len(self.texts), 1)

    @cached_property
    def sentences(self) -> bool:
        return self.share(_SENTENCE_END.search) >= 0.5

    @cached_property
    def is_language(self) -> bool:
        """Running words, and not links, figures, stored data or lists of tags."""
        if any(self.share(test) > 0.5 for test in (is_link, is_number, _DATA.match)):
            return False
        listed = self.share(lambda text: len(_LIST_MARKS.findall(text)) * 3 > length_in_words(text))
        paragraphs = not any(isinstance(value, list) for value in self.values) or self.sentences
        # Reprints repeat a text, but only a notice is the same in every one of many rows.
        varied = self.variety > 0.1 if len(self.texts) < 20 else len(set(self.texts)) > 2
        return varied and paragraphs and (self.sentences or listed < 0.5)

    @property
    def is_prose(self) -> bool:
        return self.words >= (6 if self.sentences else 30) and self.is_language

    @property
    def is_headline(self) -> bool:
        if not 3 <= self.words <= 30 or self.share(lambda text: "\n" in text) > 0.3:
            return False
        return self.is_language and self.variety > 0.5 and not self.days

    @property
    def is_page_link(self) -> bool:
        return self.share(_PAGE_LINK.match) > 0.7 and self.share(_PICTURE.search) < 0.5

    @property
    def is_amount(self) -> bool:
        return self.share(is_number) > 0.8 and self.share(_AMOUNT.search) > 0.3 and not self.days

    @property
    def is_name(self) -> bool:
        plain = self.share(is_number) < 0.2 and self.share(_PAGE_LINK.match) < 0.2
        return 0 < self.words <= 6 and plain and not self.days

    @cached_property
    def outlets(self) -> float:
        return self.share(reads_as_outlet) if self.is_name else 0

    @cached_property
    def days(self) -> list[str]:
        """The first values as days, if nearly all of them are dates."""
        examined = self.values[:_DATES_EXAMINED] if self.words < 9 else []
        found = [day[:10] for value in examined if (day := day_in(value))]
        return found if len(found) >= 0.75 * len(examined) else []


def _text_of(value: object) -> str:
    try:
        return as_text(value)[:_CHARS_EXAMINED].strip()
    except InputError:  # Its row is skipped when it is converted.
        return ""
