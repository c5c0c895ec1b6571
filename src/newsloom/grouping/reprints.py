"""Tell when one article is a reprint of another."""

import re
from datetime import date

import numpy as np
from numpy.typing import NDArray

from newsloom.arrays import Bools, Keys
from newsloom.kernels import kernel
from newsloom.models import Article, Elements
from newsloom.text.characters import Codes, code_points
from newsloom.text.headlines import clean_headline
from newsloom.text.language import has_han
from newsloom.text.tokens import count_words, fold, terms

Hashes = NDArray[np.uint32]

# With six bands of four hashes, a pair that is 80% alike meets 96 times in 100.
_BANDS, _ROWS = 6, 4
_SCRAMBLERS = np.array(
    [pow(0x9E3779B1, power, 2**32) for power in range(3, 3 + _BANDS * _ROWS)], np.uint32
)
_BAND_MIXERS = _SCRAMBLERS.astype(np.uint64) * np.uint64(0x2545F4914F6CDD1D)
_SKETCHED_CHARS, _COMPARED_CHARS = 2000, 20_000
_IS_WORD_CHARACTER = np.array([*map(str.isalnum, map(chr, range(0x3100))), True])
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")

_REPRINT_OVERLAP = 0.8
_TEASER_WORDS = 60
# A line or two can recur word for word as a routine notice; a whole report does not.
_REPRINT_DAYS, _SHORT_REPRINT_DAYS = 30, 1


def reprint_buckets(article: Article) -> tuple[int, ...]:
    """MinHash bands: reprints very likely share one, and other articles do not."""
    buckets = np.zeros(_BANDS, np.uint64)
    _sketch(_shingles(_body(article)[:_SKETCHED_CHARS]), buckets)
    return tuple(buckets.view(np.int64).tolist())


def is_reprint(copy: Article, copy_names: Elements, original: Article, names: Elements) -> bool:
    """Nearly the same text, and not a template filled in with other names or figures."""
    copy_body, body = _body(copy), _body(original)
    short = all(count_words(part) < _TEASER_WORDS for part in (body[:1000], body))
    if _days_apart(copy, original) > (_SHORT_REPRINT_DAYS if short else _REPRINT_DAYS):
        return False
    shared, smaller, larger = _overlap(copy_body, body)
    if shared < _REPRINT_OVERLAP * (smaller + larger - shared):
        return False
    copy_text, text = fold(f"{copy.title}\n{copy.text}"), fold(f"{original.title}\n{original.text}")
    copy_figures, figures = set(_NUMBER.findall(copy_text)), set(_NUMBER.findall(text))
    if copy_figures - figures and figures - copy_figures:
        return False
    if _names_missing(copy_names, text) and _names_missing(names, copy_text):
        return False
    # Failed scrapes share a cookie notice, and only their headlines tell them apart.
    headline = terms(clean_headline(copy.title))
    return 2 * sum(term in text for term in headline) >= len(headline)


def _body(article: Article) -> str:
    return article.text[:_COMPARED_CHARS].strip() or clean_headline(article.title)


def _days_apart(first: Article, second: Article) -> int:
    if not first.day or not second.day:
        return 0
    return abs((date.fromisoformat(first.day) - date.fromisoformat(second.day)).days)


def _names_missing(elements: Elements, folded_text: str) -> bool:
    names = (*elements.persons, *elements.locations, *elements.organizations)
    return any(fold(name) not in folded_text for name in names)


def _overlap(first: str, second: str) -> tuple[int, int, int]:
    """How many shingles two texts share, and how many the smaller and the larger have."""
    shared, *sizes = _count_shared(np.sort(_shingles(first)), np.sort(_shingles(second)))
    return shared, min(sizes), max(sizes)


def _shingles(text: str) -> Hashes:
    """A hash of every run of 16 letters, or of 4 Chinese characters."""
    chinese = has_han(text)
    codes = code_points(fold(text) if chinese else text.lower())
    hashes = np.empty(len(codes) + 1, np.uint32)
    return hashes[: _hash_runs(codes, _IS_WORD_CHARACTER, 2 if chinese else 4, hashes)]


@kernel
def _hash_runs(codes: Codes, is_word_character: Bools, doublings: int, hashes: Hashes) -> int:
    """Each round joins two runs into one of twice the length. Returns the number of runs."""
    count = total = 0
    for code in codes:
        hashes[np.uint32(count)] = code
        count += is_word_character[np.uint32(min(code, len(is_word_character) - 1))]
        total += code
    if not count:
        hashes[0] = total
        return 1
    for doubling in range(doublings):
        step = 1 << doubling
        if count > step:
            count -= step
            later, scrambler = hashes[step:], _SCRAMBLERS[step]
            for at in range(count):
                mixed = np.uint32(hashes[at] * scrambler + later[at])
                hashes[at] = mixed ^ mixed >> np.uint32(15)
    return count


@kernel
def _sketch(shingles: Hashes, buckets: Keys) -> None:
    for row in range(_BANDS * _ROWS):
        smallest, scrambler = np.uint32(0xFFFFFFFF), _SCRAMBLERS[row]
        for at in range(len(shingles)):
            smallest = min(smallest, np.uint32(shingles[at] * scrambler))
        buckets[row // _ROWS] += smallest * _BAND_MIXERS[row]


@kernel
def _count_shared(first: Hashes, second: Hashes) -> tuple[int, int, int]:
    """How many distinct values two sorted arrays share, and how many each has."""
    shared = in_first = in_second = i = j = 0
    while i < len(first) and j < len(second):
        one, other = first[i], second[j]
        shared += (one == other) & (i == 0 or first[i - 1] != one)
        i += one <= other
        j += other <= one
    for i in range(1, len(first)):
        in_first += first[i] != first[i - 1]
    for j in range(1, len(second)):
        in_second += second[j] != second[j - 1]
    return shared, in_first + 1, in_second + 1
