"""Remove articles for good: from the file, the search index, the history and later imports."""

import sqlite3
from collections.abc import Sequence
from dataclasses import replace

from newsloom.archive.names import aliasing
from newsloom.models import Article
from newsloom.store import (
    articles,
    intake,
    link_index,
    lookalikes,
    membership,
    removal,
    reprints,
    rollups,
)
from newsloom.store.ids import Key, number_of, resolve
from newsloom.store.selection import Selection
from newsloom.text.tokens import stem, words

_LONGEST_WORD = 200


def remove(db: sqlite3.Connection, ids: Sequence[str]) -> int:
    """Returns how many articles went. A reprint of one that went takes its place."""
    from newsloom.archive.importing.tombstones import bury
    from newsloom.archive.linking.rollups import refresh_groups

    doomed = {
        number_of(article.id): article
        for key in [resolve(db, each) for each in ids]
        for article in articles.select(db, Selection(within=key))
        if article.id
    }
    if not doomed:
        return 0
    versions = [
        (number, replace(article, title=each.title, text=each.text, date=each.date))
        for number, article in doomed.items()
        for each in (article, *intake.other_versions(db, number))
    ]
    intake.delete(db, list(doomed), keep_fingerprints=True)
    for number, version in versions:
        bury(db, number, version)
    mend_reprints(db)
    rollups.forget_titles(db)
    refresh_groups(db)
    link_index.drop(db)
    removal.purge_index(db)
    groups = {each for one in doomed.values() for each in (one.event, one.storyline) if each}
    lost = [each for each in groups if not membership.exists(db, Key(each[0], number_of(each)))]
    removal.blank_names_of_lost_groups(db, lost)
    traces = _Traces(db, [version for _, version in versions])
    aliasing.forget(db, lambda alias: traces.gives_away(alias.written))
    removal.blank_names(db, traces.gives_away)
    removal.drop_nsem_words(db, traces.words_in)
    return len(doomed)


def mend_reprints(db: sqlite3.Connection) -> None:
    """Give each reprint an original that exists, and put it in that one's event."""
    for lost in reprints.lost_originals(db):
        from newsloom.grouping.reprints import reprint_buckets

        if heir := reprints.promote_heir(db, lost):
            lookalikes.fill_buckets(db, heir, reprint_buckets(articles.get(db, heir)))
    for copy, original in reprints.strays(db):
        reprints.attach(db, copy, original)


class _Traces:
    """Finds the words of the removed articles that no other article has."""

    def __init__(self, db: sqlite3.Connection, removed: Sequence[Article]) -> None:
        self._db = db
        texts = (f"{each.title}\n{each.text}\n{each.url or ''}\n{each.extra}" for each in removed)
        self._theirs = {
            form for text in texts for word in words(text) for form in (word, stem(word))
        }
        self._plain = {
            stem(word)
            for each in removed
            for written in f"{each.title} {each.text}".split()
            if written.isascii() and written.islower()
            for word in words(written)
        }

    def words_in(self, name: str) -> list[str]:
        suspects = [word for word in words(name) if word in self._theirs and len(word) > 1]
        return [word for word in suspects if not removal.is_indexed(self._db, word[:_LONGEST_WORD])]

    def gives_away(self, name: str) -> bool:
        """One such word does, unless it is an ordinary one that was written in lower case."""
        found = self.words_in(name)
        return len(found) > 1 or any(stem(word) not in self._plain for word in found)
