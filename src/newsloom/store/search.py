"""The full-text index, and a query in its language. Nothing typed gets there as syntax."""

import sqlite3
from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from newsloom.errors import InputError
from newsloom.text.search.grammar import parse, plain_term
from newsloom.text.search.index_terms import indexable, name_marker
from newsloom.text.search.tree import AllOf, AnyOf, Near, Node, Not, Term

_NOTHING = '""'
_MOST_PAIRS = 5000


class Expression(NamedTuple):
    """FTS5 cannot ask only for what is absent, but any query is a match or the lack of one."""

    match: str
    absent: bool = False


def index(db: sqlite3.Connection, article: int, title: str, text: str) -> None:
    db.execute(
        "INSERT INTO search (rowid, title, text) VALUES (?, ?, ?)",
        (article, *indexable(title, text)),
    )


def unindex(db: sqlite3.Connection, article: int, title: str, text: str) -> None:
    db.execute(
        "INSERT INTO search (search, rowid, title, text) VALUES ('delete', ?, ?, ?)",
        (article, *indexable(title, text)),
    )


@lru_cache(maxsize=64)
def expression(queries: tuple[str, ...]) -> Expression:
    """Any one query may match."""
    return _compiled(parse(queries))


def any_phrase(phrases: Iterable[str]) -> str:
    """Matches any of these exact phrases, which are not read for operators."""
    terms = (plain_term(phrase, quoted=True) for phrase in phrases)
    return _either(of_term(term) for term in terms if term)


def of_term(term: Term) -> str:
    """Matches the term in any of its forms."""
    return _either(of_each_form(term))


def of_each_form(term: Term) -> list[str]:
    """One expression for each form, of which only that form counts towards a score."""
    return [_guarded(phrase, names, term.in_title) for phrase, names in _phrases(term)]


def _compiled(node: Node) -> Expression:
    if isinstance(node, Term):
        return Expression(of_term(node))
    if isinstance(node, Near):
        return Expression(_of_near(node))
    if isinstance(node, Not):
        match, absent = _compiled(node.part)
        return Expression(match, not absent)
    return _of_series(node)


def _of_series(node: AllOf | AnyOf) -> Expression:
    """By De Morgan's laws, "any of them" is "not all of them absent"."""
    is_any = isinstance(node, AnyOf)
    parts = [_compiled(part) for part in node.parts]
    needed = [match for match, absent in parts if absent == is_any]
    barred = [match for match, absent in parts if absent != is_any]
    if not needed:
        return Expression(_either(barred), not is_any)
    match = " AND ".join(needed)
    return Expression(f"(({match}) NOT {_either(barred)})" if barred else f"({match})", is_any)


def _of_near(near: Near) -> str:
    """FTS5's NEAR takes phrases alone, so each form is paired with each."""
    left, right = (
        [(*form, term.in_title) for term in side for form in _phrases(term)]
        for side in (near.left, near.right)
    )
    if len(left) * len(right) > _MOST_PAIRS:
        raise InputError("too many words stand on the two sides of NEAR: part the search in two")
    return _either(
        _guarded(f"NEAR({one} {other}, {near.gap})", names + others, in_title or also)
        for (one, names, in_title), (other, others, also) in product(left, right)
    )


def _phrases(term: Term) -> list[tuple[str, tuple[str, ...]]]:
    """Each form, with the word that an article must not write as a name."""
    *before, last = term.words
    return [
        (_quoted(*before, last) + "*" * term.prefix, ()),
        *((_quoted(*before, form), (form,)) for form in term.other_endings),
    ]


def _guarded(match: str, names: tuple[str, ...], in_title: bool) -> str:
    match = f"title : {match}" if in_title else match
    return (
        f"({match} NOT {_either(_quoted(name_marker(each)) for each in names)})" if names else match
    )


def _quoted(*words: str) -> str:
    """Tokens are letters and digits, so none can close the quotation."""
    return f'"{" ".join(words)}"'


def _either(matches: Iterable[str]) -> str:
    first, *others = list(matches) or [_NOTHING]
    return f"({' OR '.join([first, *others])})" if others else first
