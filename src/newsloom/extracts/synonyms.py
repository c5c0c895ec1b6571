"""Everyday news words that reporters swap for one another when they tell the same fact."""

from functools import cache

import numpy as np

from newsloom.extracts.ngrams import Grams, Ints, Keys, tokenize

# One group a line. Regular endings need no entry.
_GROUPS = """
kill dead die died dies death fatal fatally deadly slain perish
injure injury wound hurt
shoot shot gunfire gunshot
people person resident
man men male
woman women female
child children kid toddler
teen teenager
police officer deputy authority cop
arrest detain custody apprehend
charge indict accuse
home house residence
car vehicle
company firm
fire blaze
crash collision collide wreck
explosion blast explode
quake earthquake
sink sank sunk capsize
ship vessel boat
begin began begun start launch
close shut halt suspend stop
reopen resume
rise rose risen increase climb jump gain
fall fell fallen drop decline
buy bought purchase acquire acquisition takeover
sell sold sale
factory plant
worker employee staff
chief ceo boss
resign quit
win won victory
find found discover
announce unveil reveal disclose
approve pass
reject refuse
investigation probe inquiry
lawsuit suit sue sued
agree agreement deal
talk negotiation
protest demonstration demonstrator protester
scientist researcher
hit strike struck
leave left
flee fled
take took taken
hold held
tell told
evening night overnight
"""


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


def known_keys(grams: Grams) -> tuple[Keys, Ints]:
    """In order, the keys of the text's words and of all their synonyms, with each one's word."""
    keys, groups = _table()
    words, merged = grams.tokens.key[grams.word_first], merge_synonyms(grams)
    places = words.searchsorted(keys).clip(max=len(words) - 1)
    present = words[places] == keys
    stand_ins = np.full(groups[-1] + 1, -1)
    stand_ins[groups[present]] = merged[places[present]]
    absent = ~present & (stand_ins[groups] >= 0)
    every = np.concatenate((words, keys[absent]))
    order = every.argsort()
    return every[order], np.concatenate((merged, stand_ins[groups[absent]]))[order]


@cache
def _table() -> tuple[Keys, Ints]:
    tokens = tokenize(_GROUPS.strip().splitlines())
    return tokens.key, tokens.sentence
