"""Full-text search. Scripts without spaces are indexed by character and matched as phrases."""

import re
import sqlite3
from collections.abc import Sequence

from newsloom.errors import InputError
from newsloom.text.language import HAN
from newsloom.text.tokens import fold

_UNSPACED = f"{HAN}\u3040-\u30ff\uac00-\ud7af"
_UNSPACED_RUN = re.compile(f"[{_UNSPACED}]+")
_PUNCTUATION_BETWEEN = re.compile(rf"(?<=[{_UNSPACED}])[^\w\s]+(?=[{_UNSPACED}])")
# A private-use character is a token to FTS5: it keeps 央行 from matching 中央，行动.
_BARRIER = " \ue000 "
_QUERY_PART = re.compile(r'"([^"]*)"|([^\s",;、]+)')
_LONGEST_QUERY = 2000


def indexable(text: str) -> str:
    """What the index is given. Changing this needs a migration that builds the index again."""
    if text.isascii() or not _UNSPACED_RUN.search(text):
        return text
    text = _PUNCTUATION_BETWEEN.sub(_BARRIER, fold(text))
    return _UNSPACED_RUN.sub(lambda run: f" {' '.join(run.group())} ", text)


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
    return " AND ".join(f'"{indexable(part)}"' for part in searchable or [""])
