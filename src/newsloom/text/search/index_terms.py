"""Text as the search index holds it. Any change here needs a migration that builds it again.

The index holds words as they are written, so that a quotation is exact; a query asks for a word's
other forms by listing them. Each word that an article writes only as a name also leaves a marker,
which keeps "gate" from finding Bill Gates.
"""

from itertools import accumulate, repeat
from typing import NamedTuple

from newsloom.text.language import HAN
from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import fold, without_accents

# Private-use characters are letters to FTS5, and to no query.
_BARRIER = "\ue000"
"""Stands for punctuation between Chinese characters: it keeps 央行 from matching 中央，行动."""
_NAME = "\ue001"

_UNSPACED = f"{HAN}\u3040-\u30ff\uac00-\ud7af"
_UNSPACED_RUN = lazy_regex(f"[{_UNSPACED}]+")
_BREAK = rf"(?<=[{_UNSPACED}])\s*+[^\w\s]\W*+(?=[{_UNSPACED}])"
_PUNCTUATION_BETWEEN = lazy_regex(_BREAK)
_LETTER = rf"[^\W_{_UNSPACED}]"
_TOKEN = lazy_regex(rf"({_BREAK})|(?=\w)[{_UNSPACED}]|{_LETTER}(?:{_LETTER}|[\u0300-\u036f])*")
_ASCII_TOKEN = lazy_regex("([a-z0-9]+)")
# The pattern opens with a plain space, which makes the scan several times faster.
_CAPITALIZED_INSIDE = lazy_regex(r" ([A-Z](?<![.!?:\"”\s] .)[A-Za-z]+)\b")
_ASCII_WORDS = bytes(b if b > 127 or chr(b).isalnum() else 32 for b in range(256))
_SMALL_LONG_WORD = lazy_regex(r"\b[a-z]{5}")


class Token(NamedTuple):
    word: str
    start: int
    end: int


def indexable(title: str, text: str) -> tuple[str, str]:
    """What the index is given for an article."""
    markers = " ".join(map(name_marker, sorted(written_as_names(title, text))))
    return _spaced(title), f"{_spaced(text)} {markers}"


def index_tokens(text: str) -> list[Token]:
    """The words that the index makes of a text, with their places in it."""
    folded = fold(text)
    if folded.isascii():
        pieces = _ASCII_TOKEN.split(folded)
        ends = [*accumulate(map(len, pieces))]
        rows = zip(pieces[1::2], ends[::2], ends[1::2], strict=False)
        return [*map(tuple.__new__, repeat(Token), rows)]
    return [
        Token(_BARRIER if found[1] else without_accents(found[0]), *found.span())
        for found in _TOKEN.finditer(folded)
    ]


def written_as_names(title: str, text: str) -> set[str]:
    """The words that have a capital inside a sentence, and are nowhere in lower case."""
    # A headline in Title Case tells nothing, and nor does a text all in capitals.
    prose = "\n".join([title * bool(_SMALL_LONG_WORD.search(title)), text * (not text.isupper())])
    capitalized = " ".join(_CAPITALIZED_INSIDE.findall(prose)).lower().encode().split()
    if not capitalized:
        return set()
    written = f"{title} {text}".encode("ascii", "replace").translate(_ASCII_WORDS).split()
    return {word.decode() for word in set(capitalized).difference(written)}


def name_marker(word: str) -> str:
    return _NAME + word


def _spaced(text: str) -> str:
    """Folded, with spaces between the characters of scripts that have none."""
    if text.isascii():
        return text
    text = fold(text)
    if not _UNSPACED_RUN.search(text):
        return text
    text = _PUNCTUATION_BETWEEN.sub(f" {_BARRIER} ", text)
    return _UNSPACED_RUN.sub(lambda run: f" {' '.join(run.group())} ", text)
