"""Questions in English or Chinese: what they ask for, and the phrases that could answer them."""

from newsloom.text.questions.phrases import Phrase, find_phrases, listed_with, may_give
from newsloom.text.questions.reading import Keyword, Question, Wording, is_question, read_question

__all__ = [
    "Keyword",
    "Phrase",
    "Question",
    "Wording",
    "find_phrases",
    "is_question",
    "listed_with",
    "may_give",
    "read_question",
]
