"""What was asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from newsloom.errors import InputError


@dataclass(frozen=True, slots=True)
class Request:
    dates: int | None = None
    sentences: int | None = None
    since: date = date.min
    until: date = date.max
    query: Sequence[str] = ()

    def __post_init__(self) -> None:
        for name, count in (("dates", self.dates), ("sentences", self.sentences)):
            if count is not None and count < 1:
                raise InputError(f"{name} must be at least 1, not {count}")


def iso_day(day: str) -> date:
    try:
        return date.fromisoformat(day)
    except ValueError as error:
        raise InputError(f"{day!r} is not an ISO day such as 2025-03-04") from error
