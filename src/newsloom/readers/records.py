"""Turn records, which are rows with named columns, into articles."""

import logging
import pickle
import re
import tempfile
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import datetime, time, timedelta
from typing import Any, Literal, NamedTuple

from newsloom.errors import InputError
from newsloom.models import Article, Skip
from newsloom.readers import limits
from newsloom.readers.dates import is_later, possible_orders, read_date, read_iso
from newsloom.readers.options import DEFAULT_OPTIONS, DateOrder, ReadOptions, find_zone
from newsloom.readers.tables.columns import (
    NO_JUDGEMENT,
    ColumnMap,
    Judgement,
    map_columns,
    no_text_column,
)
from newsloom.readers.tables.frames import items_of
from newsloom.readers.values import (
    as_text,
    is_missing,
    json_safe,
    language_code,
    without_surrogates,
)

RAW_DATE = "raw_date"
"""The key in `extra` that keeps a date that could not be read."""
DATED_AFTER_FETCH = "dated_after_fetch"
GUID = "\0guid"
"""The field for a feed entry's lasting id, which no column of a table can be taken for."""

_log = logging.getLogger("newsloom")
_CUT_SHORT = re.compile(r"(…|\.\.\.)? ?\[\+?\d+ chars\]$")  # NewsAPI's and GNews's mark.
_TIME_OF_DAY = re.compile(r"\s*(?:[上下]午)?\s*\d\d?[:：]\d\d")
_NO_WORDS = "no title or text"
_ARTICLE_FIELDS = tuple(Article.__dataclass_fields__)
_MOST_LAYOUTS = 1024


Markup = Literal["any", "whole"]


class Record(NamedTuple):
    where: str
    fields: Mapping[str, Any]


class _UnsettledError(Exception):
    """A date can be read in two ways, and no row so far says which."""


class Converter:
    """Converts the records of one file, whose dates all share an order of day and month."""

    def __init__(
        self,
        name: str,
        options: ReadOptions,
        *,
        fetched: str | None = None,
        markup: Markup | None = None,
        judgement: Judgement = NO_JUDGEMENT,
        independent: bool = False,
    ) -> None:
        """`markup` says which texts lose their HTML: any that has some, or one that is all HTML.

        Among `independent` records, a date such as 03/04/2025 that nothing settles is left unread.
        """
        self.name, self.options, self.judgement = name, options, judgement
        self._fetched, self._markup, self._independent = fetched, markup, independent
        self.layouts: dict[tuple[str, ...], ColumnMap] = {}
        self.unread_dates = 0
        self._first_unread = ""
        self._zone = find_zone(options.timezone) if options.timezone else None
        self._orders: dict[DateOrder, str] = {}
        self._relied_on_order = False

    def convert(self, rows: Iterable[Record | Article | Skip]) -> Iterator[Article | Skip]:
        if self._independent and isinstance(rows, tuple):
            for row in rows:
                self._learn_order(row)
        stream = iter(rows)
        for row in stream:
            try:
                yield self._convert(row)
            except _UnsettledError as unsettled:
                yield from self._settle(row, stream, str(unsettled))
        if self.unread_dates:
            _log.warning(
                "%s: %d left undated, since a date such as %r names no certain day",
                *(self.name, self.unread_dates, self._first_unread[:40]),
            )

    def _settle(
        self, first: Record | Article | Skip, rest: Iterator[Record | Article | Skip], example: str
    ) -> Iterator[Article | Skip]:
        """Hold rows on disk until one of them shows the order, then convert them."""
        with tempfile.TemporaryFile() as held:
            count = 0
            for row in rest:
                pickle.dump(row, held)
                count += 1
                try:
                    self._learn_order(row)
                except _UnsettledError:
                    continue
                if self._orders:
                    break
            if not self._orders:
                raise InputError(
                    f"{example} could be day-first or month-first, and no row settles it:"
                    " give --date-order dmy or --date-order mdy"
                )
            yield self._convert(first)
            held.seek(0)
            yield from (self._convert(pickle.load(held)) for _ in range(count))

    def _learn_order(self, row: Record | Article | Skip) -> None:
        if isinstance(row, Record):
            fields = dict(row.fields)
            self._order_of(_take_date(fields, self._layout(fields)), row.where)

    def _layout(self, fields: Mapping[str, Any]) -> ColumnMap:
        columns = tuple(fields)
        layout = self.layouts.get(columns)
        if layout is None:
            layout = map_columns(columns, self.options.columns, self.judgement)
            if len(self.layouts) < _MOST_LAYOUTS:
                self.layouts[columns] = layout
        return layout

    def _convert(self, row: Record | Article | Skip) -> Article | Skip:
        if not isinstance(row, Record):
            return row
        rest = dict(row.fields)
        layout = self._layout(rest)
        if rest and not layout.has_words:
            return Skip(row.where, no_text_column(rest))
        published = _take_date(rest, layout)
        date = read_iso(published, self._zone)
        order = None if date else self._order_of(published, row.where)
        try:
            return self._article(rest, layout, published, date, order)
        except InputError as error:
            return Skip(row.where, str(error))
        except Exception as error:  # A fault on one row must not cost the others.
            return Skip(row.where, unexpected(error))

    def _article(
        self,
        rest: dict[str, Any],
        layout: ColumnMap,
        published: object,
        date: str | None,
        order: DateOrder | None,
    ) -> Article:
        columns = layout.fields
        title, text = _words(_take(rest, columns["title"]), _take(rest, columns["text"]))
        if self._markup and ("<" in text or "<" in title):
            from newsloom.readers.markup import without_highlights, without_markup

            loose = self._markup == "any" and not layout.own
            text = without_markup(text, loose=loose)
            title = without_highlights(title) if loose else title
        source, url = _take(rest, columns["source"]), _take(rest, columns["url"])
        lang, external_id = _take(rest, columns["lang"]), _take(rest, columns["id"])
        guid = _take(rest, ("guid",) if layout.own else (GUID,)).strip() or None
        fetched = self._fetched
        for column in columns["fetched"]:
            fetched = fetched or read_date(rest.get(column), zone=self._zone, order=order)
        extra = _extra(rest, layout) if rest else {}
        if published is not None and not date:
            date = read_date(published, zone=self._zone, order=order, fetched=fetched)
            if not date:
                extra[RAW_DATE] = as_text(published)
                self.unread_dates += 1
                self._first_unread = self._first_unread or extra[RAW_DATE]
        if date and fetched and is_later(date, fetched):
            extra[DATED_AFTER_FETCH] = True
        code = language_code(lang) if lang else None
        source, url = unicodedata.normalize("NFC", " ".join(source.split())), url.strip()
        return Article(
            *(text, title, date, source or None, url or None, code, external_id.strip() or None),
            extra=extra,
            guid=guid,
        )

    def _order_of(self, published: object, where: str) -> DateOrder | None:
        if order := self.options.date_order or self.judgement.date_order:
            return order
        possible = possible_orders(published)
        if len(possible) == 1:
            self._orders.setdefault(possible[0], f"{published!r} at {where}")
        elif self._independent:
            return next(iter(self._orders)) if len(self._orders) == 1 else None
        elif possible and not self._orders:
            raise _UnsettledError(f"{where}: the date {published!r}")
        self._relied_on_order |= len(possible) > 1
        if self._relied_on_order and len(self._orders) > 1:
            raise InputError(
                f"{self.name}: dates are both day-first ({self._orders['dmy']}) and month-first"
                f" ({self._orders['mdy']}): correct them, or choose with --date-order"
            )
        return possible[0] if len(possible) == 1 else next(iter(self._orders), None)


def _take(row: dict[str, Any], columns: tuple[str, ...]) -> str:
    """Remove and return the first of these columns that holds something."""
    for column in columns:
        value = row.pop(column, None)
        if value is None or is_missing(value):
            continue
        if type(value) is str:
            return value if value.isascii() else without_surrogates(value)
        if text := as_text(value):
            return text
    return ""


def _take_date(row: dict[str, Any], layout: ColumnMap) -> object:
    """The date, joined with the time of day if that has a column of its own."""
    clock = None
    for column in layout.fields["time"]:
        value = row.get(column)
        if isinstance(value, timedelta) and value.days == 0:  # As some tables store a time of day.
            value = (datetime.min + timedelta(seconds=value.seconds)).time()
        short = isinstance(value, str) and len(value) < len("09:15 2025-03-04")
        if isinstance(value, time) or (short and _TIME_OF_DAY.match(str(value))):
            clock = value
            del row[column]
            break
    for column in layout.fields["date"]:
        value = row.pop(column, None)
        if is_missing(value):
            continue
        if isinstance(value, dict | list):
            value = as_text(value)
        if clock is None:
            return value
        day = (read_date(value) if not isinstance(value, str) else None) or str(value)
        return value if ":" in day else f"{day} {clock}"
    return clock


def _words(title: str, text: str) -> tuple[str, str]:
    if not title and not text:
        raise InputError(_NO_WORDS)
    if title == "[Removed]":
        raise InputError("removed by its provider")
    if len(title) + len(text) > limits.RECORD_CHARS:
        raise InputError(limits.TOO_LONG)
    if text.endswith(" chars]"):  # The ellipsis tells the checker that the text was cut.
        text = _CUT_SHORT.sub(lambda mark: mark[1] or "…", text)
    return title, text


def _extra(rest: dict[str, Any], layout: ColumnMap) -> dict[str, Any]:
    restored = rest.pop("extra") if isinstance(rest.get("extra"), Mapping) else {}
    escape = "extra." if layout.own else ""  # How a CSV export writes a name that is taken.
    extra = {}
    for column, cell in rest.items():
        if column not in layout.own and (value := json_safe(cell)) not in (None, ""):
            extra[without_surrogates(column.removeprefix(escape))] = value
    return extra | json_safe(restored) if restored else extra


def skip_for(name: str, error: InputError) -> Skip:
    return Skip(name, str(error).removeprefix(f"{name}: "))


def unexpected(error: Exception) -> str:
    """The reason for a skip that no check foresaw."""
    return f"could not be read ({type(error).__name__})"


def object_record(item: object, where: str) -> Record | Skip:
    """The record for a Python object: a text, a mapping or an article."""
    if isinstance(item, Skip):
        return item
    if isinstance(item, Article):
        return Record(where, {name: getattr(item, name) for name in _ARTICLE_FIELDS})
    if isinstance(item, str):
        return Record(where, {"text": item})
    if isinstance(item, Mapping):
        return Record(where, {str(key): value for key, value in item.items()})
    return Skip(where, f"expected a text, a dict or an Article, not {type(item).__name__}")


def _mended(article: Article) -> Article:
    title, text = without_surrogates(article.title), without_surrogates(article.text)
    intact = title is article.title and text is article.text
    return article if intact else replace(article, title=title, text=text)


def to_articles(items: str | Article | Mapping[str, Any] | Iterable[Any]) -> list[Article]:
    """One article for each item, in order, so that positions can be cited.

    A string is an article's text, an `Article` keeps its fields, and an item with an empty text
    gives an empty article. Anything unreadable raises `InputError`.
    """
    rows = (
        _mended(item) if isinstance(item, Article) else object_record(item, f"document {number}")
        for number, item in enumerate(items_of(items), 1)
    )
    articles = []
    for row in Converter("documents", DEFAULT_OPTIONS).convert(rows):
        if isinstance(row, Skip) and row.reason != _NO_WORDS:
            raise InputError(f"{row.where}: {row.reason}")
        articles.append(row if isinstance(row, Article) else Article())
    return articles
