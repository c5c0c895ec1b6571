"""Keep other people's text as text in a terminal, in Markdown and in a link."""

import re

from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import squeeze

_CONTROLS = lazy_regex("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_MARKDOWN_SYNTAX = lazy_regex(r"[\\`*_\[\]<>|~]|^[#+-]|&(?=#?\w+;)")
_WEB_ADDRESS = lazy_regex(r"https?://[^\s<>\"]+", re.IGNORECASE)


def printable(text: str) -> str:
    """Without the control characters that would steer a terminal."""
    return _CONTROLS.sub("", text)


def markdown_text(text: str) -> str:
    return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", printable(squeeze(text)))


def web_link(url: str | None) -> str | None:
    """The address if it is safe to link to, which `javascript:` and its like are not."""
    return printable(url) if url and _WEB_ADDRESS.fullmatch(url) else None
