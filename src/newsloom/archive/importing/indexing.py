"""Put an import's new articles in the search index, all together once they are stored.

Row by row it costs several times as much: FTS5 writes out all that it has gathered whenever
another statement fires a trigger.
"""

import sqlite3
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from newsloom.store import new_words
from newsloom.store.new_words import Words
from newsloom.text.search.index_terms import indexable
from newsloom.workers import Workers, chunked

_CHUNK_CHARACTERS = 400_000
_CHUNKS_AHEAD, _CHUNKS_A_STEP = 160, 4


def begin_indexing(db: sqlite3.Connection, after: int, pool: Workers) -> Iterator[None]:
    """The steps that index the articles with later numbers. Workers prepare them from now on."""
    chunks = new_words.in_chunks(db, after, _CHUNK_CHARACTERS)
    begun = pool.begin(_indexable, islice(chunks, _CHUNKS_AHEAD))
    prepared = chain(begun, pool.map(_indexable, chunks, chunk_size=1))
    steps = map(chain.from_iterable, chunked(prepared, _CHUNKS_A_STEP))
    return map(partial(new_words.index, db), steps)


def _indexable(chunk: list[Words]) -> list[Words]:
    return [(number, *indexable(title, text)) for number, title, text in chunk]
