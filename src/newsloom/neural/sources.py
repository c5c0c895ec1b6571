"""Articles as one row of token ids, cut to the length that a network reads."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, groupby
from typing import NamedTuple

import numpy as np

from newsloom.extracts.candidates import Candidate, page_candidates
from newsloom.models import Article
from newsloom.neural.vocabulary import Vocabulary
from newsloom.text.page import read_pages
from newsloom.text.quotas import share_tokens

# With a smaller share an article would not get past its first sentence or two.
_FEWEST_TOKENS_EACH = 50
_MOST_CHARS_PER_TOKEN = 12


class Pair(NamedTuple):
    """A training example."""

    articles: Sequence[Article]
    reference: str


class SourceSentence(NamedTuple):
    origin: int
    """Its place among the candidates that were given."""
    text: str
    ids: list[int]
    rank: int
    depth: float
    """How far through its article it is, from 0 to 1."""


@dataclass(frozen=True, slots=True)
class Source:
    sentences: Sequence[SourceSentence]
    unseen: Mapping[str, int]
    """The ids lent to its tokens that the vocabulary lacks."""


def body_candidates(examples: Sequence[Sequence[Article]], tokens: int) -> list[list[Candidate]]:
    """Enough sentences of each text to fill `tokens`; a headline only where there is no text."""
    pages = iter(read_pages(chain.from_iterable(examples), depth=tokens * _MOST_CHARS_PER_TOKEN))
    found: list[list[Candidate]] = [[] for _ in examples]
    for candidates, articles in zip(found, examples, strict=True):
        for position, article in enumerate(articles):
            own = page_candidates(article, position, next(pages))
            candidates += [candidate for candidate in own if candidate.rank >= 0] or own
    return found


def read_source(
    candidates: Sequence[Candidate], vocabulary: Vocabulary, limit: int, *, marked: bool = False
) -> Source:
    """Each article gets an equal share of `limit` tokens, and what short ones leave goes to others.

    A separator opens every article but the first. If `marked`, each sentence stands between the
    start and end tokens instead, as BERT expects.
    """
    articles = [
        list(group)
        for _, group in groupby(range(len(candidates)), lambda at: candidates[at].position)
    ]
    most = min(len(articles), max(2, limit // _FEWEST_TOKENS_EACH))
    articles = [articles[round(at)] for at in np.linspace(0, len(articles) - 1, most)]
    words = vocabulary.words
    tokens = []
    for number, article in enumerate(articles):
        own = _split((candidates[at].text for at in article), vocabulary, limit)
        if marked:
            own = [[words[vocabulary.start], *each, words[vocabulary.end]] for each in own]
        elif number:
            own[0].insert(0, words[vocabulary.separator])
        tokens.append(own)
    kept = []
    quotas = share_tokens([sum(map(len, own)) for own in tokens], limit)
    for article, own, quota in zip(articles, tokens, quotas, strict=True):
        for place, (origin, sentence) in enumerate(zip(article, own, strict=False)):
            if quota > marked:
                kept.append((origin, sentence[:quota], place / len(article)))
            quota -= len(sentence)
    unseen = vocabulary.unseen(chain.from_iterable(sentence for _, sentence, _ in kept))
    sentences = [
        SourceSentence(
            at, candidates[at].text, vocabulary.encode(sentence, unseen), candidates[at].rank, depth
        )
        for at, sentence, depth in kept
    ]
    return Source(sentences, unseen)


def _split(texts: Iterable[str], vocabulary: Vocabulary, limit: int) -> list[list[str]]:
    sentences = []
    for text in texts:
        sentences.append(vocabulary.split(text) or [vocabulary.words[vocabulary.unknown]])
        if (limit := limit - len(sentences[-1])) <= 0:
            break
    return sentences
