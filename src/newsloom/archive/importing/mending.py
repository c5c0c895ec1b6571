"""Combine a row with the article that it repeats, so that neither loses what it knows."""

import re
from dataclasses import replace
from typing import Any

from newsloom.archive.importing import timing
from newsloom.archive.importing.keys import RAW_URL
from newsloom.models import Article
from newsloom.readers.records import RAW_DATE


def mended(stored: Article, row: Article, *, outlet: bool, date: bool, extra: bool) -> Article:
    """The stored words, with what the row adds. Each flag lets the row overrule that field."""
    vaguer = bool(row.date and stored.date and timing.says_less(row.date, stored.date))
    known = replace(
        stored,
        title=stored.title or row.title,
        date=_either(row.date, stored.date, date and not vaguer),
        source=_either(row.source, stored.source, outlet),
        url=stored.url or row.url,
        guid=stored.guid or row.guid,
        external_id=stored.external_id or row.external_id,
    )
    return replace(known, extra=_extra(known, stored, row, overrule=extra))


def revised(stored: Article, row: Article, *, outlet: bool) -> Article:
    """The row's words, with what only the stored article knows."""
    known = replace(
        row,
        title=row.title or stored.title,
        date=row.date or stored.date,
        source=_either(row.source, stored.source, outlet),
        url=row.url or stored.url,
        guid=row.guid or stored.guid,
        external_id=stored.external_id or row.external_id,
    )
    return replace(known, extra=_extra(known, stored, row, overrule=True))


def _either(new: str | None, old: str | None, overrule: bool) -> str | None:
    return (new or old) if overrule else (old or new)


def _extra(known: Article, stored: Article, row: Article, *, overrule: bool) -> dict[str, Any]:
    """A column that one reading left over, and the other took for a field, is dropped."""
    both = {**stored.extra, **row.extra}
    if not overrule:
        both.update(stored.extra)
    return {
        name: value
        for name, value in both.items()
        if (name in stored.extra and name in row.extra)
        or not _is_field(name, value, known, stored if name in stored.extra else row)
    }


def _is_field(name: str, value: object, known: Article, reading: Article) -> bool:
    """Whether an extra column of one reading is a field that this reading lacked."""
    if name == RAW_URL:
        return bool(known.url)
    if known.day and not reading.date:
        numbers = set(map(int, re.findall("[0-9]{1,4}", str(value)[:40])))
        if name == RAW_DATE or {int(known.day[:4]), int(known.day[8:])} <= numbers:
            return True
    return any(
        value == getattr(known, field) != getattr(reading, field)
        for field in ("title", "text", "source", "url")
    )
