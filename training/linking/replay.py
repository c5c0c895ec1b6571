"""Run part of a stream through the real linker, in an archive of its own."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from linking.streams import Stream
from newsloom.archive.linking.learned import link_new_articles
from newsloom.grouping.linking.linker import Linker
from newsloom.grouping.profiles import Kind
from newsloom.grouping.vectors.search_names import ONE_AFFAIR
from newsloom.grouping.vectors.views import NAME_KINDS
from newsloom.store.database import connect


@dataclass(frozen=True)
class Run:
    """Which rows of a stream are added, in which imports, and in what form."""

    stream: Stream
    imports: list[np.ndarray]
    form: str = "full"
    """One of the stream's forms, or "mixed" for headlines among full articles."""
    dated: bool = True
    sourced: bool = True
    tagged: bool = True
    """False for text in which no name is recognised, as in lower case or another language."""
    one_affair: float = ONE_AFFAIR
    """0 keeps an export's search name in, and 1 takes the names out of clippings on one affair."""

    @property
    def rows(self) -> np.ndarray:
        """The row of each article of the archive; the id of `rows[i]` is `i + 1`."""
        return np.concatenate(self.imports)


def replay(run: Run, linker: Linker) -> tuple[np.ndarray, np.ndarray]:
    """The event and the storyline of each of `run.rows`."""
    stream, linker = run.stream, replace(linker, one_affair=run.one_affair)
    ids: dict[int, int] = {}
    first_of_original: dict[int, int] = {}
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        _empty_archive().backup(db)
        db.execute("BEGIN")
        for rows in run.imports:
            for row in rows.tolist():
                ids[row] = number = len(ids) + 1
                first = first_of_original.setdefault(stream.original[row], number)
                copy_of = first if first != number and run.form == "full" else None
                form = ("full", "headline")[row % 2] if run.form == "mixed" else run.form
                db.execute(
                    "INSERT INTO articles (id, title, lang, time, copy_of, event)"
                    " VALUES (?, '', '', ?, ?, (SELECT event FROM articles WHERE id = ?))",
                    (number, stream.seconds[row] if run.dated else None, copy_of, copy_of),
                )
                db.execute("INSERT INTO profiles VALUES (?, ?)", (number, _profile(run, form, row)))
            link_new_articles(db, lambda *_: None, linker=linker)
        found = db.execute(
            "SELECT event, storyline FROM articles JOIN events ON event = events.id"
            " ORDER BY articles.id"
        )
        events, storylines = np.array(found.fetchall()).T
    return events, storylines


@cache
def _empty_archive() -> sqlite3.Connection:
    """Creating the tables takes as long as linking a few dozen articles."""
    return connect(Path(":memory:"), create=True)


def _profile(run: Run, form: str, row: int) -> bytes:
    profile = run.stream.profiles[form][row]
    if run.sourced and run.tagged:
        return profile
    entries = np.frombuffer(profile, "<u4")
    kinds = entries >> 7 & 7
    if not run.tagged:
        entries = np.where(np.isin(kinds, NAME_KINDS), entries & ~np.uint32(7 << 7), entries)
    return entries[run.sourced | (kinds != Kind.SOURCE)].tobytes()
