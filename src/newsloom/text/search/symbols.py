"""Cut a query into operators, brackets and terms, and say where it cannot be read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from newsloom.errors import InputError
from newsloom.text.language import HAN
from newsloom.text.regexes import lazy_regex
from newsloom.text.search.index_terms import index_tokens
from newsloom.text.search.tree import Term
from newsloom.text.tokens import fold

_SHOWN = 24
_CORNER_QUOTES = str.maketrans("「」『』„«»", '"' * 7)
# Chinese is typed without spaces, so an operator may touch its characters.
_JOINT = r"(?:and|or|not|(?:near|w)/\d+)"
_SYMBOL = lazy_regex(
    rf"""(?P<open>\() | (?P<close>\))
    | "(?P<phrase>[^"]*)"(?P<star>\*?) | (?P<unclosed>")
    | (?<![^\s(,;、:])(?P<minus>[-−])(?=[\w("])
    | (?P<title>title:|标题:)
    | (?P<word>{_JOINT}(?=[{HAN}])
        | (?:[^\s"(),;、]|(?<=\d),(?=\d))+?
          (?:(?<=[{HAN}])(?={_JOINT}(?![a-z0-9]))|(?![^\s"(),;、]|(?<=\d),\d)))""",
    re.VERBOSE,
)
_NEAR = lazy_regex(r"(?:near|w)/(\d{1,4})")
_FIELD = lazy_regex(r"[a-z]+:(?=[^\W\d]|[\"(])")
_OPERATORS = ("AND", "OR", "NOT")


class QueryError(InputError):
    """A search cannot be read. `problem` says why, and `start` and `end` say where in `query`."""

    def __init__(self, query: str, start: int, end: int, problem: str) -> None:
        super().__init__(query, start, end, problem)
        self.query, self.start, self.end, self.problem = query, start, end, problem

    def __str__(self) -> str:
        first, last = max(self.start - _SHOWN, 0), self.end + _SHOWN
        before = "…" * (first > 0) + self.query[first : self.start]
        after = self.query[self.start : last] + "…" * (last < len(self.query))
        place = " ".join(f"{before}▶{after}".split())
        return f"cannot read the search at character {self.start + 1} ({place}): {self.problem}"


@dataclass(frozen=True, slots=True)
class Symbol:
    kind: str
    """An operator, "open", "close", "title", "term" or "end"."""
    start: int
    end: int
    term: Term | None = None
    gap: int = 0


def symbols(query: str) -> Iterator[Symbol]:
    """Punctuation that stands alone, like the & of a firm's name, gives none."""
    folded = fold(query).translate(_CORNER_QUOTES)
    for found in _SYMBOL.finditer(folded):
        start, end = found.span()
        if found["unclosed"]:
            raise QueryError(query, start, end, "this quotation mark is never closed")
        if found["phrase"] is not None:
            written = folded[start + 1 : found.end("phrase")] + found["star"]
            if term := _term(query, start + 1, written, quoted=True):
                yield Symbol("term", start, end, term)
        elif not found["word"]:
            yield Symbol("NOT" if found["minus"] else found.lastgroup or "", start, end)
        elif symbol := _word(query, folded, start, end):
            yield symbol
    yield Symbol("end", len(query), len(query))


def _word(query: str, folded: str, start: int, end: int) -> Symbol | None:
    written, capitals = folded[start:end], query[start:end].isupper()
    if capitals and written.upper() in _OPERATORS:
        return Symbol(written.upper(), start, end)
    if near := _NEAR.fullmatch(written):
        return Symbol("NEAR", start, end, gap=int(near[1]))
    if written.startswith("near/") or (capitals and written == "near"):
        raise QueryError(query, start, end, "NEAR needs a distance, as in NEAR/5")
    if field := _FIELD.match(folded, start):
        problem = "the only field is title: (put other words with a colon in quotation marks)"
        raise QueryError(query, start, field.end(), problem)
    if written in ("|", "||"):
        raise QueryError(query, start, end, "write OR between alternatives")
    term = _term(query, start, written, quoted=False)
    return Symbol("term", start, end, term) if term else None


def _term(query: str, start: int, written: str, *, quoted: bool) -> Term | None:
    tokens = index_tokens(written)
    star = written.find("*")
    prefix = bool(tokens) and star == tokens[-1].end and "*" not in written[star + 1 :]
    # Within quotation marks, any other star is punctuation.
    if star >= 0 and not prefix and not quoted:
        raise QueryError(
            query, start + star, start + star + 1, "* can only end a word, as in regul*"
        )
    if not tokens:
        return None
    last = tokens[-1]
    capital = query[start + last.start].isupper()
    return Term(tuple(token.word for token in tokens), quoted, prefix, capital)
