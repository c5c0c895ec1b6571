"""What a writer is given, and how its reply is cut into sentences."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from newsloom.text.sentences import split_sentences
from newsloom.text.tokens import squeeze

_THOUGHTS = re.compile(r"<think>.*?(?:</think>|$)", re.DOTALL)
_LINE_BREAK = re.compile(r"\n|<n>")  # Pegasus writes the second.
_HEADING = re.compile(r"#+ |\*\*[^*]*\*\*$|.*[:：]\**$")
_OPENING = re.compile(r"^(?:[-*•>] +|\d{1,2}(?:[.)] +|、)|(?i:summary|摘要) ?[:：] *)")
_MARKUP = re.compile(r"\*\*|`| ?\[\d{1,3}(?:[,\-–] ?\d{1,3})*\]")
_SPACED_MARK = re.compile(r" (?=[.,](?:\s|$))")


@dataclass(frozen=True, slots=True)
class Brief:
    evidence: tuple[str, ...]
    words: int
    """How long the draft may be. Each Chinese character counts as one."""
    lang: str
    query: Sequence[str] = ()


class Writer(Protocol):
    most_words: int
    """How much evidence it can read."""

    def write(self, brief: Brief) -> str: ...


def draft_sentences(reply: str) -> list[str]:
    """The prose of a reply, without reasoning, headings, bullets or citations of its own."""
    lines = map(squeeze, _LINE_BREAK.split(_THOUGHTS.sub("", reply)))
    prose = (
        _SPACED_MARK.sub("", _OPENING.sub("", _MARKUP.sub("", line)))
        for line in lines
        if not _HEADING.match(line)
    )
    return [each for line in prose for each in split_sentences(line) if any(map(str.isalnum, each))]
