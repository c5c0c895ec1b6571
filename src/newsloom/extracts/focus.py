"""Which sentences match a query."""

from collections.abc import Sequence

import numpy as np

from newsloom.arrays import Bools
from newsloom.extracts.pool import Pool
from newsloom.models import Article
from newsloom.text.language import has_han
from newsloom.text.stopwords import STOPWORDS
from newsloom.text.tokenizer import tokenize
from newsloom.text.tokens import fold, terms, words

_PREFIX = 5


def matching_sentences(pool: Pool, queries: Sequence[str]) -> Bools:
    """The sentences that hold all the words of any one query, or else the most of them."""
    shares = np.zeros(len(pool))
    for query in queries:
        asked = [word for word in words(query) if word not in STOPWORDS] or words(query)
        if asked:
            shares = np.maximum(shares, np.mean([_holders(pool, word) for word in asked], axis=0))
    best: Bools = (shares > 0) & (shares == shares.max(initial=0))
    return best


def may_match(article: Article, queries: Sequence[str]) -> bool:
    """A quick, generous test of whether the article's text holds a word of any query."""
    text = fold(article.text)
    return any(term[:_PREFIX] in text for query in queries for term in terms(query))


def _holders(pool: Pool, word: str) -> Bools:
    if has_han(word):
        return np.array([word in fold(text) for text in pool.texts], np.bool_)
    tokens, keys = pool.grams.tokens, tokenize([word]).key
    starts = np.arange(len(tokens.key) - len(keys) + 1)
    for offset, key in enumerate(keys):
        starts = starts[tokens.key[starts + offset] == key]
    return np.bincount(tokens.sentence[starts], minlength=len(pool)) > 0
