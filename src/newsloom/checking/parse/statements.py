"""Cut a draft into sentences, each with the sources that its markers such as [2] cite."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from newsloom.checking.parse.spans import bounded_sentences, composed
from newsloom.checking.results import UNVERIFIED
from newsloom.text.sentences import Span

_NUMBERS = r"\^?[0-9]{1,3}(?: ?[,，、\-–] ?[0-9]{1,3})*"
_MARKERS = re.compile(rf"(?: ?[\[【［]{_NUMBERS}[\]】］])+(?: ?\(\+[0-9]+\))?")
_RANGE = re.compile(r"([0-9]+)(?: ?[\-–] ?([0-9]+))?")
_BULLET = re.compile(r"[-*•#>]+ +|[0-9]{1,2}(?:[.)] +|、)")
_QUOTED = re.compile(
    r'“([^“”\n]+)”|「([^「」\n]+)」|(?<![0-9])"([^"\n]+)"|``([^`\n]+?)\'\''
    r"|(?<![\w'])['‘](?!s\b)(\w(?:[^'‘’\n]|\b['’]\b){0,400}?)(?<! )['’](?!\w)"
)
_MARKDOWN = re.compile(
    r"(?<=\])\((?:https?|mailto):[^\s)]*\)|\\(?=[^\w\s]|_)|(?<![\w*])\*+(?=\S)|\*+(?![\w*])"
    r"|&(?:nbsp|[lr][sd]quo|quot|amp|[mn]dash);"
)
_UNVERIFIED = re.compile(
    "|".join(rf"\\?[\[〔]{mark[1:-1]}\\?[\]〕]" for mark in UNVERIFIED.values())
)
_LETTER = re.compile(r"[^\W_]")


@dataclass(frozen=True, slots=True)
class Marker:
    start: int
    end: int
    numbers: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Statement:
    start: int
    end: int
    text: str
    """Its characters, with spaces in place of markers."""
    marker: Marker | None
    quoted: tuple[Span, ...]
    """The parts of its text that stand inside quotation marks."""


def statements(draft: str) -> Iterator[Statement]:
    """A marker covers the words from the one before it, or else from the sentence's start."""
    plain = blanked(_MARKDOWN, blanked(_MARKERS, blanked(_UNVERIFIED, composed(draft))))
    quotations = [match.span(match.lastindex or 0) for match in _QUOTED.finditer(plain)]
    lefts, rights = [left for left, _ in quotations], [right for _, right in quotations]
    for start, end, marker in _pieces(draft, plain):
        quoted = tuple(
            (max(left, start) - start, min(right, end) - start)
            for left, right in quotations[bisect_right(rights, start) : bisect_left(lefts, end)]
        )
        yield Statement(start, end, plain[start:end], marker, quoted)


def blanked(pattern: re.Pattern[str], text: str) -> str:
    """With spaces in place of the matches, so that offsets hold."""
    return pattern.sub(lambda match: " " * len(match.group()), text)


def _pieces(draft: str, plain: str) -> Iterator[tuple[int, int, Marker | None]]:
    markers = [_marker(match) for match in _MARKERS.finditer(draft)][::-1]
    spans = list(bounded_sentences(plain))
    limits = [start for start, _ in spans[1:]] + [len(draft)]
    for (start, end), limit in zip(spans, limits, strict=False):
        if (bullet := _BULLET.match(plain, start, end)) and _LETTER.search(
            plain, bullet.end(), end
        ):
            start = bullet.end()
        own = []
        while markers and markers[-1].start < limit:
            own.append(markers.pop())
        for marker in own[:-1]:
            rest = _LETTER.search(plain, marker.end, end)
            if rest and _LETTER.search(plain, start, marker.start):
                yield start, marker.start, marker
                start = rest.start()
        if _LETTER.search(plain, start, end):
            yield start, end, own[-1] if own else None


def _marker(match: re.Match[str]) -> Marker:
    numbers = [
        number
        for first, last in _RANGE.findall(match.group().partition("(")[0])
        for number in range(int(first), max(int(first), int(last or first)) + 1)
    ]
    return Marker(
        match.end() - len(match.group().lstrip()), match.end(), tuple(dict.fromkeys(numbers))
    )
