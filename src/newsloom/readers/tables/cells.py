"""Undo what a crawler or a data frame did to a value on its way into a table's cell."""

import ast
import html
import json

from newsloom.readers.tables.columns import plain_name
from newsloom.readers.values import as_text
from newsloom.text.lexicon import word_table
from newsloom.text.regexes import lazy_regex

_STORED = lazy_regex(r"""(?:(?:\[\s*\{?|\{)\s*u?|b)["']""")
_ENTITY = lazy_regex(r"&(?:#\d{2,6}|#[xX][\da-fA-F]{2,5}|[a-zA-Z]{2,8});")
_ESCAPED_BREAK = lazy_regex(r"(?:\\r)?\\n")
_BREAK_AFTER_SENTENCE = lazy_regex(r"""[.!?。！？]["'”’]? ?(?:\\r)?\\n""")
_LABELLED = lazy_regex(r"([^:：]{2,12})[:：]\s*(\S.*)")
_LONGEST_STORED = 200_000


def cell_text(text: str) -> str:
    """The words of a list, an object or bytes written out, of entities and of escaped breaks."""
    if text.endswith(("]", "}", "'", '"')) and _STORED.match(text) and len(text) < _LONGEST_STORED:
        text = _stored_words(text) or text
    if "&" in text and "<" not in text:  # HTML keeps its entities until it is parsed.
        text = _ENTITY.sub(lambda found: html.unescape(found[0]), text)
    if "\n" not in text and "\\" in text and _BREAK_AFTER_SENTENCE.search(text):
        text = _ESCAPED_BREAK.sub("\n", text)
    return text


def cell_outlet(text: str) -> str:
    """Without the label that a page printed before it."""
    text = cell_text(text)
    found = _LABELLED.match(text)
    labelled = found and plain_name(found[1]) in word_table("columns.fields")["source"]
    return found[2] if found and labelled else text


def _stored_words(text: str) -> str:
    for parse in (json.loads, ast.literal_eval):
        try:
            return as_text(parse(text))
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
    return ""
