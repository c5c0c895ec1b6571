"""Say in today's grammar what a query meant before there was one, in formats 1 and 2."""

import re

from newsloom.errors import InputError
from newsloom.text.search.grammar import parse, plain_term
from newsloom.text.search.tree import AllOf, Term
from newsloom.text.tokens import fold

_PART = re.compile(r'"([^"]*)"|([^\s",;、]+)')
_SYNTAX = re.compile(r'[\s"“”„«»「」『』()（）*＊:：,，;；、|｜]+')


def upgraded(query: str) -> str:
    """Every word and phrase had to occur, whatever signs stood by it, and in any of its forms.

    A query that still reads so is left as it is.
    """
    parts = (
        query[slice(*found.span(found.lastindex or 0))] for found in _PART.finditer(fold(query))
    )
    return " ".join(filter(None, map(_part, parts))) if not _is_plain(query) else query


def _is_plain(query: str) -> bool:
    parts = [phrase or word for phrase, word in _PART.findall(fold(query))]
    meant = [term.words for part in parts if (term := plain_term(part, quoted=False))]
    try:
        read = parse([query])
    except InputError:
        return False
    terms = read.parts if isinstance(read, AllOf) else (read,)
    return meant == [
        isinstance(term, Term)
        and not (term.prefix or term.in_title or _has_lost_forms(term))
        and term.words
        for term in terms
    ]


def _has_lost_forms(term: Term) -> bool:
    """A name rightly loses them."""
    if term.capital and not term.other_endings:
        return False
    return term.other_endings != Term(term.words).other_endings


def _part(written: str) -> str:
    term = plain_term(written, quoted=bool(_SYNTAX.search(written)))
    if term is None:
        return ""
    if _has_lost_forms(term):
        written = written.lower()
    bare = [] if _SYNTAX.search(written) else [written]
    quoted = f'"{_SYNTAX.sub(" ", written).strip()}"'
    # Joined by hyphens, words stay in a row and the last keeps its other forms.
    joined = _SYNTAX.sub("-", written).strip("-−－")
    for wording in (*bare, quoted, joined):
        read = plain_term(wording, quoted=False)
        if read and read.words == term.words and _is_plain(wording):
            return wording
    return f'"{" ".join(term.words)}"'.replace("\ue000", "，")
