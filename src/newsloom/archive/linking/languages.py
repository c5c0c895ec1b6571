"""After linking, join the events that tell of one happening in different languages."""

import math
import sqlite3
from collections.abc import Mapping, Sequence

import numpy as np

from newsloom.grouping.linking.cross_language import WINDOW_DAYS, Pair, Reports, find_counterparts
from newsloom.models import Progress
from newsloom.neural import needs_extra
from newsloom.store import articles, event_vectors, link_index, membership
from newsloom.store.membership import Placement
from newsloom.text.headlines import clean_headline
from newsloom.text.tokens import squeeze
from newsloom.workers import chunked

_ENCODED_AT_ONCE = 256
_OPENING_CHARS = 800
_SECONDS_A_DAY = 86_400


def join_languages(
    db: sqlite3.Connection,
    progress: Progress,
    *,
    model: str,
    everything: bool,
    newest: Mapping[str, int],
) -> None:
    """`newest` holds the last ids of `events` and `storylines` from before this import."""
    wanted = dict(event_vectors.to_encode(db, everything=everything))
    if not wanted:
        return
    _encode(db, list(wanted), model, progress)
    reports = _within_reach(db, list(wanted.values()))
    pinned = {
        "events": set(link_index.pinned_events(db)),
        "storylines": set(link_index.pinned_storylines(db)),
    }

    def may_merge(table: str, ids: Sequence[int]) -> bool:
        """What a user shaped may take in a group made in this import, and no other."""
        return ids[0] == ids[1] or pinned[table].isdisjoint(ids) or max(ids) > newest[table]

    for pair in find_counterparts(reports, np.isin(reports.articles, list(wanted))):
        events, storylines = zip(*link_index.read_membership(db, pair.articles), strict=True)
        first, second = (event_vectors.languages(db, event) for event in events)
        # The linker has already kept reports in one language apart, on better evidence.
        apart = not first.isdisjoint(second)
        if not apart and may_merge("events", events) and may_merge("storylines", storylines):
            _join(db, pair, events, storylines)


def _encode(db: sqlite3.Connection, numbers: list[int], model: str, progress: Progress) -> None:
    with needs_extra("this archive's encoder"):
        from newsloom.neural.encoder import load_encoder
    encoder, done = load_encoder(model), 0
    for part in chunked(numbers, _ENCODED_AT_ONCE):
        progress("Encoding", done, len(numbers))
        vectors = encoder.encode([_opening(db, number) for number in part]).astype("<f2")
        event_vectors.save(db, zip(part, map(np.ndarray.tobytes, vectors), strict=True))
        done += len(part)
    progress("Encoding", done, len(numbers))


def _opening(db: sqlite3.Connection, number: int) -> str:
    article = articles.get(db, number)
    title = clean_headline(article.title[:_OPENING_CHARS])
    return squeeze(f"{title} {article.text.lstrip()[:_OPENING_CHARS].removeprefix(title)}")


def _within_reach(db: sqlite3.Connection, times: Sequence[float | None]) -> Reports:
    """An undated report reaches the whole archive."""
    known = [time for time in times if time is not None]
    reach = WINDOW_DAYS * _SECONDS_A_DAY if len(known) == len(times) else math.inf
    stored = event_vectors.read(db, min(known, default=0) - reach, max(known, default=0) + reach)
    numbers, events, langs, seconds, vectors = zip(*stored, strict=True)
    return Reports(
        np.array(numbers),
        np.array(events),
        np.array(langs),
        np.array(seconds, np.float64) / _SECONDS_A_DAY,
        np.frombuffer(b"".join(vectors), "<f2").reshape(len(stored), -1).astype(np.float32),
    )


def _join(
    db: sqlite3.Connection, pair: Pair, events: Sequence[int], storylines: Sequence[int]
) -> None:
    if storylines[0] != storylines[1]:
        membership.merge_storylines(db, *storylines)
    kept = membership.merge_events(db, *events)
    stayed, joined = pair.articles if kept == events[0] else pair.articles[::-1]
    membership.place_articles(db, [Placement(joined, kept, round(pair.cosine, 3), stayed)])
