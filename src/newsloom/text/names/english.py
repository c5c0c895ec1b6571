"""Names in English, and in any other script that has capitals."""

import re
from collections.abc import Container, Iterator
from itertools import accumulate

from newsloom.models import Entity
from newsloom.text.names.headline_case import is_headline_case
from newsloom.text.names.lexicon import lexicon
from newsloom.text.names.network import network

_PLAIN = "[a-z0-9 ,.'’“”\"$%-]"
# A token takes the spaces before it, so that lengths add up to offsets. To save time, a stretch
# that is far from any capital is one token.
_TOKEN = re.compile(
    rf" [a-z](?<={_PLAIN}{{22}}){_PLAIN}{{8,}}(?= {_PLAIN}{{16}})"
    r"|[^\S\n]*+(?:[a-z]++(?![\w'’.])|(?:[A-Za-z]\.){2,}+|['’][sS]\b"
    r"|\w++(?:['’](?![sS]\b)\w++|&[A-Z]++\b)*+|\n\s*+|\S)|\s+"
)
_PLAIN_MARKS = str.maketrans("’‘“”–—", "''\"\"--")
_NEVER_LAST = re.compile(r"\s+(?:[a-z][a-z ]*|IPO|C[EFO]O|Chairman|Chief|President)|\s*[-,&(]")
_NAME = re.compile(r"(?=.*?[^\W\d])\w(?:.{0,120}\S)?")
_LONGEST_PREFIX = 10
_MOST_REMEMBERED = 100_000
_GAP = "a gap"


def find_names(text: str) -> list[Entity]:
    tokens: list[str] = []
    vectors: list[bytes] = []
    for line, headline in lines(text):
        tokens += line
        vectors += map(_VECTORS[headline].__getitem__, line)
    ends = list(accumulate(map(len, tokens)))
    found = []
    for first, last, kind in network("en").names(b"".join(vectors)):
        while last > first and _NEVER_LAST.fullmatch(tokens[last - 1]):
            last -= 1
        if last > first:
            start, end = ends[first] - len(tokens[first].lstrip()), ends[last - 1]
            if _NAME.fullmatch(text, start, end) and not text[start:end].islower():
                found.append(Entity(start, end, kind))
    return found


def lines(text: str) -> Iterator[tuple[list[str], bool]]:
    """Each line's tokens, and whether its capitals say nothing about names."""
    for line in re.findall(r"[^\n]+\n*|\n+", text):
        yield _TOKEN.findall(line), is_headline_case(line)


def features(token: str, headline: bool, known: Container[str]) -> list[str]:
    """What the network is told about a token. `known` holds the features that have vectors."""
    word = token.strip().translate(_PLAIN_MARKS) or "\n"
    if " " in word:
        return ["gap"]
    lower = word.lower()
    tenths = lexicon("en").lowercase.get(lower, -1)
    shape = _shape(word)
    found = [f"shape {shape} {headline}", f"lower {lower}"]
    if shape in ("Aa", "AA", "aA"):
        found += [f"usage {shape} {tenths} {headline}", f"ending {lower[-3:]}"]
        if tenths < 5 and word.capitalize() in lexicon("en").towns:
            found.append(f"town {f'word {word}' in known}")
    spellings = [word, word.capitalize(), lower]
    if headline and tenths >= 5:
        spellings.insert(0, lower)
    whole = next((spelling for spelling in spellings if f"word {spelling}" in known), None)
    if whole:
        return [*found, f"word {whole}"]
    start = word.capitalize() if len(word) > 4 and word.isupper() else word
    prefixes = (f"word {start[:size]}" for size in range(_LONGEST_PREFIX, 0, -1))
    prefix = next((prefix for prefix in prefixes if prefix in known), "unreadable")
    return [*found, f"unknown {shape} {min(len(word), 7)}", f"ending {lower[-2:]}", prefix]


def _shape(word: str) -> str:
    if word[0].isdigit() and not word.isupper():
        return "0"
    if word.islower():
        return "a"
    if word.isupper():
        return "AA" if len(word) > 1 else "A"
    return "Aa" if word.istitle() else "aA" if word != word.lower() else "-"


class _Vectors(dict[str, bytes]):
    """Tokens' vectors, each worked out the first time it is needed."""

    def __init__(self, *, headline: bool) -> None:
        self._headline = headline

    def __missing__(self, token: str) -> bytes:
        if token != _GAP and " " in token.strip():
            return self[_GAP]
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        tagger = network("en")
        vector = self[token] = tagger.embed(features(token, self._headline, tagger.rows))
        return vector


_VECTORS = {headline: _Vectors(headline=headline) for headline in (False, True)}
