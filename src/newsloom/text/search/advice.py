"""What to tell someone whose search can be read, but probably not as they meant it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from newsloom.text.language import HAN
from newsloom.text.search.symbols import symbols

_OPERATOR = "“{word}” was searched for as a word. The operators are OR and NOT, in capitals."
_WILDCARD = "“{word}” was searched for as it stands. The only wildcard is * at the end of a word."
_RUN = "“{word}” was searched for as one run of characters. Put spaces between its words."
_LIKE_OPERATORS = ("or", "not", "或", "或者", "非")
# Nexis truncates with ! and Factiva with $; in both, ? stands for a letter.
_OTHER_WILDCARD = re.compile(r"\A[a-z]{3,}!\Z|[a-z](?:\$\d?\Z|\?+[a-z])")
_LONG_RUN = re.compile(rf"[{HAN}]{{5}}")


class Advice(NamedTuple):
    message: str
    """In English, with a place for `{word}`."""
    word: str


def advise(queries: Sequence[str], *, found_nothing: bool = False) -> list[Advice]:
    """Words in quotation marks are taken to be meant."""
    advice = (each for query in queries for each in _advise(query, found_nothing))
    return list(dict.fromkeys(advice))


def _advise(query: str, found_nothing: bool) -> Iterator[Advice]:
    read = list(symbols(query))[:-1]
    for place, symbol in enumerate(read):
        if not symbol.term or symbol.term.quoted:
            continue
        word, written = "".join(symbol.term.words), query[symbol.start : symbol.end]
        if word in _LIKE_OPERATORS and 0 < place < len(read) - 1:
            yield Advice(_OPERATOR, word)
        elif _OTHER_WILDCARD.search(written):
            yield Advice(_WILDCARD, written)
        elif found_nothing and _LONG_RUN.search(written):
            yield Advice(_RUN, written)
