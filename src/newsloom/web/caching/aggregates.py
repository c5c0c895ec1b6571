"""The counts and other small results that pages and the API share, each computed once."""

from typing import TYPE_CHECKING

from newsloom.archive.base import Filters
from newsloom.web.context import Context

if TYPE_CHECKING:
    from newsloom.checking import Disagreement


def disagreements(context: Context, event: str, filters: Filters) -> tuple["Disagreement", ...]:
    view = context.archive.view(**filters)
    return context.remember(lambda: view.disagreements(event), "disagreements", event, filters)


def totals(context: Context, filters: Filters) -> dict[str, int]:
    """How many storylines, events and articles match."""
    return context.remember(lambda: context.archive.view(**filters).totals(), "totals", filters)


def coverage(context: Context, filters: Filters) -> dict[str, int]:
    return context.remember(lambda: context.archive.coverage(**filters), "coverage", filters)


def outlets(context: Context, filters: Filters) -> dict[str, int]:
    return context.remember(lambda: context.archive.sources(**filters), "outlets", filters)


def languages(context: Context, filters: Filters) -> dict[str, int]:
    return context.remember(lambda: context.archive.languages(**filters), "languages", filters)
