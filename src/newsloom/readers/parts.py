"""What a file is taken apart into: its tables, its documents or its pages."""

from collections.abc import Iterable
from dataclasses import dataclass

from newsloom.models import Skip
from newsloom.readers.records import Record


@dataclass(frozen=True, slots=True)
class Page:
    """A page whose article is still to be extracted, perhaps in another process."""

    where: str
    html: str
    url: str | None = None
    fetched: str | None = None
    timezone: str | None = None


@dataclass(frozen=True, slots=True)
class Table:
    """Records, still to be read, whose columns are the user's to map."""

    name: str
    format: str
    rows: Iterable[Record | Skip]
    among_others: bool = False
    """A sheet beside others may be a legend or a pivot table, and has to look like news."""


@dataclass(frozen=True, slots=True)
class Documents(Table):
    """Records whose columns are fixed by their format."""

    independent: bool = False
    """Each was dated by someone else, as in a feed, so an unclear date costs only that date."""
    doubt: str | None = None


@dataclass(frozen=True, slots=True)
class Pages:
    name: str
    format: str
    rows: Iterable[Page | Skip]


@dataclass(frozen=True, slots=True)
class NotNews:
    """Text that is something else, such as a log."""

    name: str
    format: str
    reason: str


Part = Table | Pages | NotNews
