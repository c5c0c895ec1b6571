"""Know a removed article when it comes again, by hashes alone: none of its words are kept."""

import sqlite3
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from newsloom.archive.importing import timing
from newsloom.archive.importing.keys import canonical_url, fingerprint, hash_of, is_front_page
from newsloom.grouping.reprints import reprint_buckets
from newsloom.models import Article
from newsloom.store import lookalikes, removal
from newsloom.text.notices import kind_of_sentence, kind_of_text
from newsloom.text.sentences import sentence_spans
from newsloom.text.tokens import count_words, words
from newsloom.text.versions import headline_words, shared_terms

_ANY = "\1"
_HOURS_OF_ZONES = 14
# A line or two can recur word for word as a routine notice; a whole report does not.
_WORDS_OF_A_REPORT = 60
# A teaser or a shortened version keeps the start of one of the first sentences.
_OPENING_CHARS, _STARTING_WORDS = 600, 10

Mark = tuple[int, str | None]


def bury(db: sqlite3.Connection, number: int, version: Article) -> None:
    """Call this once the article is deleted, for each version that it had."""
    removal.remember(db, number, _marks_left_by(db, version))


def removed_as(db: sqlite3.Connection, row: Article) -> int | None:
    """The removed article that this row is, under whatever zone, date order or columns."""
    for number, date in removal.marked(db, set(_marks_sought_by(row))):
        near = timing.hours_apart(row.date, date) <= _HOURS_OF_ZONES
        if (
            near
            or timing.same_but_for_zone(row.date, date)
            or timing.same_but_for_order(row.date, date)
        ):
            return number
    return _removed_in_format_1(db, row)


def _removed_in_format_1(db: sqlite3.Connection, row: Article) -> int | None:
    """Such an article left only its fingerprint, so a zone added since is all that is seen past."""
    if not row.date or len(row.date) <= (clock := len("2025-03-04T09:00:00")):
        return None
    seen = lookalikes.find_fingerprint(db, fingerprint(replace(row, date=row.date[:clock])))
    return seen[0] if seen and seen[1] else None


def _marks_left_by(db: sqlite3.Connection, article: Article) -> Iterator[Mark]:
    is_news = bool(article.text.strip()) and kind_of_text(article.text) != "notice"
    is_report = is_news and count_words(article.text) >= _WORDS_OF_A_REPORT
    for outlet, title, text in product(*((each, _ANY) for each in _fields(article))):
        if title not in ("", _ANY) or (text not in ("", _ANY) and is_news):
            lasting = is_report and text != _ANY
            yield hash_of(outlet, title, text), None if lasting else article.date
    if url := canonical_url(article.url):
        shared = is_front_page(url) or lookalikes.at_url(db, url)
        for mark in _url_marks(url, article, with_text=is_news):
            yield mark, article.date if shared else None
    if article.guid and not lookalikes.with_guid(db, article.guid):
        yield _guid_mark(article), None


def _marks_sought_by(row: Article) -> Iterator[int]:
    """A field that the row lacks may have been anything; one that it has may have been lacking."""
    for outlet, title, text in product(*((each, "") if each else (_ANY,) for each in _fields(row))):
        yield hash_of(outlet, title, text)
    if count_words(row.text) >= _WORDS_OF_A_REPORT and shared_terms(row.title, row.text) >= 0.5:
        outlet, _, text = _fields(row)
        yield hash_of(outlet, _ANY, text)  # The outlet's own report, under another headline.
    if url := canonical_url(row.url):
        yield from _url_marks(url, row, with_text=bool(row.text.strip()))
    if row.guid:
        yield _guid_mark(row)


def _fields(article: Article) -> tuple[str, str, str]:
    return (article.source or "").lower(), article.title.strip(), article.text.strip()


def _url_marks(url: str, article: Article, *, with_text: bool) -> Iterator[int]:
    if headline := headline_words(article.title):
        yield hash_of(url, *headline)
    if with_text:
        yield from (hash_of(url, str(bucket)) for bucket in reprint_buckets(article))
        if not is_front_page(url):
            yield from (hash_of(url, _ANY, *start) for start in _sentence_starts(article.text))


def _sentence_starts(text: str) -> Iterator[list[str]]:
    for start, end in sentence_spans(text[:_OPENING_CHARS]):
        first = words(text[start:end])[:_STARTING_WORDS]
        if len(first) == _STARTING_WORDS and kind_of_sentence(text[start:end]) == "news":
            yield first


def _guid_mark(article: Article) -> int:
    return hash_of(_ANY, article.source or "", article.guid or "", _ANY)
