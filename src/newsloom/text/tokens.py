"""Words, in the spelling that every stage compares them by."""

import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache

import Stemmer

from newsloom.text.language import HAN, has_han
from newsloom.text.lexicon import word_set
from newsloom.text.regexes import lazy_regex
from newsloom.text.stopwords import STOPWORDS
from newsloom.text.tagging import segment

_WORD = lazy_regex(rf"[{HAN}]+|\d+(?:[.,]\d+)+|[^\W_{HAN}]+")
_ASCII_WORD = lazy_regex(r"[0-9]+(?:[.,][0-9]+)+|[a-z0-9]+")
_COUNTED_UNIT = lazy_regex(rf"[{HAN}]|[^\s{HAN}\u3000-\u303f\uff00-\uff0f\uff1a-\uff20“”‘’]+")
_LINE = lazy_regex(r"[^\n]+\n*|\n+")
_LATIN_MARKS = lazy_regex("(?<=[A-Za-z])[\u0300-\u036f]+")
_STROKED = str.maketrans("øłđıØŁĐ", "oldiOLD")
_LONG_TEXT = 150
_PLAIN_MARKS = {"’": "'", "‘": "'", "“": '"', "”": '"'}


@cache
def _to_simplified() -> Callable[[str], str]:
    import opencc

    convert: Callable[[str], str] = opencc.OpenCC("t2s").convert
    return convert


class _FoldTable(dict[int, str]):
    """A `str.translate` table that works out each character the first time it is seen."""

    def __missing__(self, code: int) -> str:
        char = chr(code)
        folded = _PLAIN_MARKS.get(char) or unicodedata.normalize("NFKC", char).lower()
        if has_han(folded):
            folded = _to_simplified()(folded)
        self[code] = folded if len(folded) == 1 else char
        return self[code]


_FOLD_TABLE = _FoldTable()


def fold(text: str) -> str:
    """Lower case, half width, Simplified script and straight quotes, with offsets unchanged."""
    if text.isascii():
        return text.lower()
    return text.translate(_FOLD_TABLE) if len(text) < _LONG_TEXT else _fold_long()(text)


@cache
def _fold_long() -> Callable[[str], str]:
    """Ten times faster, but a search for a word should not wait for NumPy to load."""
    from newsloom.text.characters import CharacterTable

    return CharacterTable(lambda char: ord(_FOLD_TABLE[ord(char)])).translate


def without_accents(text: str) -> str:
    """Latin letters without their marks, which one outlet prints and the next leaves off."""
    if text.isascii():
        return text
    bare = _LATIN_MARKS.sub("", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", bare).translate(_STROKED)


def words(text: str) -> list[str]:
    """Folded words and numbers without punctuation. Chinese is cut into dictionary words."""
    folded = fold(text)
    if folded.isascii():
        return _ASCII_WORD.findall(folded)
    runs: list[str] = _WORD.findall(folded)
    if not has_han(folded):
        return runs
    return [word for run in runs for word in (segment(run) if has_han(run) else (run,))]


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    """A folded English word's stem. Other words pass through, and so do names like Harding."""
    singular = word.removesuffix("s")
    return singular if singular in word_set("unstemmed") else snowball_stem(word)


@lru_cache(maxsize=50_000)
def snowball_stem(word: str) -> str:
    """The stem by Snowball's rules alone, which the linker's stored profiles are hashed from."""
    # A stemmer must not be shared between threads, and one costs less than a microsecond.
    return str(Stemmer.Stemmer("english", 0).stemWord(word))


def terms(text: str) -> list[str]:
    """The stems of the words that carry meaning."""
    return [stem(word) for word in words(text) if word not in STOPWORDS]


def count_words(text: str) -> int:
    """Length as a word processor counts it: runs between spaces, and each Chinese character."""
    return len(_COUNTED_UNIT.findall(text)) if has_han(text) else len(text.split())


def split_lines(text: str) -> list[str]:
    """Each line with the line breaks after it, so that lengths add up to offsets."""
    return _LINE.findall(text)


def squeeze(text: str) -> str:
    """The text on one line, with single spaces."""
    return " ".join((_CHINESE_WRAP.sub("", text) if "\n" in text else text).split())


_CHINESE_WRAP = lazy_regex(rf"(?<=[{HAN}，、；])\r?\n(?=[{HAN}])")
