"""Cut a draft into sentences, each with the sources that its markers such as [2] cite."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from newsloom.checking.spans import bounded_sentences

_NUMBERS = r"\^?[0-9]{1,3}(?: ?[,，、\-–] ?[0-9]{1,3})*"
_MARKERS = re.compile(rf"(?: ?[\[【［]{_NUMBERS}[\]】］])+")
_RANGE = re.compile(r"([0-9]+)(?: ?[\-–] ?([0-9]+))?")
_BULLET = re.compile(r"(?:[-*•#>]+ +|[0-9]{1,2}(?:[.)] +|、))?")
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


def statements(draft: str) -> Iterator[Statement]:
    """A marker covers the words from the one before it, or else from the sentence's start."""
    markers = [_marker(match) for match in _MARKERS.finditer(draft)][::-1]
    plain = _MARKERS.sub(lambda match: " " * len(match.group()), draft)
    spans = list(bounded_sentences(plain))
    limits = [start for start, _ in spans[1:]] + [len(draft)]
    for (start, end), limit in zip(spans, limits, strict=False):
        bullet = _BULLET.match(plain, start, end)
        start = bullet.end() if bullet else start
        own = []
        while markers and markers[-1].start < limit:
            own.append(markers.pop())
        for marker in own[:-1]:
            if _LETTER.search(plain, start, marker.start) and (
                rest := _LETTER.search(plain, marker.end, end)
            ):
                yield Statement(start, marker.start, plain[start : marker.start], marker)
                start = rest.start()
        yield Statement(start, end, plain[start:end], own[-1] if own else None)


def _marker(match: re.Match[str]) -> Marker:
    numbers = [
        number
        for first, last in _RANGE.findall(match.group())
        for number in range(int(first), max(int(first), int(last or first)) + 1)
    ]
    return Marker(
        match.end() - len(match.group().lstrip()), match.end(), tuple(dict.fromkeys(numbers))
    )
