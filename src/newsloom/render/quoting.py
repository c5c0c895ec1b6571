"""Cited sentences and marked words, cut into the pieces that a template writes."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from newsloom.models import Article, Citation, Reference, Sentence
from newsloom.render.interface import Interface
from newsloom.render.wording import day_labels
from newsloom.text.language import has_han
from newsloom.text.tokens import count_words

_MOST_MARKERS = 3
_PARAGRAPH_WORDS, _PARAGRAPH_CHARACTERS = 55, 110
_CONTEXT_CHARS, _CHINESE_CONTEXT_CHARS = 300, 110
_LINE = re.compile(r"[^\n]*\S[^\n]*")
_FIRST_WORD, _LAST_WORD = re.compile(r"^[A-Za-z0-9]+"), re.compile(r"[A-Za-z0-9]+$")

Span = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Piece:
    text: str
    span: int | None = None
    """The position of the span that marks it, if one does."""


@dataclass(frozen=True, slots=True)
class Quote:
    """The cited words, and a little of what stands around them."""

    before: str
    words: str
    after: str


class Sources:
    """Numbers the articles that a text cites, in the order in which a page marks them."""

    def __init__(self, references: Iterable[Reference]) -> None:
        self._references = {reference.article: reference for reference in references}
        self._marked: dict[str | int, tuple[int, Reference]] = {}

    def markers(self, sentence: Sentence) -> list[tuple[int, Reference, Citation]]:
        markers = []
        for citation in marked_citations(sentence):
            entry = len(self._marked) + 1, self._references[citation.article]
            markers.append((*self._marked.setdefault(citation.article, entry), citation))
        return sorted(markers, key=lambda marker: marker[0])

    def unmarked(self, sentence: Sentence) -> int:
        return max(0, len({each.article for each in sentence.citations}) - _MOST_MARKERS)

    def listed(self) -> list[tuple[int, Reference]]:
        return list(self._marked.values())


def marked_citations(sentence: Sentence) -> list[Citation]:
    """The first citation of each of a sentence's first few sources."""
    firsts: dict[str | int, Citation] = {}
    for citation in sentence.citations:
        firsts.setdefault(citation.article, citation)
    return list(firsts.values())[:_MOST_MARKERS]


def paragraphs(
    sentences: Sequence[Sentence], ui: Interface, *, dated: bool = True
) -> list[list[tuple[str, Sentence]]]:
    """A few sentences to a paragraph, each after its day's label, which may be empty.

    A headline, having no full stop, ends its paragraph.
    """
    groups: list[list[tuple[str, Sentence]]] = []
    room, year, previous = 0, None, ""
    for label, sentence in day_labels(sentences, dated=dated):
        # A brief opens at the end of its affair, and then goes back to the start.
        goes_back, previous = (sentence.date or previous) < previous, sentence.date or previous
        if label and sentence.date:
            label, year = ui.day(label, year=goes_back or label[:4] != year), label[:4]
        elif label:
            label = ui.day(None)
        if room <= 0 or (dated and goes_back):
            groups.append([])
            room = _PARAGRAPH_CHARACTERS if has_han(sentence.text) else _PARAGRAPH_WORDS
        groups[-1].append((label, sentence))
        is_headline = any(citation.field == "title" for citation in sentence.citations[:1])
        room = 0 if is_headline else room - count_words(sentence.text)
    return groups


def marked_lines(text: str, spans: Sequence[Span]) -> list[list[Piece]]:
    """Each line that has words, cut where a span starts or ends. The shortest span wins."""
    shortest_first = sorted(range(len(spans)), key=lambda at: spans[at][1] - spans[at][0])
    lines = []
    for line in _LINE.finditer(text):
        here = [at for at in shortest_first if _overlap(spans[at], line.span())]
        cuts = {cut for at in here for cut in spans[at] if line.start() < cut < line.end()}
        lines.append(
            [
                Piece(
                    text[start:end],
                    next((i for i in here if _overlap(spans[i], (start, end))), None),
                )
                for start, end in pairwise(sorted({*line.span(), *cuts}))
            ]
        )
    return lines


def quote(article: Article, citation: Citation, *, brief: bool = False) -> Quote:
    text = article.title if citation.field == "title" else article.text
    words = text[citation.start : citation.end]
    reach = _CHINESE_CONTEXT_CHARS if article.lang == "zh" else _CONTEXT_CHARS
    reach //= 3 if brief else 1
    start, end = max(0, citation.start - reach), citation.end + reach
    before, after = text[start : citation.start], text[citation.end : end]
    return Quote(
        f"…{_FIRST_WORD.sub('', before).lstrip()}" if start else before,
        words,
        f"{_LAST_WORD.sub('', after).rstrip()}…" if end < len(text) else after,
    )


def _overlap(one: Span, other: Span) -> bool:
    return max(one[0], other[0]) < min(one[1], other[1])
