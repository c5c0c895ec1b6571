"""Group mended articles again, so that the ids of the groups that they leave still lead on."""

import sqlite3

from newsloom.store import link_index, membership
from newsloom.store.ids import Key
from newsloom.store.membership import group_of


class Relinking:
    """Call `release` for each article, then link, then call `settle_ids`."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._newest = {kind: membership.last_id(db, Key(kind, 0).table) for kind in "es"}
        self._left: dict[Key, Key] = {}
        """For each group that an article left, the first that did."""

    def release(self, number: int) -> bool:
        """Hand an article back to the linker, unless a user has had a say in where it is."""
        db, article = self._db, Key("a", number)
        if not membership.is_free(db, number):
            return False
        if not self._left:
            link_index.drop(db)
        event = group_of(db, article)
        for group in (event, group_of(db, event)):
            self._left.setdefault(group, article)
        membership.unlink(db, number)
        return True

    def settle_ids(self) -> None:
        """An emptied group's id goes to the new group of its article, or leads to an older one."""
        db = self._db
        for group, article in sorted(self._left.items()):  # Events come before storylines.
            if not membership.exists(db, group) or membership.sizes(db, group):
                continue
            heir = group_of(db, article)
            if group.kind == "s":
                heir = group_of(db, heir)
            if heir.number <= self._newest[group.kind]:
                membership.redirect(db, group.table, group.number, heir.number)
            elif group.kind == "s":
                membership.merge_storylines(db, group.number, heir.number)
            else:
                score, closest, _ = membership.link_of(db, heir)
                place = membership.Placement(
                    group.number, group_of(db, heir).number, score, closest
                )
                membership.place_events(db, [place])
                membership.merge_events(db, group.number, heir.number)
