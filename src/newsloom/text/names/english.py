"""Names in English, and in any other script that has capitals."""

from collections.abc import Container, Iterator, Sequence
from functools import partial
from itertools import accumulate, chain, repeat

from newsloom.models import Entity
from newsloom.text.lexicon import any_of
from newsloom.text.names.headline_case import is_headline_case
from newsloom.text.names.labels import TokenSpan
from newsloom.text.names.lexicon import lexicon
from newsloom.text.names.network import network
from newsloom.text.names.vectors import Vectors
from newsloom.text.regexes import lazy_regex
from newsloom.text.tokens import split_lines

_PLAIN = "[a-z0-9 ,.'’“”\"$%-]"
# A token takes the spaces before it, so that lengths add up to offsets. To save time, a stretch
# that is far from any capital is one token.
_TOKEN = lazy_regex(
    rf" [a-z](?<={_PLAIN}{{22}}){_PLAIN}{{8,}}(?= {_PLAIN}{{16}})"
    r"|[^\S\n]*+(?:[a-z]++(?![\w'’.])|(?>(?:[A-Za-z]\.){2,})|['’][sS]\b"
    r"|\w++(?>(?:['’](?![sS]\b)\w++|&[A-Z]++\b)*)|\n\s*+|\S)|\s+"
)
_PLAIN_MARKS = str.maketrans("’‘“”–—", "''\"\"--")
_NEVER_LAST = lazy_regex(rf"\s+(?:[a-z][a-z ]*|{any_of('names.never_last')})|\s*[-,&(]")
_NAME = lazy_regex(r"(?=.*?[^\W\d])\w(?:.{0,120}\S)?")
_LONGEST_PREFIX = 10
_GAP = ["gap"]


def find_names(texts: Sequence[str]) -> list[list[Entity]]:
    """Each text's names. One call for many is far faster than one for each."""
    tagger, read = network("en"), [list(lines(text)) for text in texts]
    known = {
        kind: vectors.including(
            chain.from_iterable(line for each in read for line, case in each if case == kind)
        )
        for kind, vectors in _VECTORS.items()
    }
    gaps = repeat(tagger.embed([_GAP]))
    embedded = [
        b"".join([b"".join(map(known[case].get, line, gaps)) for line, case in each])
        for each in read
    ]
    tokens = ([*chain.from_iterable(line for line, _ in each)] for each in read)
    return list(map(_entities, texts, tokens, tagger.names(embedded)))


def _entities(text: str, tokens: list[str], spans: list[TokenSpan]) -> list[Entity]:
    ends = list(accumulate(map(len, tokens)))
    found = []
    for first, last, kind in spans:
        while last > first and _NEVER_LAST.fullmatch(tokens[last - 1]):
            last -= 1
        if last > first:
            start, end = ends[first] - len(tokens[first].lstrip()), ends[last - 1]
            if _NAME.fullmatch(text, start, end) and not text[start:end].islower():
                found.append(Entity(start, end, kind))
    return found


def lines(text: str) -> Iterator[tuple[list[str], bool]]:
    """Each line's tokens, and whether its capitals say nothing about names."""
    for line in split_lines(text):
        yield _TOKEN.findall(line), is_headline_case(line)


def features(token: str, headline: bool, known: Container[str]) -> list[str]:
    """What the network is told about a token. `known` holds the features that have vectors."""
    word = token.strip() or "\n"
    if " " in word:
        return _GAP
    if not word.isascii():
        word = word.translate(_PLAIN_MARKS)
    lower, capitalized, statistics = word.lower(), word.capitalize(), lexicon("en")
    tenths = statistics.lowercase.get(lower, -1)
    shape = _shape(word)
    found = [f"shape {shape} {headline}", f"lower {lower}"]
    if shape in ("Aa", "AA", "aA"):
        found += [f"usage {shape} {tenths} {headline}", f"ending {lower[-3:]}"]
        if tenths < 5 and capitalized in statistics.towns:
            found.append(f"town {f'word {word}' in known}")
    for spelling in (lower if headline and tenths >= 5 else word, word, capitalized, lower):
        if (whole := f"word {spelling}") in known:
            return [*found, whole]
    found += [f"unknown {shape} {min(len(word), 7)}", f"ending {lower[-2:]}"]
    start = capitalized if len(word) > 4 and word.isupper() else word
    for size in range(min(len(start), _LONGEST_PREFIX), 0, -1):
        if (prefix := f"word {start[:size]}") in known:
            return [*found, prefix]
    return [*found, "unreadable"]


def _shape(word: str) -> str:
    if word[0].isdigit() and not word.isupper():
        return "0"
    if word.islower():
        return "a"
    if word.isupper():
        return "AA" if len(word) > 1 else "A"
    return "Aa" if word.istitle() else "aA" if word != word.lower() else "-"


def _describe(headline: bool, token: str) -> list[list[str]]:
    """Gaps are all alike and seldom spelled alike, so they are not kept."""
    return [] if " " in token.strip() else [features(token, headline, network("en").rows)]


_VECTORS = {case: Vectors("en", partial(_describe, case)) for case in (False, True)}
