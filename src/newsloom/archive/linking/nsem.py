"""Link with NSEM: a slot is a storyline, and its articles of one period are an event."""

import io
import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import fields
from datetime import date
from functools import lru_cache, partial
from itertools import count, groupby

import numpy as np

from newsloom.models import Progress
from newsloom.neural.nsem.documents import Document, make_document
from newsloom.neural.nsem.model import Choice, Slots, learn_period
from newsloom.neural.nsem.settings import NsemSettings
from newsloom.neural.nsem.words import Lexicon, Word
from newsloom.store import articles, membership, nsem
from newsloom.store.membership import Placement
from newsloom.workers import chunked

Days = tuple[str, str] | None
"""A period's first and last day. The undated articles make a period of their own."""

_MOST_AT_ONCE = 200
_DOCUMENTS_KEPT = 5000


def link_with_nsem(db: sqlite3.Connection, progress: Progress, *, settings: NsemSettings) -> None:
    """Only new articles are placed, so nothing that a user pinned is ever moved or merged."""
    new = nsem.unlinked_by_day(db)
    if not new:
        return
    progress("Grouping", 0, len(new))
    linked = nsem.linked_articles(db)
    slots = _load_slots(db, settings)
    lexicon = Lexicon(settings, partial(_load_words, db), len(linked))
    document = lru_cache(_DOCUMENTS_KEPT)(partial(_read_document, db))
    done = 0
    for days, part in _periods(new, settings):
        members = [article for article in part if any(document(article).body)]
        # Seeded by the archive's size, an import gives the same result whole or day by day.
        chance = np.random.default_rng([settings.seed, len(linked)])
        replayed = chance.choice(len(linked), min(settings.replay, len(linked)), replace=False)
        choices = learn_period(
            [document(member) for member in members],
            [document(linked[at]) for at in replayed],
            slots=slots,
            lexicon=lexicon,
            settings=settings,
            chance=chance,
        )
        _place(db, days, members, choices, slots)
        _place_alone(db, [article for article in part if article not in members])
        linked += part
        done += len(part)
        progress("Grouping", done, len(new))
    _save(db, slots, lexicon)


def _periods(
    new: Sequence[tuple[int, str | None]], settings: NsemSettings
) -> Iterator[tuple[Days, list[int]]]:
    """A crowded period comes in parts, so that each article of a part could have its own slot."""
    for days, rows in groupby(new, lambda row: _period_of(row[1], settings.period_days)):
        for part in chunked(rows, min(_MOST_AT_ONCE, settings.slots)):
            yield days, [article for article, _ in part]


def _period_of(day: str | None, length: int) -> Days:
    if day is None:
        return None
    first = (date.fromisoformat(day).toordinal() - 1) // length * length + 1
    last = min(first + length - 1, date.max.toordinal())
    return date.fromordinal(first).isoformat(), date.fromordinal(last).isoformat()


def _read_document(db: sqlite3.Connection, number: int) -> Document:
    article = articles.get(db, number)
    return make_document(article.title, article.text, articles.elements_of(db, number))


def _place(
    db: sqlite3.Connection, days: Days, members: list[int], choices: list[Choice], slots: Slots
) -> None:
    fresh_events = count(membership.last_id(db, "events") + 1)
    fresh_storylines = count(membership.last_id(db, "storylines") + 1)
    events = nsem.events_in_period(db, days)
    continued = {}
    for slot in dict.fromkeys(choice.slot for choice in choices):
        continued[slot] = nsem.current_storyline(db, int(slots.storylines[slot, 0]))
        slots.storylines[slot, 0] = continued[slot] or next(fresh_storylines)
    in_events, in_storylines = [], []
    for member, choice in zip(members, choices, strict=True):
        storyline, score = int(slots.storylines[choice.slot, 0]), round(choice.chance, 3)
        if storyline in events:
            in_events.append(Placement(member, events[storyline], score))
        else:
            event = events[storyline] = next(fresh_events)
            in_events.append(Placement(member, event))
            in_storylines.append(
                Placement(event, storyline, score if continued[choice.slot] else None)
            )
    membership.place_articles(db, in_events)
    membership.place_events(db, in_storylines)


def _place_alone(db: sqlite3.Connection, wordless: Sequence[int]) -> None:
    """With no element, an article would land in whichever slot has the highest bias."""
    for article in wordless:
        event = membership.last_id(db, "events") + 1
        membership.place_articles(db, [Placement(article, event)])
        membership.place_events(db, [Placement(event, membership.last_id(db, "storylines") + 1)])


def _load_slots(db: sqlite3.Connection, settings: NsemSettings) -> Slots:
    slots = Slots.untrained(settings)
    for name, data in nsem.read_arrays(db).items():
        getattr(slots, name).flat = np.load(io.BytesIO(data))
    return slots


def _load_words(db: sqlite3.Connection, tokens: Sequence[str]) -> dict[str, Word]:
    return {
        token: Word(total, np.frombuffer(data, "<f4").reshape(2, -1).copy() if data else None)
        for token, total, data in nsem.read_words(db, tokens)
    }


def _save(db: sqlite3.Connection, slots: Slots, lexicon: Lexicon) -> None:
    files = {field.name: io.BytesIO() for field in fields(slots)}
    for name, file in files.items():
        np.save(file, getattr(slots, name), allow_pickle=False)
    nsem.save_arrays(db, {name: file.getvalue() for name, file in files.items()})
    nsem.save_words(
        db,
        (
            (token, word.articles, None if word.vectors is None else word.vectors.tobytes())
            for token, word in lexicon.words.items()
        ),
    )
