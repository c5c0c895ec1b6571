"""The counts and other small results that pages and the API share, each computed once."""

from typing import TYPE_CHECKING

from newsloom.archive.base import Filters
from newsloom.archive.reading import overviews
from newsloom.web.visits import Visit

if TYPE_CHECKING:
    from newsloom.checking import Disagreement


def disagreements(visit: Visit, event: str) -> tuple["Disagreement", ...]:
    return visit.remember(lambda: visit.archive.disagreements(event), "disagreements", event)


def totals(visit: Visit, filters: Filters) -> dict[str, int]:
    """How many storylines, events and articles match."""
    return visit.remember(lambda: overviews.totals(visit.archive, **filters), "totals", filters)


def coverage(visit: Visit, filters: Filters) -> dict[str, int]:
    return visit.remember(lambda: visit.archive.coverage(**filters), "coverage", filters)


def outlets(visit: Visit, filters: Filters) -> dict[str, int]:
    return visit.remember(lambda: visit.archive.sources(**filters), "outlets", filters)


def languages(visit: Visit, within: str | None = None) -> dict[str, int]:
    return visit.remember(lambda: visit.archive.languages(within=within), "languages", within)
