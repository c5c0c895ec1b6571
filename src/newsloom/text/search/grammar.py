"""Read a query.

    query  = factor {[AND] factor} | factor {OR factor}
    factor = (NOT | -) factor | title: factor | atom [NEAR/n atom]
    atom   = word | "phrase" | opening* | ( query )

Nexis binds OR before AND, and Factiva AND before OR, so one level never takes both.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from newsloom.errors import InputError
from newsloom.text.search.index_terms import index_tokens
from newsloom.text.search.symbols import QueryError, Symbol, symbols
from newsloom.text.search.tree import NOTHING, AllOf, AnyOf, Near, Node, Not, Term

_LONGEST_QUERY = 4000
_DEEPEST = 10
"""FTS5's parser holds a hundred open symbols, and each level here takes several."""
_MIXED = "AND and OR are mixed, so add brackets: (a OR b) AND c, or a OR (b AND c)"
_MIXED_UNSAID = (
    "words side by side mean AND, which is mixed with OR here,"
    ' so add brackets or quotation marks: (a OR b) c, or a OR "b c"'
)


def parse(queries: Sequence[str]) -> Node:
    """Any one of the queries may match. One that cannot be read raises `QueryError`."""
    if sum(map(len, queries)) > _LONGEST_QUERY:
        raise InputError(f"the search is longer than {_LONGEST_QUERY:,} characters")
    parts = tuple(node for node in map(_parsed, queries) if node != NOTHING)
    return parts[0] if len(parts) == 1 else AnyOf(parts)


def plain_term(text: str, *, quoted: bool) -> Term | None:
    """A word or a phrase that is not read for operators. None if it has no letter or digit."""
    if not (tokens := index_tokens(text)):
        return None
    words = tuple(token.word for token in tokens)
    return Term(words, quoted, capital=text[tokens[-1].start].isupper())


@lru_cache(maxsize=256)
def _parsed(query: str) -> Node:
    return _Parser(query).whole()


class _Parser:
    def __init__(self, query: str) -> None:
        self._query = query
        self._left = list(symbols(query))[::-1]

    @property
    def _next(self) -> Symbol:
        return self._left[-1]

    def whole(self) -> Node:
        if self._next.kind == "end":
            return NOTHING
        node = self._series(None, depth=0, in_title=False)
        if self._next.kind == "close":
            raise self._error(self._next, "this bracket was never opened")
        return node

    def _series(self, after: Symbol | None, *, depth: int, in_title: bool) -> Node:
        parts = [self._factor(after, depth=depth, in_title=in_title)]
        joints: set[str] = set()
        while (joint := self._next).kind not in ("close", "end"):
            said = joint.kind in ("AND", "OR")
            joints.add(joint.kind if said else "AND" if joint.kind == "NOT" else "unsaid")
            if "OR" in joints and len(joints) > 1:
                raise self._error(joint, _MIXED if "AND" in joints else _MIXED_UNSAID)
            before = self._left.pop() if said else None
            parts.append(self._factor(before, depth=depth, in_title=in_title))
        if len(parts) == 1:
            return parts[0]
        return AnyOf(tuple(parts)) if "OR" in joints else AllOf(tuple(parts))

    def _factor(self, after: Symbol | None, *, depth: int, in_title: bool) -> Node:
        first = self._next
        if depth > _DEEPEST:
            raise self._error(first, "the search is nested too deeply here")
        if first.kind == "NOT":
            return Not(self._factor(self._left.pop(), depth=depth + 1, in_title=in_title))
        if first.kind == "title":
            return self._factor(self._left.pop(), depth=depth + 1, in_title=True)
        left = self._atom(after, depth=depth, in_title=in_title)
        if self._next.kind != "NEAR":
            return left
        near = self._left.pop()
        right = self._atom(near, depth=depth, in_title=in_title)
        if self._next.kind == "NEAR":
            raise self._error(self._next, "NEAR joins two: write (a NEAR/5 b) AND (b NEAR/5 c)")
        return Near(self._alternatives(left, near), self._alternatives(right, near), near.gap)

    def _atom(self, after: Symbol | None, *, depth: int, in_title: bool) -> Node:
        symbol = self._left.pop()
        if symbol.term:
            return replace(symbol.term, in_title=in_title)
        if symbol.kind != "open":
            if symbol.kind in ("AND", "OR", "NEAR") and (after is None or after.kind == "open"):
                raise self._error(symbol, "a word must come before this")
            if after is None:
                raise self._error(symbol, "this bracket was never opened")
            raise self._error(after, "a word must come after this")
        inside = self._series(symbol, depth=depth + 1, in_title=in_title)
        if self._left.pop().kind != "close":
            raise self._error(symbol, "this bracket is never closed")
        return inside

    def _alternatives(self, side: Node, near: Symbol) -> tuple[Term, ...]:
        if isinstance(side, AnyOf):
            return tuple(term for part in side.parts for term in self._alternatives(part, near))
        if not isinstance(side, Term):
            raise self._error(
                near, "each side of NEAR is a word, a phrase, or several joined by OR"
            )
        return (side,)

    def _error(self, symbol: Symbol, problem: str) -> QueryError:
        return QueryError(self._query, symbol.start, symbol.end, problem)
