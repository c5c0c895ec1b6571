"""Put an import's new articles in the search index, all together once they are stored.

Row by row it costs several times as much: FTS5 writes out all that it has gathered whenever
another statement fires a trigger.
"""

import sqlite3
from collections.abc import Iterator
from itertools import chain, islice

from newsloom.store import new_words
from newsloom.store.new_words import Words
from newsloom.text.search.index_terms import indexable
from newsloom.workers import Workers

_CHUNK_CHARACTERS = 400_000
_CHUNKS_AHEAD = 160


def begin_indexing(db: sqlite3.Connection, after: int, pool: Workers) -> Iterator[Words]:
    """The rows for `new_words.index`. The workers start on them while the caller links."""
    chunks = new_words.in_chunks(db, after, _CHUNK_CHARACTERS)
    begun = pool.begin(_indexable, islice(chunks, _CHUNKS_AHEAD))
    return chain.from_iterable(chain(begun, pool.map(_indexable, chunks, chunk_size=1)))


def _indexable(chunk: list[Words]) -> list[Words]:
    return [(number, *indexable(title, text)) for number, title, text in chunk]
