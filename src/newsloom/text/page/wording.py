"""A sentence's own words as features: hashed n-grams, and counts of its marks and capitals."""

from dataclasses import dataclass
from functools import cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from newsloom.arrays import Bools, Floats, Ints, Keys
from newsloom.text.lexicon import word_table
from newsloom.text.tokenizer import Tokens, tokenize

BUCKET_BITS = 18
EDGE_WEIGHT = 0.4

_Value = TypeVar("_Value", np.uint64, np.bool_)

_MIXER = np.uint64(0x9E3779B97F4A7C15)
_SALT = 0x6E8FEB86659FD9
_CLASS_BITS = 20
_MARKS = {
    "quote": '"“”「」',
    "stop": ".。．",
    "question": "?？",
    "exclamation": "!！",
    "comma": ",，",
    "colon": ":：",
    "semicolon": ";；",
    "enumeration": "、",
    "apostrophe": "'‘’『』",
    "opening": "(（",
    "closing": ")）",
    "square": "[]【】",
    "work": "《》",
    "hyphen": "-",
    "dash": "—–―",
    "slash": "/／\\",
    "bar": "|｜丨>»",
    "ellipsis": "…",
    "money": "$€£%％",
    "handle": "@#©",
    "bullet": "•·▪►■●◆★▲△▼*↑",
}
_MARK = {name: number for number, name in enumerate(_MARKS, 1)}
_LOWER, _UPPER = 32, 64
_CHARACTER_CLASSES = np.zeros(0x10000, np.uint8)
for _name, _characters in _MARKS.items():
    _CHARACTER_CLASSES[list(map(ord, _characters))] = _MARK[_name]
_CHARACTER_CLASSES[ord("a") : ord("z") + 1] = _LOWER
_CHARACTER_CLASSES[ord("A") : ord("Z") + 1] = _UPPER
_OPENING_TOKENS = 5


@dataclass(frozen=True, slots=True)
class Words:
    """Several views of each token, from the most exact to the most general."""

    tokens: Tokens
    first: Ints
    """Where each sentence's tokens start, and after them the number of tokens."""
    place: Ints
    """The token's place in its sentence."""
    form: Keys
    """Its stem and ending. All numbers of one length have one form."""
    shape: Keys
    """A function word's class, or else its capital and its ending."""
    gap: Keys
    """The marks that follow it."""
    quoted: Bools
    content: Bools
    digit: Bools
    characters: NDArray[np.uint8]
    """The class of each character of `tokens.codes`."""

    def count(self, flags: Bools) -> Floats:
        """How many tokens of each sentence are flagged."""
        counts: Floats = np.add.reduceat(flags, self.first[:-1], dtype=np.float32)
        return counts


def read_words(sentences: list[str], uncased: Bools) -> Words:
    """Every sentence must have a letter or a digit."""
    tokens = tokenize(sentences)
    start, end, codes, han = tokens.start, tokens.end, tokens.codes, tokens.han
    first = start.searchsorted(tokens.limits)
    characters = _CHARACTER_CLASSES.take(codes, mode="clip")
    digit = codes[start] - np.uint32(ord("0")) < 10
    ending = np.where(han, 0, (codes[end - 1] | 32) * 128 + (codes[end - 2] | 32)).astype(np.uint64)
    length = (end - start).astype(np.uint64)
    ending[length == 1] = 0
    stem = _spread(tokens.key)
    form = np.where(digit, length, stem + ending * _MIXER)
    word_class = _word_classes().take(_slots(stem, _CLASS_BITS))
    lost = uncased[tokens.sentence]
    capital = tokens.capital & ~lost
    shouted = capital & (characters[end - 1] == _UPPER)
    open_class = np.where(
        capital, shouted.astype(np.uint64) + 1, _ENDINGS.take(ending, mode="clip")
    )
    open_class[digit] = 3
    shape = np.where(word_class > 0, word_class * np.uint64(32), open_class) + lost * np.uint64(16)
    shape = np.where(han & (word_class == 0), np.uint64(15), shape)
    quotes = np.flatnonzero(characters == _MARK["quote"])
    opened = quotes.searchsorted(start) - quotes.searchsorted(tokens.limits)[tokens.sentence]
    place = np.arange(len(start)) - first[tokens.sentence]
    gap, quoted, content = _gaps(tokens, characters), (opened & 1) == 1, word_class == 0
    return Words(tokens, first, place, form, shape, gap, quoted, content, digit, characters)


def token_grams(words: Words) -> list[Ints]:
    """For each kind of n-gram, the bucket of the one that each token starts."""
    form, shape, gap, han = words.form, words.shape, words.gap, words.tokens.han
    last = words.first[1:] - 1
    form_2, shape_2 = _following(form, last), _following(shape, last)
    # A Chinese character's shape says little, so a third character takes the place of shapes.
    third = np.where(han, _following(form_2, last), _following(shape_2, last))
    voice = words.quoted.astype(np.uint64)
    opens_clause = shifted(gap, 1) != 0
    zone = np.where(words.place < 8, 1, np.where(opens_clause, 2, 3)).astype(np.uint64)
    pair, shapes = _mix(form, gap, form_2), _mix(shape, gap, shape_2)
    return _buckets(
        _mix(form, voice),
        _mix(pair, voice),
        _mix(np.where(han, pair, shapes), third, voice),
        _mix(np.where(han, pair, form), zone, voice, words.tokens.capital & (words.place > 0)),
        _mix(shapes, zone, voice),
    )


def gram_weights(words: Words) -> Floats:
    """The weight of each sentence's n-grams, by which long and short sentences weigh alike."""
    weights: Floats = 2 / np.sqrt(5 * np.diff(words.first) + 25, dtype=np.float32)
    return weights


def edge_grams(words: Words, headline: Bools) -> list[Ints]:
    """For each way of reading how a sentence opens or ends, each sentence's bucket."""
    first, last = words.first[:-1], words.first[1:] - 1
    opening = np.minimum(first + np.arange(_OPENING_TOKENS)[:, None], last)
    ending = np.maximum(last - np.arange(3)[:, None], first)
    forms, shapes, gaps = words.form[opening], words.shape[opening], words.gap[opening]
    end_forms, end_shapes = words.form[ending], words.shape[ending]
    limits, title = words.tokens.limits, headline.astype(np.uint64)
    before = (words.characters[limits[:-1]] % _UPPER).astype(np.uint64)
    close = _mix(words.gap[last], title, words.characters[limits[1:] - 2] % _LOWER)
    size = np.log2(last - first + 1).astype(np.uint64)
    han = words.tokens.han[last]
    return _buckets(
        _mix(before, forms[0]),
        _mix(forms[0], gaps[0], forms[1]),
        _mix(forms[0], forms[1], forms[2]),
        _mix(forms[0], gaps[0], shapes[1]),
        _mix(shapes[0], gaps[0], forms[1]),
        _mix(forms[1], forms[2]),
        _mix(before, shapes[0], gaps[0], shapes[1]),
        _mix(shapes[0], gaps[0], shapes[1], gaps[1], shapes[2]),
        _mix(*shapes[:4], gaps[1], gaps[2]),
        _mix(*shapes, gaps[3]),
        _mix(end_forms[0], close),
        _mix(end_forms[0], end_forms[1], close),
        _mix(*end_shapes, close),
        _mix(size, close, han),
        _mix(size, before, han, title),
        salt=100,
    )


def wording_counts(words: Words) -> dict[str, Floats | Bools]:
    """What the n-grams cannot add up by themselves."""
    tokens, characters, first = words.tokens, words.characters, words.first[:-1]
    lengths, limits = np.diff(words.first), tokens.limits
    places = np.flatnonzero(characters % _LOWER)
    marks = np.bincount(
        (limits.searchsorted(places, "right") - 1) * _LOWER + characters[places],
        minlength=len(first) * _LOWER,
    ).reshape(-1, _LOWER)
    glued = np.flatnonzero((characters[:-1] == _LOWER) & (characters[1:] == _UPPER))
    name = tokens.capital & words.content & ~words.quoted
    joined = name & shifted(name & (words.gap == 0), 1) & (words.place > 0)
    lone = name & ~joined & ~shifted(joined, -1)
    final = characters[limits[1:] - 2]
    final = np.where(final == _MARK["quote"], characters[limits[1:] - 3], final)
    return {
        "length": np.log(lengths),
        "very long": np.log1p(np.maximum(np.diff(limits) * (1 + 1.5 * tokens.han[first]) - 300, 0)),
        "chinese": words.count(tokens.han) * 2 > lengths,
        "capitals": words.count(tokens.capital) / lengths,
        "digits": words.count(words.digit) / lengths,
        "content": words.count(words.content) / lengths,
        "quoted": words.count(words.quoted) / lengths,
        "long names": np.log1p(words.count(joined)),
        "lone names": np.log1p(words.count(lone)),
        "early lone name": words.count(lone & (words.place < 3)) > 0,
        "opens in lower case": characters[limits[:-1]] == _LOWER,
        "opens with a quote": characters[limits[:-1]] == _MARK["quote"],
        "glued words": np.log1p(np.diff(glued.searchsorted(limits))),
        "open quote": marks[:, _MARK["quote"]] % 2 == 1,
        "open bracket": marks[:, _MARK["opening"]] != marks[:, _MARK["closing"]],
        **{f"ends in {mark}": final == _MARK[mark] for mark in ("stop", "colon", "closing")},
        **{
            f"has {mark}": np.log1p(marks[:, _MARK[mark]])
            for mark in ("question", "exclamation", "comma", "colon", "slash", "bar", "ellipsis")
        },
    }


def shifted(values: NDArray[_Value], step: int) -> NDArray[_Value]:
    """The values one place later (1) or earlier (-1), with a zero in the place left over."""
    moved = np.zeros(len(values), values.dtype)
    if step > 0:
        moved[1:] = values[:-1]
    else:
        moved[:-1] = values[1:]
    return moved


def _gaps(tokens: Tokens, characters: NDArray[np.uint8]) -> Keys:
    end = tokens.end
    near, far = characters[end] % _LOWER, characters[end + 1] % _LOWER
    after = tokens.codes[end]
    far *= ((near > 0) | (after == ord(" "))) & (after != ord("\n"))
    gap = np.where(near > 0, near.astype(np.uint64) + far.astype(np.uint64) * _LOWER, far)
    gap[tokens.han & (after == ord(" "))] = _LOWER - 1
    return gap


def _following(values: Keys, last: Ints) -> Keys:
    following = shifted(values, -1)
    following[last] = 0
    return following


def _spread(keys: Keys) -> Keys:
    """A Chinese key has its bits in the upper half, which products alone would push out."""
    spread: Keys = np.bitwise_xor(keys, keys >> 32, dtype=np.uint64)
    return spread


def _mix(first: Keys, *others: Keys | NDArray[np.uint8] | Bools) -> Keys:
    mixed: Keys = first * _MIXER
    for values in others[:-1]:
        mixed += values
        mixed *= _MIXER
    mixed += others[-1]
    return mixed


def _slots(values: Keys, bits: int) -> Ints:
    return (values * _MIXER >> 64 - bits).view(np.intp)


def _buckets(*grams: Keys, salt: int = 0) -> list[Ints]:
    return [
        _slots(values + (salt + index) * _SALT, BUCKET_BITS) for index, values in enumerate(grams)
    ]


def _ending_classes() -> Keys:
    classes = np.full(128 * 128 + 128, 4, np.uint64)
    classes[ord("s") * 128 : ord("t") * 128] = 5
    for number, ending in enumerate(("ed", "ng", "ly", "er", "on", "al"), 6):
        classes[ord(ending[1]) * 128 + ord(ending[0])] = number
    return classes


_ENDINGS = _ending_classes()


@cache
def _word_classes() -> NDArray[np.uint8]:
    classes = np.zeros(1 << _CLASS_BITS, np.uint8)
    tokens = tokenize([" ".join(members) for members in word_table("page_classes").values()])
    for slot, number in zip(_slots(_spread(tokens.key), _CLASS_BITS), tokens.sentence, strict=True):
        classes[slot] = number + 1
    return classes
