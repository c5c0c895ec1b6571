"""An import: stage the rows, analyse them in workers, store them, link them."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain, tee
from typing import Literal

from newsloom.api import language_of
from newsloom.archive.importing.identity import canonical_url, fingerprint
from newsloom.archive.linking.choice import Linker
from newsloom.archive.linking.rollups import refresh_groups
from newsloom.errors import InputError
from newsloom.grouping.profiles import make_profiles
from newsloom.grouping.reprints import is_reprint, is_revision, reprint_buckets
from newsloom.models import Article, Progress, Receipt, Skip
from newsloom.store import articles, intake
from newsloom.store.database import transaction
from newsloom.store.intake import Analysis
from newsloom.store.staging import Staging
from newsloom.text.elements import extract_elements
from newsloom.workers import CHUNK_SIZE, ITEMS_WORTH_WORKERS, Workers, chunked

Outcome = Literal["added", "updated", "unchanged"] | Skip

_REPRINT_CANDIDATES = 3
_REPORT_EVERY = 200


def ingest(
    db: sqlite3.Connection,
    rows: Iterable[Article | Skip],
    *,
    link: Linker,
    strict: bool,
    workers: int | None,
    progress: Progress,
) -> Receipt:
    """All or nothing. The archive is locked only once every row has been read."""
    with closing(Staging()) as staging, closing(Workers(workers)) as pool:
        skipped = _stage(rows, staging, pool, strict=strict, progress=progress)
        counts: Counter[str] = Counter()
        with transaction(db):
            for done, outcome in enumerate(_store_all(db, staging, pool), 1):
                if isinstance(outcome, Skip):
                    skipped.append(outcome)
                else:
                    counts[outcome] += 1
                if done % _REPORT_EVERY == 0 or done == staging.size:
                    progress("Storing", done, staging.size)
            link(db, progress)
            refresh_groups(db, pool)
    return Receipt(counts["added"], counts["updated"], counts["unchanged"], tuple(skipped))


def analyse(given: Sequence[Article]) -> list[Analysis]:
    """Each step runs over all the articles in turn, which keeps its tables in the CPU's cache."""
    langs = [language_of(article) for article in given]
    elements = [extract_elements(article.title, article.text) for article in given]
    known = [replace(article, lang=lang) for article, lang in zip(given, langs, strict=True)]
    profiles = make_profiles(known, elements)
    return list(map(Analysis, langs, elements, profiles, list(map(reprint_buckets, given))))


def punctuated(row: Article | Skip) -> Article | Skip:
    from newsloom.text.punctuation import punctuate

    return replace(row, text=punctuate(row.text)) if isinstance(row, Article) else row


def _analyse_given(rows: list[Article | None]) -> list[Analysis | None]:
    analyses = iter(analyse([article for article in rows if article]))
    return [next(analyses) if article else None for article in rows]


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
        if isinstance(row, Article):
            staging.add(fingerprint(row), row)
            if staging.size == ITEMS_WORTH_WORKERS:
                pool.start(warm_up=partial(analyse, [row]))
        elif strict:
            raise InputError(f"{row.where}: {row.reason}; nothing was added")
        else:
            skipped.append(row)
        if done % _REPORT_EVERY == 0:
            progress("Reading", done, None)
    progress("Reading", staging.size, staging.size)
    return skipped


def _store_all(db: sqlite3.Connection, staging: Staging, pool: Workers) -> Iterator[Outcome]:
    arrival = intake.begin_import(db)
    waiting, ahead = tee(staging.in_order())
    unseen = (None if intake.find_fingerprint(db, key) else article for key, article in ahead)
    batches = chunked(unseen, CHUNK_SIZE)
    analyses = pool.map(_analyse_given, batches, chunk_size=1)
    for analysis, (key, article) in zip(chain.from_iterable(analyses), waiting, strict=True):
        if seen := intake.find_fingerprint(db, key):
            yield _seen_before(db, article, *seen)
        else:
            assert analysis is not None
            number, outcome = _store(db, article, analysis, arrival)
            intake.remember_fingerprint(db, key, number)
            yield outcome


def _seen_before(db: sqlite3.Connection, article: Article, number: int, removed: bool) -> Outcome:
    if removed:
        return Skip(article.url or article.title or article.text[:60], f"was removed as a{number}")
    stored = articles.get(db, number).extra if article.extra else {}
    if article.extra.keys() <= stored.keys():
        return "unchanged"
    intake.set_extra(db, number, {**article.extra, **stored})
    return "updated"


def _store(
    db: sqlite3.Connection, article: Article, analysis: Analysis, arrival: int
) -> tuple[int, Outcome]:
    url_key = canonical_url(article.url)
    for number in intake.at_url(db, url_key):
        stored = articles.get(db, number)
        if is_revision(article, stored):
            return number, _revise(db, number, stored, article, arrival)
    original = _find_original(db, article, analysis)
    number = intake.insert(
        db, article, analysis, arrival=arrival, url_key=url_key, copy_of=original
    )
    return number, "added"


def _revise(
    db: sqlite3.Connection, number: int, stored: Article, new: Article, arrival: int
) -> Outcome:
    time, stored_time = intake.seconds(new.date), intake.seconds(stored.date)
    older = time is not None and stored_time is not None and time < stored_time
    only_a_teaser = 2 * len(new.text) < len(stored.text)
    fuller = 2 * len(stored.text) < len(new.text)
    if only_a_teaser or (older and not fuller):
        intake.keep_earlier_version(db, number, new, arrival=arrival)
        intake.set_extra(db, number, {**new.extra, **stored.extra})
        return "updated"
    revised = replace(
        new,
        title=new.title or stored.title,
        date=new.date or stored.date,
        source=new.source or stored.source,
        external_id=stored.external_id or new.external_id,
        extra={**stored.extra, **new.extra},
    )
    intake.revise(db, number, revised, analyse([revised])[0], arrival=arrival)
    if stored.copy_of and revised.text != stored.text:
        intake.detach_copy(db, number)
    return "updated"


def _find_original(db: sqlite3.Connection, article: Article, analysis: Analysis) -> int | None:
    candidates = Counter(intake.in_buckets(db, analysis.buckets))
    for number, _ in candidates.most_common(_REPRINT_CANDIDATES):
        if intake.exists(db, number) and is_reprint(
            article, analysis.elements, articles.get(db, number), articles.elements_of(db, number)
        ):
            return number
    return None
