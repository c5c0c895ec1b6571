"""Follow feeds, and bring in what is new in them."""

import sqlite3
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace
from datetime import UTC, datetime
from functools import partial
from http import HTTPStatus
from itertools import chain, zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from newsloom.errors import InputError, NewsloomError, NotFoundError, log_fault
from newsloom.fetch.addresses import host_and_port
from newsloom.fetch.redaction import redacted, without_secrets
from newsloom.models import Article, Progress, Receipt, Skip
from newsloom.readers import ReadOptions
from newsloom.readers.files import open_file
from newsloom.readers.outlets import is_domain, respellings, site_of
from newsloom.store import feeds as stored
from newsloom.store.database import transaction
from newsloom.store.feeds import Subscription

if TYPE_CHECKING:
    from newsloom.fetch.client import Client

NO_FEEDS = "no feeds are followed: start with `newsloom follow URL`"
_FEEDS_AT_ONCE = 12


@dataclass(frozen=True, slots=True)
class Feed:
    id: str
    url: str
    """Where it now is, without any password or token."""
    title: str | None
    timezone: str | None
    checked: str | None
    error: str | None
    """Why the last check failed, if it did."""


@dataclass(frozen=True, slots=True)
class RefreshReport(Receipt):
    """What became of the entries in the feeds that had changed, and how each feed fared."""

    teasers: int = 0
    """New entries that kept their teaser because their page could not be fetched."""
    feeds: tuple[Feed, ...] = ()


class _Check(NamedTuple):
    feed: Subscription
    rows: tuple[Article | Skip, ...] = ()
    seen_before: int = 0
    teasers: int = 0


def follow(db: sqlite3.Connection, source: str, *, timezone: str | None = None) -> list[Feed]:
    """Follow an address, or every feed in an OPML file. Nothing is fetched yet."""
    ReadOptions(timezone=timezone)  # Refuses an unknown zone.
    source = str(source).strip()
    titles = {source: None} if "://" in source else _listed_in(source)
    if not any(map(host_and_port, titles)):
        raise InputError(f"{redacted(source)}: a feed's address must start with http or https")
    with transaction(db):
        return [
            _shown(stored.subscribe(db, url, title=title, timezone=timezone))
            for url, title in titles.items()
        ]


def unfollow(db: sqlite3.Connection, feed: str) -> Feed:
    """Stop following the feed with this id, address or title. Its articles stay."""
    with transaction(db):
        feeds = stored.subscriptions(db)
        found = [each for each in feeds if feed in (f"f{each.id}", each.url, each.address)] or [
            each for each in feeds if feed in (redacted(each.url), _shown(each).url, each.title)
        ]
        if not found:
            raise NotFoundError(f"no feed {redacted(feed)} is followed: see `newsloom feeds`")
        if len(found) > 1:
            ids = ", ".join(f"f{each.id}" for each in found)
            raise InputError(f"{redacted(feed)} could be any of {ids}: give the id")
        stored.unsubscribe(db, found[0].id)
    return _shown(found[0])


def list_feeds(db: sqlite3.Connection) -> list[Feed]:
    return [_shown(feed) for feed in stored.subscriptions(db)]


def refresh(
    db: sqlite3.Connection,
    add: Callable[[Iterable[Article | Skip]], Receipt],
    *,
    progress: Progress,
) -> RefreshReport:
    """Fetch every feed, then add all their new entries at once."""
    from multiprocessing.pool import ThreadPool  # Unlike an executor's, its threads let Ctrl-C out.

    from newsloom.fetch.client import Client

    feeds = stored.subscriptions(db)
    if not feeds:
        raise InputError(NO_FEEDS)
    checks: list[_Check] = []
    with Client() as client, ThreadPool(min(len(feeds), _FEEDS_AT_ONCE)) as pool:
        for check in pool.imap_unordered(partial(_check, client), _hosts_in_turn(feeds)):
            checks.append(check)
            progress("Feeds", len(checks), len(feeds))
    checks.sort(key=lambda check: check.feed.id)
    checks = _with_one_spelling(db, checks)
    receipts = []
    try:
        if rows := [row for check in checks for row in check.rows]:
            receipts.append(add(rows))
    except NewsloomError:
        raise
    except Exception:  # Nothing was added. Feed by feed, only the one at fault is lost.
        for position, check in enumerate(checks):
            try:
                receipts += [add(check.rows)] if check.rows else []
            except NewsloomError:
                raise
            except Exception as error:
                before = next(feed for feed in feeds if feed.id == check.feed.id)
                failed = replace(before, checked=check.feed.checked, error=log_fault(error))
                checks[position] = _Check(failed)
    # Only after the add: if it is cut short, the same entries are fetched again next time.
    with transaction(db):
        for check in checks:
            stored.record_check(db, check.feed)
    return _report(receipts, checks)


def _report(receipts: list[Receipt], checks: list[_Check]) -> RefreshReport:
    counted = (field.name for field in fields(Receipt) if field.type is int)
    totals: dict[str, Any] = {
        name: sum(getattr(receipt, name) for receipt in receipts) for name in counted
    }
    totals["unchanged"] += sum(check.seen_before for check in checks)
    report = RefreshReport(
        skipped=tuple(skip for receipt in receipts for skip in receipt.skipped),
        change=receipts[-1].change if receipts else None,
        teasers=sum(check.teasers for check in checks),
        feeds=tuple(_shown(check.feed) for check in checks),
    )
    return replace(report, **totals)


def _with_one_spelling(db: sqlite3.Connection, checks: list[_Check]) -> list[_Check]:
    """One feed names an outlet and another gives only its site. The archive's first name holds."""
    articles = [row for check in checks for row in check.rows if isinstance(row, Article)]
    new = {row.source: row.url for row in articles if row.source}
    if not new:
        return checks
    known = dict(stored.outlets(db))
    sites = {name: site_of(url) for name, url in (new | known).items()}
    spelled = respellings([*known, *sorted(new, key=is_domain)], sites)

    def respelled(row: Article | Skip) -> Article | Skip:
        if isinstance(row, Article) and row.source in spelled and row.source not in known:
            return replace(row, source=spelled[row.source])
        return row

    return [check._replace(rows=tuple(map(respelled, check.rows))) for check in checks]


def _check(client: "Client", feed: Subscription) -> _Check:
    from newsloom.fetch.feeds import read_feed

    if feed.gone or feed.retry_at > time.time():
        return _Check(feed)
    feed = replace(feed, checked=datetime.now(UTC).isoformat(timespec="seconds"), error=None)
    conditions = {"If-None-Match": feed.etag, "If-Modified-Since": feed.modified}
    try:
        headers = {name: value for name, value in conditions.items() if value and value.isascii()}
        download = client.get(feed.address, named=feed.url, headers=headers)
        moved = replace(feed, moved_to=download.moved_to or feed.moved_to)
        if download.status == 304:
            return _Check(moved)
        options = ReadOptions(timezone=feed.timezone)
        found = read_feed(client, download, options, seen=set(feed.seen.split()))
    except NewsloomError as error:
        return _Check(_failed(feed, error))
    except Exception as error:  # A parser's fault on one stranger's feed must not stop the rest.
        return _Check(replace(feed, error=log_fault(error)))
    feed = replace(
        moved,
        title=found.title or feed.title,
        etag=download.headers.get("etag"),
        modified=download.headers.get("last-modified"),
        seen=" ".join(found.keys),
    )
    return _Check(feed, found.rows, len(found.keys) - len(found.rows), found.teasers)


def _failed(feed: Subscription, error: NewsloomError) -> Subscription:
    from newsloom.fetch.client import BusyError, StatusError

    reason = str(error)
    for address in (feed.url, feed.address):
        reason = reason.removeprefix(f"{redacted(address)}: ")
    if isinstance(error, BusyError):
        return replace(feed, error=reason, retry_at=error.until)
    if isinstance(error, StatusError) and error.status == HTTPStatus.GONE:
        return replace(feed, error=f"{reason}; it is not asked for until followed again", gone=True)
    # A move can be a server's mistake, so the user's own address gets the next try.
    mistaken = isinstance(error, StatusError) and error.status == HTTPStatus.NOT_FOUND
    return replace(feed, error=reason, moved_to=None if mistaken else feed.moved_to)


def _hosts_in_turn(feeds: list[Subscription]) -> list[Subscription]:
    """So that the threads do not all queue for the host that has the most feeds."""
    by_host: dict[object, list[Subscription]] = {}
    for feed in feeds:
        by_host.setdefault(host_and_port(feed.url), []).append(feed)
    return [feed for feed in chain.from_iterable(zip_longest(*by_host.values())) if feed]


def _listed_in(path: str) -> dict[str, str | None]:
    from newsloom.readers.feeds.syndication import opml_feeds

    if path != "-" and not Path(path).exists():
        raise InputError(f"{redacted(path)}: neither an OPML file nor an http or https address")
    with open_file(path) as file:
        feeds = opml_feeds(file)
        if not feeds:
            raise file.error("lists no feeds; to read a saved feed, use `newsloom add`")
    return feeds


def _shown(feed: Subscription) -> Feed:
    title = feed.title and without_secrets(feed.title, feed.url)
    url = without_secrets(redacted(feed.address), feed.url)
    return Feed(f"f{feed.id}", url, title, feed.timezone, feed.checked, feed.error)
