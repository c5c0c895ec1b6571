"""Text as the search index holds it. Any change here needs a migration that builds it again.

SQLite cuts and stems English itself, several times faster than Python could hand it stems. Its
Porter stemmer confuses some words, such as "university" and "universe", so each of those adds a
marker to the text, which a query for it then demands.
"""

import re
import unicodedata
from functools import cache

from newsloom.text.language import HAN
from newsloom.text.lexicon import word_labels
from newsloom.text.tokens import fold

_UNSPACED = f"{HAN}\u3040-\u30ff\uac00-\ud7af"
_UNSPACED_RUN = re.compile(f"[{_UNSPACED}]+")
_PUNCTUATION_BETWEEN = re.compile(rf"(?<=[{_UNSPACED}])[^\w\s]+(?=[{_UNSPACED}])")
# A private-use character is a token to FTS5: it keeps 央行 from matching 中央，行动.
_BARRIER = " \ue000 "
_ASCII_WORDS = bytes(b if b < 128 and chr(b).isalnum() else 32 for b in bytes(range(256)).lower())
_ENCODED_ACCENT = re.compile(b"\xcc.")


def indexable(text: str) -> str:
    """What the index is given for a title or a text."""
    markers = homonym_markers(text)
    return f"{spaced(text)}{_BARRIER}{' '.join(markers)}" if markers else spaced(text)


def spaced(text: str) -> str:
    """The text with spaces between the characters of scripts that have none."""
    if text.isascii() or not _UNSPACED_RUN.search(text):
        return text
    text = _PUNCTUATION_BETWEEN.sub(_BARRIER, fold(text))
    return _UNSPACED_RUN.sub(lambda run: f" {' '.join(run.group())} ", text)


def homonym_markers(text: str) -> list[str]:
    """The markers of the text's words that Porter's stemmer confuses with others, in order."""
    encoded = unicodedata.normalize("NFKD", text).encode(errors="replace")
    words = _ENCODED_ACCENT.sub(b"", encoded).translate(_ASCII_WORDS).split()
    markers = _markers()
    return sorted({markers[word] for word in markers.keys() & words})


@cache
def _markers() -> dict[bytes, str]:
    return {
        word.encode(): f"{label}\ue001" for word, label in word_labels("search_homonyms").items()
    }
