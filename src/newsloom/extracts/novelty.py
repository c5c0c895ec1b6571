"""Which sentences add something to the coverage that a reader has seen."""

import re
from collections.abc import Sequence

import numpy as np

from newsloom.extracts.candidates import reading_depth
from newsloom.extracts.figures import figures
from newsloom.extracts.ngrams import Bools, Ints, Keys, starts_run, tokenize
from newsloom.extracts.polarity import senses_clash
from newsloom.extracts.pool import Pool
from newsloom.extracts.synonyms import known_keys
from newsloom.models import Article

# Known sentences are never quoted, so a rough split will do. It spares "U.S." and "Sgt.".
_SENTENCE_END = re.compile(
    r"[.\n。！？](?:(?<!\.)|(?<!\.\w\.)(?<![A-Z]\.)(?<![A-Z].\.)(?<![A-Z][a-z]{2}\.)[\"”]? )"
)
_SLOT_BITS, _MIXER = 18, np.uint64(0x9E3779B97F4A7C15)
_SAID_IN_ONE = 0.5
_SAID_IN_TWO = 0.7
_UNSEEN_SHARE = 0.3
_CLOSEST = 8


def new_sentences(pool: Pool, known: Sequence[Article]) -> Bools:
    """A sentence is old if known ones hold most of its terms, its figures and its sense."""
    coverage = _Coverage(_rough_sentences(known), pool)
    new = np.array([coverage.is_new(index) for index in range(len(pool))])
    # A new headline on an old text is no news.
    has_news = np.bincount(pool.voice, new & pool.body) > 0
    found: Bools = new & has_news[pool.voice]
    return found


def _rough_sentences(articles: Sequence[Article]) -> list[str]:
    depth = reading_depth(articles)
    text = "\n".join(part for each in articles for part in (each.title, each.text[:depth]))
    return list(dict.fromkeys(_SENTENCE_END.split(text)))


def _mentions(known: list[str], pool: Pool) -> tuple[Ints, Ints]:
    """Each use of one of the pool's terms in a known sentence: the term, and the sentence."""
    tokens, grams = tokenize(known), pool.grams
    keys, words = known_keys(grams)
    found, places = _look_up(tokens.key, keys)
    word, sentence, size = words[places], tokens.sentence[found], len(grams.word_first)
    han = tokens.han[found]
    left = np.flatnonzero((np.diff(found) == 1) & (np.diff(sentence) == 0) & han[:-1] & han[1:])
    pairs = grams.word[grams.pair_first] * size + grams.word[grams.pair_first + 1]
    paired, pair = _look_up(
        (word[left] * size + word[left + 1]).astype(np.uint64), pairs.astype(np.uint64)
    )
    return np.concatenate((word, size + pair)), np.concatenate((sentence, sentence[left[paired]]))


def _look_up(values: Keys, keys: Keys) -> tuple[Ints, Ints]:
    """Which values are among the sorted keys, and where. Only keys that collide need a search."""
    if not len(keys):
        return np.zeros(0, np.intp), np.zeros(0, np.intp)
    table = np.full(1 << _SLOT_BITS, -1, np.int32)
    table[_slots(keys)] = np.arange(len(keys))
    places = table.take(_slots(values))
    found = np.flatnonzero(places >= 0)
    values, places = values[found], places[found].astype(np.intp)
    unsure = np.flatnonzero(keys[places] != values)
    places[unsure] = keys.searchsorted(values[unsure]).clip(max=len(keys) - 1)
    equal = keys[places] == values
    return found[equal], places[equal]


def _slots(keys: Keys) -> Ints:
    slots: Ints = (keys * _MIXER >> 64 - _SLOT_BITS).astype(np.intp)
    return slots


class _Coverage:
    """The known sentences, indexed by those of their terms that the pool has too."""

    def __init__(self, known: list[str], pool: Pool) -> None:
        self._known, self._fresh, self._terms = known, pool.texts, pool.meanings
        self._pieces = set(map(str.strip, known))
        term, sentence = _mentions(known, pool)
        used = np.bincount(self._terms.term, minlength=self._terms.width)[term] > 0
        bits = len(known).bit_length()
        cells = (term << bits | sentence)[used]
        cells = np.sort(cells.astype(np.min_scalar_type(self._terms.width << bits)))
        cells = cells[starts_run(cells)].astype(np.intp)
        self._holders = cells & (1 << bits) - 1
        self._starts = cells.searchsorted(np.arange(self._terms.width + 1) << bits)

    def is_new(self, index: int) -> bool:
        terms = self._terms.of(index)
        starts, counts = self._starts[terms], self._starts[terms + 1] - self._starts[terms]
        if np.count_nonzero(counts == 0) > max(1, _UNSEEN_SHARE * len(terms)) or not counts.any():
            return len(terms) > 0
        starts, counts = starts[counts > 0], counts[counts > 0]
        holders = self._holders[_ranges(starts, counts)]
        shared = np.bincount(holders)
        closest = int(shared.argmax())
        if shared[closest] < _SAID_IN_ONE * len(terms):
            is_rest = ~np.logical_or.reduceat(holders == closest, counts.cumsum() - counts)
            rest = np.bincount(holders[is_rest.repeat(counts)], minlength=1).max()
            if shared[closest] + rest < _SAID_IN_TWO * len(terms):
                return True
        if self._is_copy(index):
            return False
        close = np.flatnonzero(shared >= 0.6 * shared[closest])
        close = close[np.argsort(-shared[close], kind="stable")[:_CLOSEST]]
        return _differs(self._fresh[index], [self._known[other] for other in close])

    def _is_copy(self, index: int) -> bool:
        pieces = _SENTENCE_END.split(self._fresh[index] + " ")
        return all(piece.strip() in self._pieces for piece in pieces if piece.strip('"” '))


def _differs(text: str, close: list[str]) -> bool:
    if all(senses_clash(text, other) for other in close):
        return True
    values = {value for _, value in figures(text)}
    for other in close:
        if values:
            values -= {value for _, value in figures(other)}
    return bool(values)


def _ranges(starts: Ints, counts: Ints) -> Ints:
    """All the ranges, one after another."""
    places: Ints = np.arange(counts.sum()) + (starts - counts.cumsum() + counts).repeat(counts)
    return places
