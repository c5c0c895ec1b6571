"""What the lines above an article's prose say of it: labelled fields, and a byline's parts."""

import re
from collections.abc import Sequence
from itertools import takewhile

from newsloom.readers.dates import read_date
from newsloom.readers.exports.labelled import date_in, label_of, split_label
from newsloom.readers.outlets import is_own_name, printed_credit, reads_as_outlet
from newsloom.readers.tables.profiles import is_link, length_in_words
from newsloom.text.lexicon import word_labels
from newsloom.text.regexes import lazy_regex

_HEAD_LINES = 8
_WORDS_OF_A_NAME = 8
_PROSE = lazy_regex(r"""。|\w{3}[.!?]["'”’)]*$""")
# With a number or a slug. A letterhead's link would make every document the same article.
_ARTICLE_LINK = lazy_regex(r"https?://[^/\s]+/(?=\S*(?:\d|-\w+-))(?!\S*\.(?:jpe?g|png|gif))\S+")
_CAPTION_OR_POST = lazy_regex(r"[()@]|://|.{100}")
_BYLINE_PARTS = lazy_regex(r"[|·•,，/]|\s[-–—]\s|\s{2,}|\u3000")


def head_fields(lines: Sequence[str]) -> tuple[dict[str, str], list[str]]:
    """The fields, and the lines that held nothing else."""
    fields: dict[str, str] = {}
    spent = []
    for line in takewhile(_is_head, lines[:_HEAD_LINES]):
        if (field := _labelled_field(line)) and field[0] not in fields:
            fields[field[0]] = field[1]
            spent.append(line)
        elif outlet := _byline_outlet(line):
            fields.setdefault("source", outlet)
    return fields, spent


def _is_head(line: str) -> bool:
    return bool(_labelled_field(line)) or (length_in_words(line) < 40 and not _PROSE.search(line))


def _labelled_field(line: str) -> tuple[str, str] | None:
    if _ARTICLE_LINK.fullmatch(line):
        return "url", line
    found = split_label(line)
    if not found or not (value := found[1].strip()):
        return None
    names = word_labels("columns.fields")
    field = names.get(label_of(line))
    if is_link(value):
        said = {field, *map(names.get, found[0].lower().split())} & {"url", "source"}
        return ("url", value) if said and _ARTICLE_LINK.fullmatch(value) else None
    if field in ("date", "time") and read_date(value, order="dmy"):
        return "date", value
    is_name = length_in_words(value) <= _WORDS_OF_A_NAME and not re.search("[:：]", value)
    if field == "source" and is_name and is_own_name(value) and not date_in(value):
        return field, value
    return (field, value) if field == "title" else None


def _byline_outlet(line: str) -> str | None:
    """Only a label or a date beside it tells an outlet's name from a heading such as City News."""
    if credit := printed_credit(line):
        return credit
    dated = None if _CAPTION_OR_POST.search(line) else date_in(line)
    parts = _BYLINE_PARTS.split(line.replace(dated[0], "|")) if dated else []
    names = (part.strip() for part in parts if 0 < length_in_words(part) <= 5)
    return next(filter(_is_outlet, names), None)


def _is_outlet(name: str) -> bool:
    plain = not re.search(r"[\d:：]", name) and name not in word_labels("zones")
    return plain and is_own_name(name) and reads_as_outlet(name)
