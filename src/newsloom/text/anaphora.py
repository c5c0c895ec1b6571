"""The words by which a sentence refers to what its own article has already brought in."""

from dataclasses import dataclass

import numpy as np

from newsloom.arrays import Bools, Ints, number_distinct
from newsloom.text.ngrams import Grams, among, class_keys

_SUBJECT_TOKENS = 4


@dataclass(frozen=True, slots=True)
class Anaphors:
    """One entry for each word, or pair of Chinese characters, that an earlier sentence has too."""

    sentence: Ints
    term: Ints
    """The word's number, or the number of words plus the pair's."""
    distance: Ints
    """How many sentences back its last mention is."""
    forms: dict[str, Bools]
    """Whether it is a "bare name", is "definite" as in "the car", or is in the "subject"."""


def find_anaphors(grams: Grams, article: Ints) -> Anaphors:
    """`article` has a number for each sentence. Sentences with the same one are in their order."""
    tokens, left = grams.tokens, grams.pair_token
    content = grams.content[grams.word]
    term = np.where(content & ~tokens.han, grams.word, -1)
    chinese = tokens.han[left] & tokens.han[left + 1] & content[left] & content[left + 1]
    term[left[chinese]] = len(grams.word_first) + grams.pair[chinese]

    mention = np.flatnonzero(term >= 0)
    chain, _ = number_distinct(term[mention] << 32 | article[tokens.sentence[mention]])
    order = np.sort(chain << 32 | mention)
    chain, mention = order >> 32, order & 0xFFFFFFFF
    distance = np.diff(tokens.sentence[mention])
    again = (chain[1:] == chain[:-1]) & (distance > 0)
    token = mention[1:][again]

    sentence = tokens.sentence[token]
    place = token - (grams.lengths.cumsum() - grams.lengths)[sentence]
    named = np.append(tokens.capital & content, False)
    definite = among(tokens.key[grams.word_first], class_keys("anaphora.definite"))[grams.word]
    after_determiner = (place > 0) & definite[token - 1]
    forms = {
        "bare name": named[token] & ~((place > 0) & named[token - 1]) & ~named[token + 1],
        "definite": after_determiner | ((place > 1) & definite[token - 2] & content[token - 1]),
        "subject": place < _SUBJECT_TOKENS,
    }
    return Anaphors(sentence, term[token], distance[again], forms)


def opens_with(grams: Grams, word_class: str) -> Bools:
    """Whether each sentence's first word is in a class of the lexicon."""
    first = grams.tokens.key.take(grams.lengths.cumsum() - grams.lengths, mode="clip")
    return among(first, class_keys(word_class)) & (grams.lengths > 0)
