"""What a page says has just been done. The address names it, in the parameter `done`."""

import re
from contextlib import suppress
from dataclasses import dataclass

from newsloom.archive import Archive
from newsloom.errors import InputError
from newsloom.models import Change

_MARKING = re.compile(r"read-([0-9]{1,18})-([0-9]{1,18})-(.+)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Marking:
    """A watchlist's place has moved from one import to another. The history does not list it."""

    watchlist: str
    before: int
    after: int
    kind = "read"

    @property
    def id(self) -> str:
        return f"read-{self.before}-{self.after}-{self.watchlist}"

    def stands(self, archive: Archive) -> bool:
        return archive.read_up_to(self.watchlist) == self.after


def announced(archive: Archive, done: str) -> Change | Marking | None:
    with suppress(InputError):
        if not (parts := _MARKING.fullmatch(done)):
            return archive.change(done)
        marking = Marking(parts[3], int(parts[1]), int(parts[2]))
        return marking if marking.stands(archive) else None
    return None
