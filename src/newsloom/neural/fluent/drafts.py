"""What a writer is given, and how its reply is cut into sentences."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from newsloom.models import Sentence
from newsloom.text.page.pieces import has_open_quotation
from newsloom.text.sentences import sentence_spans
from newsloom.text.tokens import squeeze

_LINE_BREAK = re.compile(r"\n|<n>")  # Pegasus writes the second.
_HEADING = re.compile(r"#+ |\*\*[^*]*\*\*$|.*[:：]\**$")
_OPENING = re.compile(r"^(?:[-*•>] +|\d{1,2}(?:[.)] +|、)|(?i:summary|answer|摘要|回答) ?[:：] *)")
_MARKUP = re.compile(r"\*\*|`|\(\d{4}-\d\d-\d\d\) ?| ?\[\d{1,3}(?:[,\-–] ?\d{1,3})*\]")
_QUOTED_STOP = re.compile(r'(\w+)[.,]["”]')
_BARE_QUOTE = re.compile(r'(\w+)(["”])(?= [A-Z"“]|$)')
_ENDS_WHOLE = re.compile(r"[.!?。！？…][\"'”’)）」]*\Z")
_SPACED_MARK = re.compile(r" (?=[.,](?:\s|$))")


@dataclass(frozen=True, slots=True)
class Brief:
    evidence: tuple[Sentence, ...]
    words: int
    """How long the draft may be. Each Chinese character counts as one."""
    lang: str
    query: Sequence[str] = ()
    question: str | None = None
    """What to answer, in place of a summary."""


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    is_cut: bool = False
    """Whether the tokens ran out. The text may then be reasoning that never reached its end tag."""


class Writer(Protocol):
    most_words: int
    """How much evidence it can read."""

    def write(self, brief: Brief) -> Reply: ...


def draft_sentences(reply: str) -> list[str]:
    """The whole sentences of a reply, without headings, bullets or citations of its own."""
    lines = map(squeeze, _LINE_BREAK.split(reply))
    prose = (
        _SPACED_MARK.sub("", _OPENING.sub("", _MARKUP.sub("", line)))
        for line in lines
        if not _HEADING.match(line)
    )
    sentences = (each for line in prose for each in _sentences(line))
    return [each for each in sentences if any(map(str.isalnum, each)) and _ENDS_WHOLE.search(each)]


def restore_stops(reply: str, evidence: Sequence[str]) -> str:
    """Models trained on CNN's highlights drop the full stop of a closing quotation."""
    quoted = {match[1] for sentence in evidence for match in _QUOTED_STOP.finditer(sentence)}
    return _BARE_QUOTE.sub(lambda m: f"{m[1]}.{m[2]}" if m[1] in quoted else m[0], reply)


def _sentences(line: str) -> Iterator[str]:
    """A quotation of several sentences stays whole, unless it never closes."""
    spans = sentence_spans(line)
    while spans:
        start = spans[0][0]
        closed = (
            at for at, (_, end) in enumerate(spans) if not has_open_quotation(line[start:end])
        )
        last = next(closed, 0)
        yield line[start : spans[last][1]]
        spans = spans[last + 1 :]
