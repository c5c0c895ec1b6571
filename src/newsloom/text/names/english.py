"""Names in English, and in any other script that has capitals."""

import re
from collections.abc import Container, Iterator
from functools import lru_cache
from itertools import accumulate

from newsloom.models import Entity
from newsloom.text.names.headline_case import is_headline_case
from newsloom.text.names.lexicon import lexicon
from newsloom.text.names.network import network

# A token takes the spaces before it, so that lengths add up to offsets.
_TOKEN = re.compile(
    r"[^\S\n]*+(?:[a-z]++(?![\w'’.])|(?:[A-Za-z]\.){2,}+|['’][sS]\b"
    r"|\w++(?:['’](?![sS]\b)\w++|&[A-Z]++\b)*+|\n\s*+|\S)|\s+"
)
_PLAIN_MARKS = str.maketrans("’‘“”–—", "''\"\"--")
_LONGEST_PREFIX = 10


def find_names(text: str) -> list[Entity]:
    tokens: list[str] = []
    vectors: list[bytes] = []
    for line, headline in lines(text):
        tokens += line
        vectors += map(_embed_in_headline if headline else _embed_in_prose, line)
    ends = list(accumulate(map(len, tokens)))
    return [
        Entity(ends[first] - len(tokens[first].lstrip()), ends[last - 1], kind)
        for first, last, kind in network("en").names(b"".join(vectors))
        if _is_plausible(tokens[first:last])
    ]


def lines(text: str) -> Iterator[tuple[list[str], bool]]:
    """Each line's tokens, and whether its capitals say nothing about names."""
    for line in re.findall(r"[^\n]+\n*|\n+", text):
        yield _TOKEN.findall(line), is_headline_case(line)


def features(token: str, headline: bool, known: Container[str]) -> list[str]:
    """What the network is told about a token. `known` holds the features that have vectors."""
    word = token.strip().translate(_PLAIN_MARKS) or "\n"
    lower = word.lower()
    tenths = lexicon("en").lowercase.get(lower, -1)
    shape = _shape(word)
    found = [f"shape {shape} {headline}", f"lower {lower}"]
    if shape in ("Aa", "AA", "aA"):
        found += [f"usage {shape} {tenths} {headline}", f"ending {lower[-3:]}"]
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
    if word[0].isdigit():
        return "0"
    if word.islower():
        return "a"
    if word.isupper():
        return "AA" if len(word) > 1 else "A"
    return "Aa" if word.istitle() else "aA" if word != word.lower() else "-"


def _is_plausible(tokens: list[str]) -> bool:
    name = "".join(tokens)
    return name != name.lower() and "\n" not in name


@lru_cache(maxsize=100_000)
def _embed_in_prose(token: str) -> bytes:
    return network("en").embed(features(token, False, network("en").rows))


@lru_cache(maxsize=50_000)
def _embed_in_headline(token: str) -> bytes:
    return network("en").embed(features(token, True, network("en").rows))
