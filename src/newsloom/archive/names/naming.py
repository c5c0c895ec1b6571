"""An archive's names, and what each has said."""

import sqlite3
from contextlib import suppress

from newsloom.api import Strings
from newsloom.archive.base import Target
from newsloom.archive.names import aliasing
from newsloom.archive.names.finding import find_name, names_keyed, near_keys, similar_names
from newsloom.archive.names.results import Alias, CountedName, Name, Statements, UnknownNameError
from newsloom.archive.reading.browsing import Browsing
from newsloom.days import Day
from newsloom.errors import InputError
from newsloom.models import EntityType
from newsloom.store import name_ranks, names
from newsloom.store.selection import Selection
from newsloom.text.names.keys import spelling_key

_TYPES = (None, "person", "organization", "location")


class Naming(Browsing):
    def name(self, spelling: str) -> Name:
        """The name that a spelling, an acronym or a ticker stands for.

        `UnknownNameError` says that there is none, or several, and holds the near ones.
        """
        with self.snapshot() as db:
            return find_name(db, spelling)

    def similar_names(self, spelling: str) -> list[Name]:
        """Up to six other names that may be the same, for `alias` to join, commonest first."""
        with self.snapshot() as db:
            return similar_names(db, find_name(db, spelling))

    def names(
        self,
        like: str | None = None,
        *,
        type: EntityType | None = None,
        limit: int | None = None,
        offset: int = 0,
        query: Strings = None,
        about: Strings = None,
        mentions: Strings = None,
        since: Day = None,
        until: Day = None,
        source: Strings = None,
        lang: str | None = None,
        within: Target | None = None,
    ) -> list[CountedName]:
        """The names that most articles are about, counted under the filters of `view`.

        `like` keeps those with a spelling that holds it or, for want of any, looks like it.
        """
        if type not in _TYPES:
            raise InputError(f"no type {type!r}: choose from person, organization, location")
        selection = self._view(
            query, about, mentions, since, until, source, lang, within
        )._selection
        with self.snapshot() as db:
            among = None
            if like and like.strip():
                among = [names.name_meant(db, like), *near_keys(db, spelling_key(like))]
            keys = name_ranks.ranked(
                db, selection, kind=type, among=among, limit=limit, offset=offset
            )
            counted = [_counted(db, selection, each) for each in names_keyed(db, keys).values()]
            if like and not (
                offset or type or names.spellings_of(db, [names.name_meant(db, like)])
            ):
                with suppress(UnknownNameError):
                    counted.append(_counted(db, selection, find_name(db, like)))
        return sorted(counted, key=lambda each: (-each.about, -each.articles))[:limit]

    def statements(
        self,
        name: str,
        *,
        limit: int = 10,
        query: Strings = None,
        about: Strings = None,
        mentions: Strings = None,
        since: Day = None,
        until: Day = None,
        source: Strings = None,
        lang: str | None = None,
        within: Target | None = None,
    ) -> Statements:
        """What a person or a body has lately said, quoted or reported, under `view`'s filters."""
        from newsloom.archive.names.statements import find_statements

        selection = self._view(
            query, about, mentions, since, until, source, lang, within
        )._selection
        with self.snapshot() as db:
            return find_statements(db, selection, find_name(db, name), limit=limit)

    def aliases(self) -> list[Alias]:
        """The spellings that the user has joined or parted, oldest first."""
        with self.snapshot() as db:
            return aliasing.listed(db)


def _counted(db: sqlite3.Connection, selection: Selection, name: Name) -> CountedName:
    about, mentions = (
        name_ranks.count(db, selection, name.name, about=about) for about in (True, False)
    )
    return CountedName(name.name, name.type, name.spellings, about, mentions)
