"""Tell when one article is a reprint of another."""

import re
from datetime import date

import numpy as np
from numpy.typing import NDArray

from newsloom.models import Article, Elements
from newsloom.text.headlines import clean_headline
from newsloom.text.language import has_han
from newsloom.text.tokens import count_words, fold, terms

# With six bands of four hashes, a pair that is 80% alike meets 96 times in 100.
_BANDS, _ROWS = 6, 4
_SCRAMBLERS = np.array(
    [pow(0x9E3779B1, power, 2**32) for power in range(3, 3 + _BANDS * _ROWS)], np.uint32
)
_BAND_MIXERS = _SCRAMBLERS.astype(np.uint64).reshape(_BANDS, _ROWS) * np.uint64(0x2545F4914F6CDD1D)
_SKETCHED_CHARS, _COMPARED_CHARS = 2000, 20_000
_IS_WORD_CHARACTER = np.array([chr(code).isalnum() for code in range(0x3100)] + [True])
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")

_REPRINT_OVERLAP = 0.8
_TEASER_WORDS = 60
# A line or two can recur word for word as a routine notice; a whole report does not.
_REPRINT_DAYS, _SHORT_REPRINT_DAYS = 30, 1


def reprint_buckets(article: Article) -> tuple[int, ...]:
    """MinHash bands: reprints very likely share one, and other articles do not."""
    shingles = _shingles(_body(article)[:_SKETCHED_CHARS])
    smallest = (_SCRAMBLERS[:, None] * shingles).min(axis=1).reshape(_BANDS, _ROWS)
    return tuple((smallest * _BAND_MIXERS).sum(axis=1).view(np.int64).tolist())


def is_reprint(copy: Article, copy_names: Elements, original: Article, names: Elements) -> bool:
    """Nearly the same text, and not a template filled in with other names or figures."""
    copy_body, body = _body(copy), _body(original)
    short = count_words(body) < _TEASER_WORDS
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
    smaller, larger = sorted((_distinct(_shingles(text)) for text in (first, second)), key=len)
    return len(np.intersect1d(smaller, larger, assume_unique=True)), len(smaller), len(larger)


def _distinct(hashes: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """Several times faster than `np.unique` at this size."""
    ordered = np.sort(hashes)
    return ordered.compress(np.append(True, ordered[1:] != ordered[:-1]))


def _shingles(text: str) -> NDArray[np.uint32]:
    """A hash of every run of 16 letters, or of 4 Chinese characters."""
    chinese = has_han(text)
    codes = np.frombuffer((fold(text) if chinese else text.lower()).encode("utf-32-le"), np.uint32)
    hashes = codes[_IS_WORD_CHARACTER.take(codes, mode="clip")]
    for step in (1, 2) if chinese else (1, 2, 4, 8):
        if len(hashes) > step:
            hashes = hashes[:-step] * _SCRAMBLERS[step] + hashes[step:]
            hashes ^= hashes >> 15
    return hashes if len(hashes) else np.array([codes.sum()], np.uint32)
