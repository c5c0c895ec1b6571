"""Put back the punctuation that Chinese web text and transcripts have lost."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

import numpy as np

from newsloom.text.language import HAN, detect_language, has_han
from newsloom.text.punctuation.network import Floats, Tagger, read_tagger
from newsloom.text.punctuation.words import MARK, MARKS, Word, read_words
from newsloom.text.regexes import lazy_regex
from newsloom.text.sentences import Span

_HAN = lazy_regex(f"[{HAN}]")
_BREAK = lazy_regex(rf"{MARK.pattern}|\n|\Z")
_SPACE_BETWEEN_HAN = lazy_regex(rf"(?<=[{HAN}])[ \t\u3000]+(?=[{HAN}])")
_ENDS_CLAUSE = lazy_regex(r"[^\W_]|[%％”」』）)》】℃]")
_OPENS_CLAUSE = lazy_regex(r"[^\S\n]*(?:[^\W_]|[“「『《【\"]|\n|\Z)")
_SENTENCE_ENDS = np.array([mark in "。？！" for mark in MARKS])

_FEWEST_CHARACTERS = 4
# In a text that has marks, a stretch without any is repaired only if it is this long and the
# tagger finds it this unlikely (in nats) to be one clause.
_SUSPECT_CHARACTERS = 30
_SUSPECT_SURPRISE = 9.0
_SURE_ENOUGH = 0.4
_SURE_ENOUGH_AT_SPACE = 0.02
_CHARACTERS_PER_CLAUSE = 4


def punctuate(text: str, *, tagger: Tagger | None = None) -> str:
    """The text with ，。、？！：； added where they are missing. No character is changed.

    Text that is punctuated already, or is not Chinese, comes back as it is.
    """
    if not has_han(text):
        return text
    bare = not MARK.search(text)
    stretches = list(_unmarked(text, _FEWEST_CHARACTERS if bare else _SUSPECT_CHARACTERS))
    if not stretches:
        return text
    words = read_words(text)
    chances = (tagger or read_tagger()).chances(words)
    ends = [word.end for word in words[:-1]]
    pieces, copied = [], 0
    for start, end in stretches:
        inside = slice(bisect_right(ends, start), bisect_right(ends, end))
        if bare or -np.log(chances[inside][:-1, 0] + 1e-9).sum() > _SUSPECT_SURPRISE:
            for place, mark in _missing(text, (start, end), words[inside], chances[inside]):
                pieces += [text[copied:place], mark]
                copied = place
    return "".join([*pieces, text[copied:]])


def _unmarked(text: str, fewest: int) -> Iterator[Span]:
    """The Chinese stretches between marks and line breaks with at least `fewest` characters."""
    start = 0
    for match in _BREAK.finditer(text):
        stretch = text[start : match.start()]
        if (
            len(stretch) >= fewest <= len(_HAN.findall(stretch))
            and detect_language(stretch) == "zh"
        ):
            yield start, match.start()
        start = match.end()


def _missing(
    text: str, stretch: Span, words: Sequence[Word], chances: Floats
) -> Iterator[tuple[int, str]]:
    spaces = {match.start() for match in _SPACE_BETWEEN_HAN.finditer(text, *stretch)}
    # A few spaces stand where marks were; many only separate words.
    if _CHARACTERS_PER_CLAUSE * (len(spaces) + 1) > stretch[1] - stretch[0] - len(spaces):
        spaces = set()
    for word, chance in zip(words, chances, strict=True):
        needed = _SURE_ENOUGH_AT_SPACE if word.end in spaces else _SURE_ENOUGH
        if not word.label and 1 - chance[0] > needed and _has_room(text, word.end):
            allowed = _SENTENCE_ENDS if word is words[-1] else True
            yield word.end, MARKS[int((chance[1:] * allowed).argmax())]


def _has_room(text: str, place: int) -> bool:
    """Whether a mark may go here: never against another mark or just inside a bracket."""
    closes_quote = text[place - 1] == '"' and not text[place : place + 1].isascii()
    opens_quote = closes_quote and text.count('"', text.rfind("\n", 0, place) + 1, place) % 2
    follows_words = _ENDS_CLAUSE.match(text, place - 1) or (closes_quote and not opens_quote)
    return bool(follows_words and _OPENS_CLAUSE.match(text, place))
