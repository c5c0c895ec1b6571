"""Full-text search. Scripts without spaces are indexed by character and matched as phrases."""

import re
import sqlite3
from collections.abc import Sequence

from newsloom.errors import InputError
from newsloom.text.search_terms import homonym_markers, indexable, spaced
from newsloom.text.tokens import fold

_QUERY_PART = re.compile(r'"([^"]*)"|([^\s",;、]+)')
_LONGEST_QUERY = 2000


def index(db: sqlite3.Connection, article: int, title: str, text: str) -> None:
    db.execute(
        "INSERT INTO search (rowid, title, text) VALUES (?, ?, ?)",
        (article, indexable(title), indexable(text)),
    )


def unindex(db: sqlite3.Connection, article: int, title: str, text: str) -> None:
    db.execute(
        "INSERT INTO search (search, rowid, title, text) VALUES ('delete', ?, ?, ?)",
        (article, indexable(title), indexable(text)),
    )


def match_expression(queries: Sequence[str]) -> str:
    """Any one query may match; within one, every word and "quoted phrase" must."""
    if sum(map(len, queries)) > _LONGEST_QUERY:
        raise InputError(f"the search is longer than {_LONGEST_QUERY:,} characters")
    return " OR ".join(f"({_all_parts(query)})" for query in queries)


def _all_parts(query: str) -> str:
    parts = (phrase or word for phrase, word in _QUERY_PART.findall(fold(query)))
    searchable = [part.replace("\0", " ") for part in parts if any(map(str.isalnum, part))]
    phrases = [spaced(part) for part in searchable] + homonym_markers(" ".join(searchable))
    return " AND ".join(f'"{phrase}"' for phrase in phrases or [""])
