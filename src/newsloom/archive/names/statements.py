"""What a person or a body said, in the articles' own sentences."""

import sqlite3
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import chain, islice

from newsloom.archive.names.results import Name, Statements
from newsloom.models import Article, Citation, Reference, Sentence
from newsloom.store import articles
from newsloom.store.selection import Selection
from newsloom.text.document import Document, read_documents
from newsloom.text.names.keys import spelling_key
from newsloom.text.names.voices import said_by
from newsloom.text.tokens import words
from newsloom.workers import chunked

# Reading an article for its speakers takes 20 ms, so a name that never speaks must not take long.
_ARTICLES_A_STATEMENT = 4
_ARTICLES_AT_ONCE = 4
_FROM_ONE_ARTICLE = 2
_DEPTH = 4000
_MOST_CHARS = 600
_MOST_SHARED = 0.6


def find_statements(
    db: sqlite3.Connection, selection: Selection, name: Name, *, limit: int
) -> Statements:
    """From the newest articles about the name and, if those are too few, that mention it."""
    keys = set(map(spelling_key, name.spellings))
    most = _ARTICLES_A_STATEMENT * limit
    naming = replace(selection, mentions=selection.mentions or (name.name,))
    narrowed = replace(naming, about=selection.about or (name.name,)), naming
    found = chain.from_iterable(
        articles.select(db, each, newest_first=True, limit=most) for each in narrowed
    )
    sources = list({each.copy_of or each.id: each for each in found}.values())[:most]
    sentences = sorted(
        islice(_distinct(sources, keys), limit), key=lambda each: each.date or "", reverse=True
    )
    return Statements(name.name, tuple(sentences), Reference.all_cited(sentences, sources))


def _distinct(sources: list[Article], keys: Collection[str]) -> Iterator[Sentence]:
    told: list[set[str]] = []
    for batch in chunked(sources, _ARTICLES_AT_ONCE):
        for document in read_documents(batch, depth=_DEPTH):
            room = _FROM_ONE_ARTICLE
            for sentence in _said_by(document, keys):
                own = set(words(sentence.text))
                is_new = all(len(own & e) < _MOST_SHARED * min(len(own), len(e)) for e in told)
                if room and is_new:
                    room -= 1
                    told.append(own)
                    yield sentence


def _said_by(document: Document, keys: Collection[str]) -> Iterator[Sentence]:
    article = document.article
    for start, end in said_by(document, keys):
        if end - start <= _MOST_CHARS:
            citation = Citation.of(article, 0, "text", start, end)
            yield Sentence(" ".join(article.text[start:end].split()), (citation,), date=article.day)
