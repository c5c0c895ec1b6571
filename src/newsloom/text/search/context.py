"""Show a match among the words around it."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from newsloom.text.language import has_han
from newsloom.text.regexes import lazy_regex
from newsloom.text.search.index_terms import written_as_names
from newsloom.text.search.matching import Passage
from newsloom.text.search.tree import Node, sought

Span = tuple[int, int]

_WIDTH, _CHINESE_WIDTH = 200, 90
_SENTENCE_END = lazy_regex(r"[。！？\n]\s*|(?<=[a-z]{2})[.!?][\"”]?\s+(?=[A-Z\"“])")


@dataclass(frozen=True, slots=True)
class Excerpt:
    """The characters from `start` to `end` of an article's title or text."""

    text: str
    start: int
    end: int
    marks: tuple[Span, ...]
    """Where the query matches, counted within this excerpt."""

    def pieces(self) -> Iterator[tuple[str, bool]]:
        """Its text in order, each piece with whether it is a match."""
        done = 0
        for start, end in self.marks:
            yield self.text[done:start], False
            yield self.text[start:end], True
            done = end
        yield self.text[done:], False


@dataclass(frozen=True, slots=True)
class Match:
    """Why an article was found. A part in which nothing matches is None."""

    title: Excerpt | None
    text: Excerpt | None


def match_in_context(query: Node, title: str, text: str) -> Match:
    """The whole title, and the stretch of the text that holds the most parts of the query."""
    names, parts = written_as_names(title, text), list(dict.fromkeys(sought(query)))
    heading, body = Passage(title, names, is_title=True), Passage(text, names)
    in_title = [heading.span(run) for part in parts for run in heading.runs(part)]
    in_text = sorted(
        (body.span(run), at) for at, part in enumerate(parts) for run in body.runs(part)
    )
    return Match(
        excerpt_of(title, 0, len(title), in_title) if in_title else None,
        excerpt_of(text, *_best_stretch(text, in_text), (span for span, _ in in_text))
        if in_text
        else None,
    )


def _best_stretch(text: str, found: list[tuple[Span, int]]) -> Span:
    width = _CHINESE_WIDTH if has_han(text[:_WIDTH]) else _WIDTH
    starts = [start for (start, _), _ in found]
    windows = (
        found[at : bisect_left(starts, start + width * 2 // 3)] for at, start in enumerate(starts)
    )
    best = max(windows, key=lambda window: len({part for _, part in window}))
    first, last = best[0][0][0], max(end for (_, end), _ in best)
    start = max(first - width // 3, 0)
    if breaks := list(_SENTENCE_END.finditer(text, start, first + 1)):
        start = min(breaks[-1].end(), first)
    elif start:
        start = text.find(" ", start, first) + 1 or start
    end = max(start + width, last)
    if end < len(text) and width == _WIDTH:
        end = max(text.rfind(" ", last, end), last)
    return start, min(end, len(text))


def excerpt_of(text: str, start: int, end: int, spans: Iterable[Span]) -> Excerpt:
    """A part of a text, with those of these ranges of the text marked that lie within it."""
    marks: list[Span] = []
    for first, last in sorted(spans):
        if first < start or last > end:
            continue
        if marks and first - start <= marks[-1][1]:
            marks[-1] = marks[-1][0], max(marks[-1][1], last - start)
        else:
            marks.append((first - start, last - start))
    return Excerpt(text[start:end], start, end, tuple(marks))
