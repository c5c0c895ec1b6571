"""Bring an older archive to the current format, redoing what is stored about its text."""

import logging
import sqlite3
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from newsloom.archive.names.settling import settle_names
from newsloom.models import Article, Progress
from newsloom.store import articles, formats, intake, link_index, lookalikes, rollups, search
from newsloom.workers import CHUNK_SIZE, chunked

_log = logging.getLogger("newsloom")
_SECONDS_BETWEEN_LINES = 3

Step = Callable[[sqlite3.Connection, Sequence[int], Sequence[Article]], None]


def upgrade(db: sqlite3.Connection, *, path: Path, progress: Progress | None) -> None:
    """Runs in one transaction, so a kill leaves the older format whole.

    Without `progress`, it reports through the `newsloom` logger, which prints to standard error.
    """
    wanted = formats.migrate(db)
    if unknown := wanted - _STEPS.keys() - {"titles"}:
        raise ValueError(f"a migration asks to rebuild {unknown}")
    numbers = intake.all_numbers(db) if wanted else []
    if not numbers:
        return
    progress = progress or _logged(path)
    label = f"Upgrading to format {formats.format_version()}"
    progress(label, 0, len(numbers))
    if "search" in wanted:
        intake.empty_search_index(db)
    if "analysis" in wanted:
        intake.empty_reprint_buckets(db)
        link_index.drop(db)
    done = 0
    for part in chunked(numbers, CHUNK_SIZE):
        stored = [articles.get(db, number) for number in part]
        for name in sorted(wanted & _STEPS.keys()):
            _STEPS[name](db, part, stored)
        done += len(part)
        if done < len(numbers):
            progress(label, done, len(numbers))
    settle_names(db)
    if wanted & {"analysis", "titles"}:
        from newsloom.archive.linking.rollups import refresh_groups

        if "analysis" in wanted:
            rollups.touch_all(db)
        refresh_groups(db)
    progress(label, done, len(numbers))


def _identity(db: sqlite3.Connection, numbers: Sequence[int], stored: Sequence[Article]) -> None:
    from newsloom.archive.importing.keys import fingerprint, keys_of

    for number, article in zip(numbers, stored, strict=True):
        intake.save_keys(db, number, keys_of(article))
        lookalikes.remember_fingerprint(db, fingerprint(article), number)


def _search(db: sqlite3.Connection, numbers: Sequence[int], stored: Sequence[Article]) -> None:
    for number, article in zip(numbers, stored, strict=True):
        search.index(db, number, article.title, article.text)


def _analysis(db: sqlite3.Connection, numbers: Sequence[int], stored: Sequence[Article]) -> None:
    """An article that cannot be analysed now keeps what it had."""
    from newsloom.archive.importing.analysis import analyse_each

    for number, article, analysis in zip(numbers, stored, analyse_each([*stored]), strict=True):
        if isinstance(analysis, intake.Analysis):
            intake.save_analysis(db, number, analysis)
            if not article.copy_of:
                lookalikes.fill_buckets(db, number, analysis.buckets)


_STEPS: dict[str, Step] = {"identity": _identity, "search": _search, "analysis": _analysis}


def _logged(path: Path) -> Progress:
    due = 0.0

    def report(step: str, done: int, total: int | None) -> None:
        nonlocal due
        if done == total or time.monotonic() >= due:
            due = time.monotonic() + _SECONDS_BETWEEN_LINES
            _log.warning("%s: %s: %s of %s articles", path, step, f"{done:,}", f"{total:,}")

    return report
