"""Sentences in text that has lost its capitals."""

from newsloom.text.sentences import Span, is_uncased, sentence_spans

__all__ = ["is_uncased", "uncased_spans"]


def uncased_spans(text: str) -> list[Span]:
    return sentence_spans(text, uncased=True)
