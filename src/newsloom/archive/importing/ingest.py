"""An import: stage the rows, analyse them in workers, store them, link them."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain, tee

from newsloom.archive.changes.history import recording
from newsloom.archive.importing.analysis import analyse, analyse_each
from newsloom.archive.importing.indexing import begin_indexing
from newsloom.archive.importing.keys import fingerprint, keys_of, with_true_url
from newsloom.archive.importing.matching import REMOVED, Matcher, Outcome, name_of
from newsloom.archive.linking.choice import Linker
from newsloom.archive.linking.rollups import refresh_groups
from newsloom.archive.names.settling import settle_names
from newsloom.errors import InputError, log_fault
from newsloom.models import Article, Progress, Receipt, Skip
from newsloom.readers.values import without_surrogates
from newsloom.store import history, lookalikes, name_index
from newsloom.store.articles import dump_json
from newsloom.store.database import transaction
from newsloom.store.staging import Staging
from newsloom.workers import CHUNK_SIZE, ITEMS_WORTH_WORKERS, Workers, chunked

_REPORT_EVERY = 200


def ingest(
    db: sqlite3.Connection,
    rows: Iterable[Article | Skip],
    *,
    link: Linker,
    strict: bool,
    workers: int | None,
    progress: Progress,
    by_feed: bool = False,
    label: str | None = None,
    tag: str | None = None,
) -> Receipt:
    """All or nothing. The archive is locked only once every row has been read."""
    with closing(Staging()) as staging, closing(Workers(workers)) as pool:
        skipped = _stage(rows, staging, pool, strict=strict, progress=progress)
        counts: Counter[str] = Counter()
        with transaction(db), recording(db, "refresh" if by_feed else "import") as change:
            matcher = Matcher(db, staging, by_feed=by_feed)
            for done, (row, outcome) in enumerate(
                _store_all(db, staging, pool, matcher, strict), 1
            ):
                if isinstance(outcome, Skip):
                    skipped.append(outcome)
                else:
                    counts.update(_tallies(row, outcome))
                if done % _REPORT_EVERY == 0 or done == staging.size:
                    progress("Storing", done, staging.size)
            indexing = begin_indexing(db, matcher.last_old, pool)
            with pool.meanwhile(chain(indexing, _counting_names(db, matcher.last_old))):
                link(db, progress)
                matcher.relinking.settle_ids()
                refresh_groups(db, pool)
            outcomes = {name: counts[name] for name in ("added", "updated", "unchanged")}
            history.describe(db, change, label=label, tag=tag, skipped=len(skipped), **outcomes)
            history.save_skips(db, change, [_for_history(skip) for skip in skipped])
    return Receipt(skipped=tuple(skipped), change=f"c{change}", **counts)


def _counting_names(db: sqlite3.Connection, after: int) -> Iterator[None]:
    name_index.count_new(db, after=after)
    yield
    settle_names(db)
    yield


def punctuated(row: Article | Skip) -> Article | Skip:
    from newsloom.text.punctuation import punctuate

    return replace(row, text=punctuate(row.text)) if isinstance(row, Article) else row


def _stage(
    rows: Iterable[Article | Skip],
    staging: Staging,
    pool: Workers,
    *,
    strict: bool,
    progress: Progress,
) -> list[Skip]:
    skipped = []
    for done, row in enumerate(rows, 1):
        if skip := _staged(row, staging) if isinstance(row, Article) else row:
            skipped.append(_refused(skip) if strict else skip)
        elif staging.size == ITEMS_WORTH_WORKERS and isinstance(row, Article):
            pool.start(warm_up=partial(analyse, [row]))
        if done % _REPORT_EVERY == 0:
            progress("Reading", done, None)
    progress("Reading", staging.size, staging.size)
    return skipped


def _staged(row: Article, staging: Staging) -> Skip | None:
    """Whatever would stop a row from being written is found here, before anything is."""
    try:
        row = with_true_url(row)
        if row.extra or row.source or row.external_id or row.guid:
            dump_json((dict(row.extra), row.source, row.external_id, row.guid))
        staging.add(fingerprint(row), row, keys_of(row))
    except (ValueError, TypeError, OverflowError) as error:
        return Skip(without_surrogates(name_of(row)), f"cannot be stored: {error}")
    return None


def _refused(skip: Skip) -> Skip:
    raise InputError(f"{skip.where}: {skip.reason}; nothing was added")


def _store_all(
    db: sqlite3.Connection, staging: Staging, pool: Workers, matcher: Matcher, strict: bool
) -> Iterator[tuple[Article, Outcome | Skip]]:
    waiting, ahead = tee(staging.in_order())
    unseen = (None if lookalikes.find_fingerprint(db, key) else row for key, row, _ in ahead)
    analyses = pool.map(analyse_each, chunked(unseen, CHUNK_SIZE), chunk_size=1)
    faults: dict[type, str] = {}
    for analysis, (key, row, keys) in zip(chain.from_iterable(analyses), waiting, strict=True):
        if not isinstance(analysis, str):
            written = db.total_changes
            try:
                yield row, matcher.store(key, row, keys, analysis)
                continue
            except Exception as error:
                # A row that is half written cannot be skipped: the whole import is taken back.
                if db.total_changes != written or isinstance(error, sqlite3.Error | OSError):
                    raise
                if type(error) not in faults:
                    faults[type(error)] = f"could not be compared: {log_fault(error)}"
                analysis = faults[type(error)]
        skip = Skip(name_of(row), analysis)
        yield row, _refused(skip) if strict else skip


def _tallies(row: Article, outcome: Outcome) -> Iterator[str]:
    """The fields of the receipt that this row counts in."""
    yield outcome
    if outcome != "unchanged":
        fields = {"text": row.text.strip(), "date": row.date, "outlet": row.source}
        yield from (f"without_{name}" for name, value in fields.items() if not value)


def _for_history(skip: Skip) -> Skip:
    """A removed article's headline and link must not come back in by this door."""
    where = "a row" if skip.reason.startswith(REMOVED) else without_surrogates(skip.where)
    return Skip(where, without_surrogates(skip.reason))
