"""Cells and JSON values, whatever their type, as the strings and plain data an article holds."""

import math
import re
from collections.abc import Mapping
from datetime import date, time
from functools import lru_cache
from typing import Any

from newsloom.errors import InputError
from newsloom.readers import limits
from newsloom.text.lexicon import word_labels, word_list, word_set
from newsloom.text.tokens import fold

_PLACEHOLDERS = word_set("columns.placeholders") | {""}


def is_missing(value: object) -> bool:
    """Whether a cell is empty or holds one of the ways in which tools write "nothing"."""
    if isinstance(value, str):
        return value.isspace() or (len(value) < 9 and value.strip().lower() in _PLACEHOLDERS)
    if value is None or isinstance(value, int):
        return value is None
    if isinstance(value, list | tuple | dict):
        return not value
    return str(value).lower() in _PLACEHOLDERS


def as_text(value: object) -> str:
    """A list is taken for paragraphs, and an object such as `{"name": ...}` for its name."""
    if not isinstance(value, str):
        value = json_safe(value)
    if isinstance(value, str):
        return without_surrogates(value)
    if isinstance(value, dict):
        names = word_list("columns.inner_names")
        return next((as_text(value[name]) for name in names if value.get(name)), "")
    if isinstance(value, list):
        return "\n\n".join(filter(None, map(as_text, value)))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def without_surrogates(text: str) -> str:
    """Half an emoji, as left by a tool that cuts text short, becomes U+FFFD."""
    if not text.isascii():
        try:
            text.encode("utf-16-le")
        except UnicodeEncodeError:
            return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return text


def json_safe(value: object, depth: int = 0) -> Any:
    if isinstance(value, str):
        return without_surrogates(value)
    if value is None or isinstance(value, int):
        return value if value is None or abs(value) < 2**63 else _digits(value)
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if depth >= limits.VALUE_DEPTH:
        raise InputError(limits.TOO_DEEP)
    if isinstance(value, Mapping):
        return {as_text(key): json_safe(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [json_safe(item, depth + 1) for item in value]
    if hasattr(value, "tolist"):  # NumPy's arrays and scalars.
        return json_safe(value.tolist(), depth + 1)
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if is_missing(value):
        return None
    return value.isoformat() if isinstance(value, date | time) else str(value)


def _digits(number: int) -> str:
    try:
        return str(number)
    except ValueError:
        raise InputError("has a number with too many digits") from None


@lru_cache(maxsize=256)
def language_code(name: str) -> str | None:
    """Two letters for `en-GB`, `eng`, `ENGLISH` or `中文`; None for anything unknown."""
    name = fold(name.strip())
    for word, code in word_labels("columns.languages").items():
        if name == word or (not word.isascii() and word in name):
            return code
    first = re.split(r"[\W_]", name)[0]
    if len(first) == 2 and first.isascii() and first.isalpha():
        return first
    codes = word_labels("iso_codes.languages")
    return next((codes[word] for word in re.findall(r"\w+", name)[:3] if word in codes), None)
