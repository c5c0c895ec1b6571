"""An article's sentences and day, in the form that every part of the checker reads them."""

import re
from collections.abc import Iterator
from datetime import date
from itertools import pairwise

from newsloom.models import Article, Citation, Field
from newsloom.text.sentences import Span, sentence_spans
from newsloom.text.uncased import uncased_spans

# The work on a sentence grows with the square of its length, and a table can be one sentence.
_LONGEST, _MOST_NUMBERS = 500, 16
_NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+){0,4}|[一二两三四五六七八九十百千万]+[个人名元]")
_CAPITALISED = re.compile("[A-Z][a-z]")
_LOWER_OPENING = re.compile(r"[.!?] [\"'` ]{0,4}[a-z]")
_PIECE = re.compile(
    rf"\S.{{0,{_LONGEST}}}\Z|\S.{{100,{_LONGEST}}}(?:[;,] |[；，、])|\S.{{100,{_LONGEST}}}(?=\s)"
    rf"|\S.{{0,{_LONGEST}}}",
    re.DOTALL,
)


def bounded_sentences(text: str) -> Iterator[Span]:
    """Sentence spans, with very long sentences and rows of numbers cut into pieces."""
    # Models often write in lower case, however short the text.
    uncased = not _CAPITALISED.search(text) and _LOWER_OPENING.search(text)
    for start, end in uncased_spans(text) if uncased else sentence_spans(text):
        for piece in _PIECE.finditer(text, start, end):
            numbers = [number.start() for number in _NUMBER.finditer(text, *piece.span())]
            cuts = (piece.start(), *numbers[_MOST_NUMBERS::_MOST_NUMBERS], piece.end())
            for left, right in pairwise(cuts):
                yield left, left + len(text[left:right].rstrip())


def publication_day(article: Article) -> date | None:
    try:
        return date.fromisoformat(article.day) if article.day else None
    except ValueError:
        return None


def article_sentences(article: Article, position: int) -> Iterator[tuple[str, Citation]]:
    """The title's sentences and then the text's."""
    fields: tuple[tuple[Field, str], ...] = (("title", article.title), ("text", article.text))
    for field, text in fields:
        for start, end in bounded_sentences(text):
            yield text[start:end], Citation.of(article, position, field, start, end)
