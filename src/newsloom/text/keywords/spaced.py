"""Choose the keywords of many texts at once, in languages that put spaces between words.

A word or a set phrase scores its weight for each use in the opening, and once more if the title
has it. The leaders gain from their uses in the rest of the text. The best are listed, less those
that repeat a word.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from newsloom.arrays import Bools, Ints, Keys
from newsloom.kernels import kernel
from newsloom.text.characters import CharacterTable, Codes, code_points
from newsloom.text.keywords.weights import english_weight, foreign_weight, phrase_weights
from newsloom.text.names.lexicon import lexicon
from newsloom.text.spellings import Spellings, WordTable

_BREAKS = ".,;:!?\"“”‘’'()[]{}/|—–…*"
_IS_BREAK = CharacterTable(lambda character: character.isspace() or character in _BREAKS)
_WEIGHTS = WordTable(lambda word: foreign_weight(word) << 32 | english_weight(word), spell=str)
_PHRASE_BONUS = 4
_SPACE, _PLURAL = ord(" "), ord("s")
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Source(NamedTuple):
    """What one text's keywords are taken from."""

    opening: str
    """Its first line is the title."""
    rest: str
    named: str
    """Words that are no keywords, since they are in names."""
    lang: str


class _Words(NamedTuple):
    codes: Codes
    start: Ints
    end: Ints
    key: Keys


class _Room(NamedTuple):
    """The kernels' working space."""

    named: Bools
    terms: Ints
    scores: NDArray[np.float64]
    taken: Bools
    leaders: Ints
    uses: Ints
    openers: Bools
    covered: Keys

    @classmethod
    def make(cls, words: int, limit: int) -> "_Room":
        return cls(
            named=np.zeros(words, np.bool_),
            terms=np.empty((2 * words, 3), np.intp),
            scores=np.empty(2 * words),
            taken=np.empty(2 * words, np.bool_),
            leaders=np.empty(2 * limit, np.intp),
            uses=np.empty(2 * limit, np.intp),
            openers=np.empty(1024, np.bool_),
            covered=np.empty((limit + 1, 2), np.uint64),
        )


def spaced_keywords(sources: Sequence[Source], limit: int) -> list[tuple[str, ...]]:
    """Each text's keywords, best first."""
    lowered = [each.opening.lower() for each in sources]
    parts = []
    for each, text in zip(sources, lowered, strict=True):
        title, _, body = text.partition("\n")
        parts += [each.named.lower(), title, body]
    text, limits = "\n".join(parts), _limits(parts)
    words = _words(text)
    first = words.start.searchsorted(limits)
    both = _WEIGHTS.look_up(Spellings(text, *words[1:])).astype(np.intp)
    english = np.repeat([each.lang == "en" for each in sources], np.diff(first[::3]))
    weights = np.where(english, both & 0xFFFFFFFF, both >> 32)
    phrases = _phrases_at(words, weights, text, limits)
    rests = [each.rest for each in sources]
    spans = np.zeros((len(sources), limit, 2), np.intp)
    rest, room = code_points("\n".join(rests)), _Room.make(len(weights), limit)
    _choose(words, first, weights, phrases, rest, _limits(rests), room, spans)
    found: list[list[str]] = [[] for _ in sources]
    owners, ranks = spans[:, :, 1].nonzero()
    ends = (spans[owners, ranks] - (0, 1)).T
    places = np.concatenate([[owners], words.start[ends], words.end[ends]]).T.tolist()
    for owner, start, last_start, first_end, end in places:
        keyword = text[start:first_end]
        if last_start > start:
            keyword += f" {text[last_start:end]}"
        found[owner].append(_display(keyword, sources[owner].opening, lowered[owner]))
    return list(map(tuple, found))


def _limits(texts: list[str]) -> Ints:
    return np.cumsum([0, *(len(text) + 1 for text in texts)])


def _words(text: str) -> _Words:
    codes = code_points(text)
    inside = np.concatenate([[False], _IS_BREAK.look_up(codes) == 0, [False]])
    start, end = np.flatnonzero(inside[1:] != inside[:-1]).reshape(-1, 2).T.copy()
    return _Words(codes, start, end, _keys(codes, start, end))


def _keys(codes: Codes, start: Ints, end: Ints) -> Keys:
    keys = np.empty(len(start), np.uint64)
    _fill_keys(codes, start, end, keys)
    return keys


def _phrases_at(words: _Words, weights: Ints, text: str, limits: Ints) -> Ints:
    """The weight of the set phrase that each word opens, if its text has the two side by side."""
    keys, listed = _phrases()
    pairs = words.key[:-1] * _MIXER + words.key[1:]
    phrases = np.zeros(len(weights), np.intp)
    at, place = _found(pairs, keys)
    phrases[at] = np.max([listed[place], weights[at], weights[at + 1]], axis=0) + _PHRASE_BONUS
    gap = words.end[at]
    for word in at[(words.start[at + 1] > gap + 1) | (words.codes[gap] != _SPACE)].tolist():
        phrase = " ".join(text[words.start[i] : words.end[i]] for i in (word, word + 1))
        source = 3 * (limits[::3].searchsorted(words.start[word], "right") - 1)
        phrases[word] *= phrase in text[limits[source + 1] : limits[source + 3]]
    return phrases


def _found(pairs: Keys, keys: Keys) -> tuple[Ints, Ints]:
    """Which pairs are among the sorted keys, and where. Sorted, they are found far sooner."""
    order = pairs.argsort()
    places = keys.searchsorted(pairs[order])
    hits = keys.take(places, mode="clip") == pairs[order]
    return order[hits], places[hits]


@cache
def _phrases() -> tuple[Keys, Ints]:
    weights = phrase_weights()
    parts = [word for phrase in weights for word in phrase.split()]
    limits = _limits(parts)
    keys = _keys(code_points(" ".join(parts)), limits[:-1], limits[1:] - 1)
    pairs = keys[::2] * _MIXER + keys[1::2]
    order = pairs.argsort()
    return pairs[order], np.array(list(weights.values()))[order]


def _display(keyword: str, text: str, lowered: str) -> str:
    """Lower case, unless the text never writes it so and it is no ordinary word: "IPO"."""
    if keyword in text or lexicon("en").lowercase.get(keyword.split()[0], 0) >= 4:
        return keyword
    start = lowered.rfind(keyword)
    return text[start : start + len(keyword)] if len(text) == len(lowered) else keyword


@kernel
def _key(codes: Codes, start: int, end: int) -> np.uint64:
    key = np.uint64(0)
    for at in range(start, end):
        key = (key + np.uint64(codes[at])) * _MIXER
        key ^= key >> np.uint64(29)
    return key


@kernel
def _fill_keys(codes: Codes, start: Ints, end: Ints, keys: Keys) -> None:
    for word in range(len(start)):
        keys[word] = _key(codes, start[word], end[word])


@kernel
def _choose(
    words: _Words,
    first: Ints,
    weights: Ints,
    phrases: Ints,
    rests: Codes,
    rest_limits: Ints,
    room: _Room,
    spans: Ints,
) -> None:
    """Fill `spans` with each keyword's range of words. A text's names, title and body adjoin."""
    named, terms, scores = room.named, room.terms, room.scores
    for text in range(len(spans)):
        names, title, body, end = (
            first[3 * text],
            first[3 * text + 1],
            first[3 * text + 2],
            first[3 * text + 3],
        )
        for word in range(title, end):
            for name in range(names, title):
                named[word] |= words.key[name] == words.key[word]
        count = _score(words.key, title, body, end, named, weights, phrases, terms, scores)
        rest = rests[rest_limits[text] : rest_limits[text + 1] - 1]
        _read_on(words, terms[:count], scores[:count], rest, room)
        _list_best(words, terms[:count], scores[:count], room.covered, spans[text])


@kernel
def _score(
    keys: Keys,
    title: int,
    body: int,
    end: int,
    named: Bools,
    weights: Ints,
    phrases: Ints,
    terms: Ints,
    scores: NDArray[np.float64],
) -> int:
    """Write each distinct term's first word, last word and weight, and return how many."""
    count = 0
    for size in range(1, 3):
        earliest = count
        for word in range(title, end + 1 - size):
            last = word + size - 1
            weight = weights[word] if size == 1 else phrases[word]
            if not weight or (named[word] and named[last]):
                continue
            term = earliest
            while term < count and (
                keys[terms[term, 0]] != keys[word] or keys[terms[term, 1]] != keys[last]
            ):
                term += 1
            if term == count:
                terms[term, 0], terms[term, 1], terms[term, 2] = word, last, weight
                scores[term] = weight if last < body else 0
                count += 1
            scores[term] += weight
    return count


@kernel
def _read_on(
    words: _Words, terms: Ints, scores: NDArray[np.float64], rest: Codes, room: _Room
) -> None:
    """Add to the best terms' scores for the words of `rest` that begin with them."""
    leaders, uses, taken, openers = room.leaders[: len(terms)], room.uses, room.taken, room.openers
    uses[:], taken[: len(terms)], openers[:] = 0, False, False
    for rank in range(len(leaders)):
        best = -1
        for term in range(len(terms)):
            if not taken[term] and (best < 0 or scores[term] >= scores[best]):
                best = term
        leaders[rank], taken[best] = best, True
        start = words.start[terms[best, 0]]
        second = words.codes[start + 1] if words.end[terms[best, 0]] > start + 1 else _SPACE
        openers[(words.codes[start] & 31) << 5 | second & 31] = True
    for at in range(1, len(rest) - 1):
        if (rest[at - 1] == _SPACE) & openers[(rest[at] & 31) << 5 | rest[at + 1] & 31]:
            for rank in range(len(leaders)):
                term = leaders[rank]
                uses[rank] += _stands_at(words, terms[term, 0], terms[term, 1], rest, at)
    for rank in range(len(leaders)):
        scores[leaders[rank]] += terms[leaders[rank], 2] * (0.7 * uses[rank] ** 0.7)


@kernel(inline="always")
def _stands_at(words: _Words, first: int, last: int, rest: Codes, at: int) -> bool:
    for word in range(first, last + 1):
        if rest[min(at, len(rest)) - 1] != _SPACE:
            return False
        for letter in range(words.start[word], words.end[word]):
            if at >= len(rest) or rest[at] != words.codes[letter]:
                return False
            at += 1
        at += 1
    return True


@kernel
def _list_best(
    words: _Words, terms: Ints, scores: NDArray[np.float64], covered: Keys, spans: Ints
) -> None:
    """Those far weaker than the best are left out: a short list beats a padded one."""
    count, floor = 0, 0.0
    for _ in range(len(terms)):
        best = 0
        for term in range(len(terms)):
            if scores[term] > scores[best]:
                best = term
        floor = max(floor, scores[best] / 6)
        if scores[best] < floor or count == len(spans):
            return
        scores[best], repeats = -1, False
        for side in range(2):
            start, end = words.start[terms[best, side]], words.end[terms[best, side]]
            singular = _key(words.codes, start, end - (words.codes[end - 1] == _PLURAL))
            covered[count, side] = singular
            for earlier in range(count):
                repeats |= singular == covered[earlier, 0] or singular == covered[earlier, 1]
        if not repeats:
            spans[count, 0], spans[count, 1] = terms[best, 0], terms[best, 1] + 1
            count += 1
