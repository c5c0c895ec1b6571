"""Turn records, which are rows with named columns, into articles."""

import logging
import pickle
import tempfile
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from newsloom.errors import InputError
from newsloom.models import Article, Skip
from newsloom.readers.dates import is_later, possible_orders, read_date, read_iso
from newsloom.readers.fields import (
    NO_WORDS,
    checked_words,
    extra_of,
    take_body,
    take_date,
    take_text,
)
from newsloom.readers.options import DEFAULT_OPTIONS, DateOrder, ReadOptions, find_zone
from newsloom.readers.tables.cells import cell_outlet, cell_text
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
    language_code,
    without_surrogates,
)

RAW_DATE = "raw_date"
"""The key in `extra` that keeps a date that could not be read."""
DATED_AFTER_FETCH = "dated_after_fetch"
GUID = "\0guid"
"""The field for a feed entry's lasting id, which no column of a table can be taken for."""

_log = logging.getLogger("newsloom")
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
            self._order_of(take_date(fields, self._layout(fields)), row.where)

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
        published = take_date(rest, layout)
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
        title, text = checked_words(take_text(rest, columns["title"]), take_body(rest, layout))
        source, url = take_text(rest, columns["source"]), take_text(rest, columns["url"])
        loose = self._markup == "any" and not layout.own
        if loose:
            title, text, source = cell_text(title), cell_text(text), cell_outlet(source)
        if self._markup and ("<" in text or "<" in title):
            from newsloom.readers.markup import without_highlights, without_markup

            text = without_markup(text, loose=loose)
            title = without_highlights(title) if loose else title
        lang, external_id = take_text(rest, columns["lang"]), take_text(rest, columns["id"])
        guid = take_text(rest, ("guid" if layout.own else GUID,)).strip() if rest else ""
        fetched = self._fetched
        for column in columns["fetched"]:
            fetched = fetched or read_date(rest.get(column), zone=self._zone, order=order)
        extra = extra_of(rest, layout) if rest else {}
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
            guid=guid or None,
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
        if isinstance(row, Skip) and row.reason != NO_WORDS:
            raise InputError(f"{row.where}: {row.reason}")
        articles.append(row if isinstance(row, Article) else Article())
    return articles
