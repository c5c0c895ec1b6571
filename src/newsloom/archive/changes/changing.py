"""An archive's corrections, removals, history and undo."""

import logging
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from newsloom.archive.base import Target, id_of
from newsloom.archive.changes import corrections, removal, undo
from newsloom.archive.changes.history import change_of, find, receipt_of, recording
from newsloom.archive.names import aliasing
from newsloom.archive.names.naming import Naming
from newsloom.archive.names.results import Name
from newsloom.models import Article, Change, ChangeKind, Event, Receipt, Storyline
from newsloom.store import history, membership
from newsloom.store.ids import resolve

_log = logging.getLogger("newsloom")


class Changing(Naming):
    last_change: Change | None = None
    """What the last import or correction through this object recorded."""

    def merge(self, *groups: Target) -> Event | Storyline:
        """Join events, or storylines. The oldest id stays and the others lead to it."""
        with self._changing("merge", _ids(groups)) as (db, change):
            kept = str(corrections.merge(db, _ids(groups)))
            history.describe(db, change, target=kept)
        return self._group(kept)

    def split(
        self, group: Target, members: Iterable[Target]
    ) -> tuple[Event | Storyline, Event | Storyline]:
        """Part these members from the rest of their group. The larger part keeps the id.

        Returns the part that holds the members, then the rest.
        """
        ids = _ids(members)
        with self._changing("split", ids) as (db, change):
            named, rest = corrections.split(db, id_of(group), ids)
            history.describe(db, change, target=str(min(named, rest)))
        return self._group(str(named)), self._group(str(rest))

    def move(self, members: Target | Iterable[Target], to: Target) -> Event | Storyline:
        """Move articles to an event, or events or articles to a storyline."""
        ids = _ids(members)
        with self._changing("move", ids) as (db, change):
            target = str(corrections.move(db, ids, id_of(to)))
            history.describe(db, change, target=target)
        return self._group(target)

    def rename(self, group: Target, title: str) -> Event | Storyline:
        """Name an event or a storyline. An empty title brings the automatic one back.

        Later imports may add to a named group, but never merge it with another.
        """
        with self._changing("rename", _ids(group)) as (db, change):
            target = str(corrections.rename(db, id_of(group), title))
            history.describe(db, change, target=target, label=corrections.name_of(title))
        return self._group(target)

    def alias(self, name: str, *spellings: str) -> Name:
        """Join spellings, with all that they stand for, to a name, which then goes by `name`.

        It holds through later imports, and a spelling need not be in the archive yet.
        """
        with self._changing("alias", ()) as (db, change):
            history.describe(db, change, label=aliasing.join(db, change, name, spellings))
            return self.name(name)

    def part(self, *spellings: str, name: str | None = None) -> list[Name]:
        """Make each spelling a name of its own, for good. With `name`, each must be one of its."""
        with self._changing("part", ()) as (db, change):
            history.describe(db, change, label=aliasing.part(db, change, spellings, name))
            return [self.name(each) for each in (*filter(None, [name]), *spellings)]

    def named(self) -> list[Event | Storyline]:
        """The storylines, and then the events, that have a name of the user's own."""
        with self.snapshot() as db:
            return [self._group(str(key)) for key in membership.named(db)]

    def remove(self, *targets: Target) -> int:
        """Delete articles, or all of a group's, for good. Returns how many went.

        It cannot be undone, and later imports skip them. The file is rewritten so that no trace
        is left, which takes about as long as a backup: give all the targets in one call.
        """
        if not targets:
            return 0
        with self._changing("remove", _ids(targets)) as (db, change):
            removed = removal.remove(db, _ids(targets))
            history.describe(db, change, removed=removed)
        self._wipe()
        if self._wipe_later:
            _log.warning(
                "%s is in use, or its disk is full: the removed bytes stay in it until the next"
                " change can rewrite it. Backups are free of them already.",
                self.path,
            )
        return removed

    def history(
        self, *, limit: int | None = None, offset: int = 0, tag: str | None = None
    ) -> list[Change]:
        """Imports, refreshes and corrections, newest first; with `tag`, those given that one."""
        with self.snapshot() as db:
            entries = history.entries(db, tag=tag, limit=limit, offset=offset)
            return [change_of(db, entry) for entry in entries]

    def change(self, change: Change | str) -> Change:
        """One entry of the history as it stands now, by an id such as "c12"."""
        with self.snapshot() as db:
            return change_of(db, find(db, change))

    def receipt(self, change: Change | str) -> Receipt:
        """An earlier import's counts and, if it is recent, its first hundred skipped rows."""
        with self.snapshot() as db:
            return receipt_of(db, find(db, change))

    def undo(self, change: Change | str | None = None) -> Change:
        """Take back the user's last import or correction, and return it. Feeds' articles stay.

        Name the change to be sure of which: `StaleError` says that it is no longer the last.
        A removal cannot be undone, and the change before one must be named.
        """
        with self._writing() as db:
            return self.change(f"c{undo.undo(db, change)}")

    @contextmanager
    def _changing(
        self, kind: ChangeKind, ids: Sequence[str]
    ) -> Iterator[tuple[sqlite3.Connection, int]]:
        from newsloom.archive.linking.rollups import refresh_groups

        with self._writing() as db:
            subjects = dict.fromkeys(str(resolve(db, each)) for each in ids)
            with recording(db, kind) as change:
                history.describe(db, change, subjects=" ".join(subjects))
                yield db, change
                refresh_groups(db)  # It drops the emptied groups, which an undo brings back.
            made = self.change(f"c{change}")
        self.last_change = made

    def _group(self, public_id: str) -> Event | Storyline:
        group = self.get(public_id)
        assert not isinstance(group, Article)
        return group


def _ids(targets: Target | Iterable[Target]) -> list[str]:
    return [id_of(each) for each in ([targets] if isinstance(targets, Target) else targets)]
