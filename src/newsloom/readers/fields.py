"""Take an article's fields out of a record, so that what is left is its `extra`."""

from collections.abc import Mapping
from datetime import datetime, time, timedelta
from typing import Any

from newsloom.errors import InputError
from newsloom.readers import limits
from newsloom.readers.dates import read_date
from newsloom.readers.tables.columns import ColumnMap
from newsloom.readers.values import as_text, is_missing, json_safe, without_surrogates
from newsloom.text.regexes import lazy_regex

_CUT_SHORT = lazy_regex(r"(…|\.\.\.)? ?\[\+?\d+ chars\]$")  # NewsAPI's and GNews's mark.
_TIME_OF_DAY = lazy_regex(r"\s*(?:[上下]午)?\s*\d\d?[:：]\d\d")
NO_WORDS = "no title or text"


def take_text(row: dict[str, Any], columns: tuple[str, ...]) -> str:
    """Remove and return the first of these columns that holds something."""
    for column in columns:
        value = row.pop(column, None)
        if value is None or is_missing(value):
            continue
        if type(value) is str:
            return value if value.isascii() else without_surrogates(value)
        if text := as_text(value):
            return text
    return ""


def take_body(row: dict[str, Any], layout: ColumnMap) -> str:
    if "text" not in layout.joined:
        return take_text(row, layout.fields["text"])
    pieces = (take_text(row, (column,)) for column in layout.fields["text"])
    return "\n\n".join(filter(None, pieces))


def take_date(row: dict[str, Any], layout: ColumnMap) -> object:
    """The date, joined with the time of day if that has a column of its own."""
    clock = None
    for column in layout.fields["time"]:
        value = row.get(column)
        if isinstance(value, timedelta) and value.days == 0:  # As some tables store a time of day.
            value = (datetime.min + timedelta(seconds=value.seconds)).time()
        short = isinstance(value, str) and len(value) < len("09:15 2025-03-04")
        if isinstance(value, time) or (short and _TIME_OF_DAY.match(str(value))):
            clock = value
            del row[column]
            break
    if "date" in layout.joined:
        parts = (
            as_text(row.pop(column, None)).strip(" 年月日") for column in layout.fields["date"]
        )
        row[layout.fields["date"][0]] = "-".join(filter(None, parts))
    for column in layout.fields["date"]:
        value = row.pop(column, None)
        if is_missing(value):
            continue
        if isinstance(value, dict | list):
            value = as_text(value)
        if clock is None:
            return value
        day = (read_date(value) if not isinstance(value, str) else None) or str(value)
        return value if ":" in day else f"{day} {clock}"
    return clock


def checked_words(title: str, text: str) -> tuple[str, str]:
    if not title and not text:
        raise InputError(NO_WORDS)
    if title == "[Removed]":
        raise InputError("removed by its provider")
    if len(title) + len(text) > limits.RECORD_CHARS:
        raise InputError(limits.TOO_LONG)
    if text.endswith(" chars]"):  # The ellipsis tells the checker that the text was cut.
        text = _CUT_SHORT.sub(lambda mark: mark[1] or "…", text)
    return title, text


def extra_of(rest: dict[str, Any], layout: ColumnMap) -> dict[str, Any]:
    restored = rest.pop("extra") if isinstance(rest.get("extra"), Mapping) else {}
    escape = "extra." if layout.own else ""  # How a CSV export writes a name that is taken.
    extra = {}
    for column, cell in rest.items():
        if column not in layout.own and (value := json_safe(cell)) not in (None, ""):
            extra[without_surrogates(column.removeprefix(escape))] = value
    return extra | json_safe(restored) if restored else extra
