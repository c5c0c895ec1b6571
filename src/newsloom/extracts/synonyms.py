"""Everyday news words that reporters swap for one another when they tell the same fact."""

from functools import cache

import numpy as np

from newsloom.arrays import Ints, Keys
from newsloom.text.lexicon import word_groups
from newsloom.text.ngrams import Grams
from newsloom.text.tokenizer import tokenize


def merge_synonyms(grams: Grams) -> Ints:
    """For each word, the one word of the text that stands for its group, or else itself."""
    keys, groups = _table()
    words = grams.tokens.key[grams.word_first]
    if not len(words):
        return grams.word_first
    places = words.searchsorted(keys).clip(max=len(words) - 1)
    present = words[places] == keys
    stand_ins = np.zeros(groups[-1] + 1, np.intp)
    np.maximum.at(stand_ins, groups[present], places[present])
    merged = np.arange(len(words))
    merged[places[present]] = stand_ins[groups[present]]
    return merged


@cache
def _table() -> tuple[Keys, Ints]:
    tokens = tokenize([" ".join(group) for group in word_groups("synonyms")])
    return tokens.key, tokens.sentence
