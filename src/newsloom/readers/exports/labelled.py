"""What all exports share: lines cut into records at a mark, and fields that open with a label."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from newsloom.errors import InputError
from newsloom.models import Skip
from newsloom.readers import limits
from newsloom.readers.dates import read_date
from newsloom.readers.files import UNDECODED
from newsloom.readers.records import Record, unexpected
from newsloom.readers.tables.columns import plain_name
from newsloom.text.language import has_han
from newsloom.text.lexicon import word_set
from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import fold, squeeze

Fields = dict[str, Any]

_LABEL = lazy_regex(
    r"[\s|]*([^\W\d][\w \xa0/()'’-]{0,38}?)[ \xa0]?[:：](?!//)[\s|]*(.*)", re.DOTALL
)
_ENDS_PARAGRAPH = lazy_regex(r"""[.!?:。！？：…]["'”’)）\]]*$""")
_WRAPPED_WIDTHS = range(45, 131)
_DATE = lazy_regex(
    r"\d{4} ?年 ?\d\d? ?月 ?\d\d? ?日|\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[/.]\d\d?[/.]\d{4}"
    r"|(?:\d\d?(?:\.|er|st|nd|rd|th)? (?:de )?[^\W\d]{3,}\.?,? (?:de )?"
    r"|[^\W\d]{3,}\.? \d\d?,? ?)\d{4}"
)


@dataclass(frozen=True, slots=True)
class Layout:
    """One database's way of writing records."""

    name: str
    recognises: Callable[[str], bool]
    """Given the opening of a text."""
    is_mark: Callable[[str], object]
    """Whether a line stands between two records."""
    parse: Callable[["Chunk"], Fields | None]
    """None for a cover page and the like. A damaged record raises `InputError`."""


@dataclass(frozen=True, slots=True)
class Chunk:
    """The lines between two marks."""

    lines: list[str]
    before: str | None
    after: str | None
    """The marks. There is none before the first chunk, nor after the last."""

    @property
    def filled(self) -> list[str]:
        return [text for line in self.lines if (text := line.strip())]


def records(
    name: str,
    lines: Iterable[str | None],
    layout: Layout,
    *,
    undecodable: str = "",
    by_line: bool = False,
) -> Iterator[Record | Skip]:
    """A record or a skip for each, placed by its number or its line. None is a line too long."""
    count = 0
    for start, chunk, size in _chunks(lines, layout):
        where = f"{name}:{start if by_line else count + 1}"
        try:
            if size >= limits.RECORD_CHARS:
                raise InputError(limits.TOO_LONG)
            fields = layout.parse(chunk)
            if fields and any(UNDECODED in line for line in chunk.lines):
                raise InputError(undecodable)
        except InputError as error:
            yield Skip(where, str(error))
        except Exception as error:  # A fault on one record must not cost the others.
            yield Skip(where, unexpected(error))
        else:
            if fields is None:
                continue
            yield Record(where, fields)
        count += 1


def _chunks(lines: Iterable[str | None], layout: Layout) -> Iterator[tuple[int, Chunk, int]]:
    start, size, before = 1, 0, None
    held: list[str] = []
    for number, line in enumerate(lines, 1):
        if line is not None and layout.is_mark(mark := line.strip(" \t\r\n\f\xa0\ufeff|")):
            yield start, Chunk(held, before, mark), size
            start, size, before, held = number, 0, mark, []
            continue
        size += limits.RECORD_CHARS if line is None else len(line)
        if line is not None and size < limits.RECORD_CHARS:
            held.append(line.rstrip())
    yield start, Chunk(held, before, None), size


def split_label(text: str) -> tuple[str, str] | None:
    """The label as it is written, and what follows it."""
    found = _LABEL.match(text)
    return (found[1], found[2]) if found else None


def label_of(text: str) -> str:
    """Without case, spacing or punctuation; empty if there is none."""
    found = split_label(text[:60])
    return plain_name(found[0]) if found else ""


def labelled(blocks: Iterable[str]) -> Fields:
    return {found[0].lower(): squeeze(found[1]) for found in map(split_label, blocks) if found}


def paragraphs(lines: Iterable[str]) -> str:
    """Lines as a text. One of a typewriter's width that stops mid-sentence was wrapped."""
    texts = [line.strip() for line in lines]
    typed = sum(len(text) in _WRAPPED_WIDTHS for text in texts) > 2 + 4 * sum(
        len(text) >= _WRAPPED_WIDTHS.stop for text in texts
    )
    pieces = []
    for above, line in pairwise(["", *texts]):
        open_ended = len(above) in _WRAPPED_WIDTHS and not _ENDS_PARAGRAPH.search(above)
        wrapped = open_ended and not has_han(above) and (typed or line[:1].islower())
        pieces += [" " if wrapped else "\n\n", line] if line else []
    return "".join(pieces).strip()


def date_in(text: str) -> re.Match[str] | None:
    """The first whole date in a line."""
    found = _DATE.finditer(text[:300].replace("\xa0", " "))
    return next((each for each in found if read_date(each[0], order="dmy")), None)


def is_copyright(text: str) -> bool:
    return len(text) < 400 and any(mark in fold(text) for mark in word_set("exports.copyright"))
