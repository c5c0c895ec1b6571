"""Sentences of a bounded size, since the work on one grows with the square of its length."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from newsloom.text.sentences import Span, sentence_spans

_LONGEST, _MOST_NUMBERS = 500, 16
_NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+){0,4}|[一二两三四五六七八九十百千万]+[个人名元]")
_CROWDED = re.compile(
    rf"(?:[^0-9一二两三四五六七八九十百千万]*+.){{{_MOST_NUMBERS + 1}}}", re.DOTALL
)
_DECOMPOSED = re.compile("(?:[A-Za-z]{1,20}[\u0300-\u036f]+)+[A-Za-z]*")
_PIECE = re.compile(
    rf"\S.{{0,{_LONGEST}}}\Z|\S.{{100,{_LONGEST}}}(?:[;,] |[；，、])|\S.{{100,{_LONGEST}}}(?=\s)"
    rf"|\S.{{0,{_LONGEST}}}",
    re.DOTALL,
)


def composed(text: str) -> str:
    """With each accent joined to its letter. Spaces after the word keep later offsets true."""
    if text.isascii():
        return text
    return _DECOMPOSED.sub(
        lambda word: unicodedata.normalize("NFC", word[0]).ljust(len(word[0])), text
    )


def bounded_sentences(text: str) -> Iterator[Span]:
    """Sentence spans, with very long sentences and rows of numbers cut into pieces."""
    for start, end in sentence_spans(text):
        if end - start <= _LONGEST and not _CROWDED.match(text, start, end):
            yield start, end
            continue
        for piece in _PIECE.finditer(text, start, end):
            numbers = [number.start() for number in _NUMBER.finditer(text, *piece.span())]
            cuts = (piece.start(), *numbers[_MOST_NUMBERS::_MOST_NUMBERS], piece.end())
            for left, right in pairwise(cuts):
                yield left, left + len(text[left:right].rstrip())
