"""What each event of one storyline is about, and when, as a row of numbers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from newsloom.arrays import Floats
from newsloom.models import Event
from newsloom.text.tokens import terms

_MOST_TERMS = 500
_HEADLINE_WEIGHT = 1.0
_PERIODS = 16
# The share of two events' likeness that comes from being close in time.
_TIME_SHARE = 0.22


@dataclass(frozen=True, slots=True)
class EventVectors:
    """A row for each event."""

    terms: list[str]
    about: Floats
    """A column for each term. A row has length 1, unless the event shares no term."""
    when: Floats
    weights: Floats
    """A widely reported event counts for more."""

    @property
    def points(self) -> Floats:
        return np.hstack([self.about * (1 - _TIME_SHARE) ** 0.5, self.when * _TIME_SHARE**0.5])


def event_vectors(events: Sequence[Event]) -> EventVectors:
    """`events` are in date order. Terms are weighed by their rarity within the storyline."""
    said = [_weighted_terms(event) for event in events]
    counts = Counter(term for found in said for term in found)
    shared = [term for term, n in counts.most_common(_MOST_TERMS) if n > 1]
    column = {term: at for at, term in enumerate(shared)}
    about = np.zeros((len(events), len(shared)), np.float32)
    for row, found in zip(about, said, strict=True):
        known = [term for term in found if term in column]
        row[[column[term] for term in known]] = [found[term] for term in known]
    uses = np.array([counts[term] for term in shared], np.float32)
    # A term of two events says little about a thread, and one of all events nothing.
    about *= np.log(len(events) / uses) * (1 - 1 / uses)
    weights = np.sqrt([event.articles - event.copies for event in events], dtype=np.float32)
    return EventVectors(shared, unit_rows(about), unit_rows(_periods(events)), weights)


def unit_rows(rows: Floats) -> Floats:
    scaled: Floats = rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-9)
    return scaled


def _weighted_terms(event: Event) -> dict[str, float]:
    found = dict.fromkeys(terms(event.title), _HEADLINE_WEIGHT)
    elements = event.elements
    for listed in (elements.persons, elements.organizations, elements.locations, elements.keywords):
        for rank, element in enumerate(listed):
            parts = _terms_of(element)
            for term in parts:
                found[term] = found.get(term, 0) + 3 / (3 + rank) / len(parts) ** 0.5
    return found


@lru_cache(maxsize=20_000)
def _terms_of(element: str) -> tuple[str, ...]:
    return tuple(terms(element))


def _periods(events: Sequence[Event]) -> Floats:
    """Nearness to evenly spaced moments, on a clock that runs faster when there is more news."""
    dated = [event.start for event in events if event.start]
    periods = np.zeros((len(events), _PERIODS), np.float32)
    if len(set(dated)) > 1:
        days = np.array(dated, "datetime64[D]").astype(np.int64)
        steps = np.sqrt(np.diff(days, prepend=days[0]))
        clock = np.cumsum(steps) / steps.sum() * (_PERIODS - 1)
        periods[: len(dated)] = np.exp(-0.5 * (clock[:, None] - np.arange(_PERIODS)) ** 2)
    return periods
