"""Files that hold one article: plain text, Markdown and Word."""

import re
from typing import Any

_LONGEST_HEADLINE = 160
_FIRST_LINE = re.compile(r"\s*([^\r\n]+)[\r\n]\s*(\S)")
_SENTENCE_END = re.compile(r"[.。,，;；:：][\"'”’)）]*$")


def text_fields(text: str) -> dict[str, Any]:
    """The text stays whole, so that offsets into the article are offsets into the file."""
    return {"title": headline_of(text), "text": text}


def headline_of(text: str) -> str:
    """The first line, if it reads as a headline and not as a sentence or a wrapped part of one."""
    found = _FIRST_LINE.match(text[:2000])
    if not found:
        return ""
    line, between = found[1].strip(), text[found.end(1) : found.start(2)]
    set_apart = between.count("\n") > 1 or between.count("\r") > 1
    wrapped = not set_apart and (found[2].islower() or len(line.encode()) > 60 or "。" in line)
    return "" if wrapped or len(line) > _LONGEST_HEADLINE or _SENTENCE_END.search(line) else line
