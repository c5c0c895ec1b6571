"""The storylines that began in a period."""

from dataclasses import replace

from newsloom.archive.reading import selected
from newsloom.archive.reading.lookups import Lookups
from newsloom.archive.reading.periods import Figures
from newsloom.models import Storyline
from newsloom.store import earlier, groups


def new_storylines(view: Lookups, period: Figures, *, limit: int) -> tuple[list[Storyline], int]:
    """The largest of those that have no selected article before it, and how many there are."""
    if not period.since:
        return [], 0
    during = replace(view._selection, since=period.since, until=period.until)
    before = replace(during, since=None, before=period.since)
    with view.snapshot() as db:
        active = groups.in_order(db, "storylines", during, order="size")
        continued = dict(earlier.latest_of_each(db, before, active, most=1))
        new = [number for number in active if number not in continued]
        return selected.storylines_numbered(db, during, new[:limit]), len(new)
