"""Split English or Chinese text into sentences, as ranges of the original characters."""

from newsloom.text.language import WORD_CHARACTER, has_han
from newsloom.text.sentences.ends import sentence_ends
from newsloom.text.sentences.lines import paragraph_spans
from newsloom.text.sentences.uncased import is_uncased, with_capitals

__all__ = ["Span", "is_uncased", "sentence_spans", "split_sentences"]

Span = tuple[int, int]


def sentence_spans(text: str, *, uncased: bool | None = None) -> list[Span]:
    """Each sentence's start and end, without the space around it. Bare punctuation is dropped.

    `uncased` says that the text has lost its capitals. Left out, it is told from the text.
    """
    if is_uncased(text) if uncased is None else uncased:
        text = with_capitals(text)
    spans = []
    for start, end in paragraph_spans(text):
        paragraph, left = text[start:end], 0
        for right in (*sentence_ends(paragraph, has_han(paragraph)), len(paragraph)):
            piece = paragraph[left:right].lstrip()
            if piece[:1].isalnum() or WORD_CHARACTER.search(piece):
                first = start + right - len(piece)
                spans.append((first, first + len(piece.rstrip())))
            left = right
    return spans


def split_sentences(text: str) -> list[str]:
    """The text's sentences."""
    return [text[start:end] for start, end in sentence_spans(text)]
