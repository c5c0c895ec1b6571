"""The stretches of a text that stand inside quotation marks."""

import re

from newsloom.text.language import has_han
from newsloom.text.regexes import lazy_regex
from newsloom.text.sentences import Span

_PARAGRAPH = lazy_regex(r"[^\n]+")
_DOUBLE_MARK = lazy_regex(r"[“”\"「」＂]|``|''")
_SINGLE = lazy_regex(
    r"(?<![\w'’.,])['‘](?!s\b|\d\d)\w(?:[^'‘’\n]|\b['’]\b){0,400}?(?<! )['’](?!\w)"
)
_INDENT = 4
_OPENING, _CLOSING = ("“", "「", "``"), ("”", "」")


def find_quotations(text: str) -> list[Span]:
    """The outermost quotations in order, with their marks.

    One that is never closed runs to the end of its paragraph, as those of several paragraphs do.
    """
    spans: list[Span] = []
    for paragraph in _PARAGRAPH.finditer(text):
        double = _double_quoted(text, *paragraph.span())
        edges = [paragraph.start(), *(edge for span in double for edge in span), paragraph.end()]
        spans += double
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            spans += (match.span() for match in _SINGLE.finditer(text, start, end))
    return sorted(spans)


def _double_quoted(text: str, start: int, end: int) -> list[Span]:
    spans = []
    opened: int | None = None
    for mark in _DOUBLE_MARK.finditer(text, start, end):
        opens = _opens(mark)
        if opened is None:
            opened = mark.start() if opens is not False else None
        elif not opens:
            spans.append((opened, mark.end()))
            opened = None
        elif opened - start > _INDENT:
            opened = mark.start()  # The last one was never closed, and is dropped.
        else:
            spans.append((opened, opened + len(text[opened : mark.start()].rstrip())))
            opened = mark.start()
    if opened is not None and (rest := text[opened:end].rstrip())[2:]:
        spans.append((opened, opened + len(rest)))
    return spans


def _opens(mark: re.Match[str]) -> bool | None:
    """None if neither the mark nor the spaces around it say."""
    if mark[0] in _OPENING or mark[0] in _CLOSING:
        return mark[0] in _OPENING
    text, (start, end) = mark.string, mark.span()
    before, after = text[max(0, start - 1) : start], text[end : end + 1]
    if has_han(text[max(0, start - 2) : end + 2]):
        return None
    free_before, free_after = before in "([—–" or before.isspace(), not after.strip()
    if free_before != free_after:
        return free_before
    return None if free_before or before == ":" or after.isalpha() else False
