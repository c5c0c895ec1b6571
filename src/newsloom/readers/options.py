"""What a user can say about a source that the source does not say about itself."""

import codecs
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta, timezone, tzinfo
from functools import cache
from typing import Literal, get_args

from newsloom.errors import InputError
from newsloom.text.regexes import lazy_regex

DateOrder = Literal["dmy", "mdy", "ymd"]
FIELDS = ("title", "text", "date", "time", "source", "url", "lang", "id", "fetched")
"""What a column can hold. `fetched` is the crawl time, against which "2 hours ago" is read."""

_OFFSET = lazy_regex(r"(?:UTC|GMT)?([+-])([01]?\d)(?::?([0-5]\d))?", re.IGNORECASE)


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadOptions:
    columns: Mapping[str, str] = field(default_factory=dict)
    """A field, such as `title`, to the column that holds it. An empty name leaves it unset."""
    timezone: str | None = None
    """The zone of times that name none: `Asia/Shanghai` or `+08:00`."""
    date_order: DateOrder | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        for name in self.columns:
            if name not in FIELDS:
                raise InputError(f"no field is called {name!r}: use one of {', '.join(FIELDS)}")
        if self.date_order not in (None, *get_args(DateOrder)):
            raise InputError(f"the date order must be dmy, mdy or ymd, not {self.date_order!r}")
        if self.timezone is not None:
            find_zone(self.timezone)
        if self.encoding is not None:
            try:
                "".encode(codecs.lookup(self.encoding).name)
            except LookupError:
                raise InputError(f"unknown encoding {self.encoding!r}") from None


DEFAULT_OPTIONS = ReadOptions()


@cache
def find_zone(name: str) -> tzinfo:
    if offset := _OFFSET.fullmatch(name):
        sign, hours, minutes = offset.groups("0")
        return timezone(timedelta(hours=int(sign + hours), minutes=int(sign + minutes)))
    from zoneinfo import ZoneInfo

    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise InputError(
            f"unknown time zone {name!r}: write it like Asia/Shanghai or +08:00"
        ) from None
