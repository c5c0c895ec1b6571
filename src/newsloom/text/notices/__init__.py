"""Tell news from what a site sends in its place, and from a note that takes a story back.

A logistic regression on words and pairs of words judges each sentence.
`training/train_notices.py` makes its weights.
"""

import math
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Literal

from newsloom.text.language import has_han
from newsloom.text.sentences import sentence_spans
from newsloom.text.tokens import count_words, stem, terms, words

Kind = Literal["news", "notice", "withdrawal"]
"""A notice is a paywall, a request for consent, an error or the like."""

KINDS: tuple[Kind, ...] = ("news", "notice", "withdrawal")
WEIGHTS_FILE = Path(__file__).parent / "weights.tsv"
BIAS = "<bias>"

_JUDGED_CHARS = 3000
_LONGEST_NOTE_WORDS = 150
_NOTICE_SHARE = 0.6
# In log-odds. A text with no word of what it should be about is suspect.
_OFF_TOPIC = 2.5
# A lone sentence, such as a quotation, must be well past doubt.
_SENTENCE_MARGIN = 0.5


def kind_of_text(text: str, *, about: str = "") -> Kind:
    """A short text is judged whole, and a long one by the share of its sentences.

    `about` is what the text should tell of, such as its headline.
    """
    text = text[:_JUDGED_CHARS]
    if not words(text):
        return "news"
    sentences = [text[start:end] for start, end in sentence_spans(text)]
    news = [each for each in sentences if kind_of_sentence(each) != "notice"]
    topic = set(terms(about))
    if len(news) < len(sentences) and len(topic & set(terms(" ".join(news)))) >= 2:
        text = " ".join(news)  # A teaser with a paywall after it.
    elif sum(map(count_words, news)) <= (1 - _NOTICE_SHARE) * count_words(text):
        return "notice"
    if count_words(text) > _LONGEST_NOTE_WORDS:
        return "news"
    return _likeliest(text, -_OFF_TOPIC if topic and topic.isdisjoint(terms(text)) else 0)


def kind_of_sentence(sentence: str) -> Kind:
    return _likeliest(sentence, _SENTENCE_MARGIN)


def _likeliest(text: str, for_news: float) -> Kind:
    weights = _weights()
    scores = list(weights[BIAS])
    scores[0] += for_news
    for name, value in features(text).items():
        for position, weight in enumerate(weights.get(name, ())):
            scores[position] += weight * value
    return KINDS[scores.index(max(scores))]


def features(sentence: str) -> dict[str, float]:
    """Stems and their pairs, and Chinese characters, as a vector of unit length."""
    stems = [stem(word) for word in words(sentence)]
    names = {*stems, *map(" ".join, pairwise(["^", *stems]))}
    names.update(f"#{char}" for word in stems if has_han(word) for char in word)
    return dict.fromkeys(names, 1 / math.sqrt(max(len(names), 1)))


@cache
def _weights() -> dict[str, tuple[float, ...]]:
    heading, *lines = WEIGHTS_FILE.read_text("utf-8").splitlines()
    if tuple(heading.split("\t")[1:]) != KINDS:
        raise ValueError(f"{WEIGHTS_FILE} does not have the columns {KINDS}")
    rows = (line.split("\t") for line in lines)
    return {name: tuple(map(float, values)) for name, *values in rows}
