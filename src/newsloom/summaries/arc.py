"""A storyline's arc: its start, its main developments and where it stands, in time order."""

from datetime import date

import numpy as np

from newsloom.summaries.draft import Draft
from newsloom.summaries.grams import Bools, Floats, number_distinct
from newsloom.summaries.opening import best_alone, place_worth
from newsloom.summaries.pool import Pool

_ARC_DAYS = 3
_LEAD_RANKS = 4
_EDGE_SHARE = 0.15
_DATE_REACH = 12


def spans_time(pool: Pool, wanted: Bools) -> bool:
    """Whether the sentences come from a storyline rather than from reports of one event."""
    days = pool.day[wanted & (pool.day > 0)]
    if 2 * len(days) <= np.count_nonzero(wanted):
        return False
    events = {pool.articles[position].event for position in set(pool.position[wanted].tolist())}
    span = days.max() - days.min()
    return bool(span >= _ARC_DAYS or (span > 0 and len(events - {None}) > 1))


def trace_arc(draft: Draft, wanted: Bools) -> None:
    pool = draft.pool
    wanted = wanted & (pool.day > 0)
    draft.places = np.lexsort((draft.places, pool.day)).argsort()
    scores = news_values(pool) * wanted
    if (wanted & (pool.rank < _LEAD_RANKS)).any():
        scores *= pool.rank < _LEAD_RANKS
    moment = _moments(pool, wanted)
    for edge, why in ((0, "how the storyline began"), (1, "where the storyline stands")):
        nearness = np.exp(-np.abs(moment - edge) / _EDGE_SHARE)
        _take(draft, scores * nearness * _freshness(draft, moment), why)
    while _take(draft, scores * _freshness(draft, moment), "a main development"):
        pass


def add_in_time_order(draft: Draft) -> None:
    pass


def news_values(pool: Pool) -> Floats:
    """How well each sentence tells news: what that day's reports share and earlier ones lacked."""
    terms = pool.terms
    _, phase = np.unique(pool.day, return_inverse=True)
    phases = phase.max() + 1
    lead = (pool.rank < _LEAD_RANKS) & (pool.weight == 1)
    opens = lead & np.append(True, np.diff(pool.position) != 0)
    voices = np.bincount(phase[opens], minlength=phases)
    # A cell is one term on one day. Each report counts once in it.
    cell, first = number_distinct(terms.term * phases + phase[terms.sentence])
    cell_term, cell_phase = terms.term[first], phase[terms.sentence[first]]
    in_lead = np.flatnonzero(lead[terms.sentence])
    _, once = number_distinct(
        cell[in_lead] * len(pool.articles) + pool.position[terms.sentence[in_lead]]
    )
    here = np.bincount(cell[in_lead[once]], minlength=len(first))
    presence = here / np.sqrt(np.maximum(voices, 1))[cell_phase]
    running = presence.cumsum() - presence
    earlier = running - running[cell_term.searchsorted(cell_term)]
    overall = np.bincount(cell_term, presence)[cell_term]
    later = overall - earlier - presence
    share = here / (voices[cell_phase] + 1)
    novelty = (presence + 0.01) / (presence + 0.01 + 0.5 * earlier)
    echo = np.log1p(np.maximum(later + presence, 0))
    in_title = np.isin(
        terms.term * len(pool.articles) + pool.position[terms.sentence],
        (terms.term * len(pool.articles) + pool.position[terms.sentence])[
            pool.rank[terms.sentence] < 0
        ],
    )
    worth = (share * (0.3 + novelty) * echo)[cell] * (1 + in_title)
    size = terms.sizes + 0.7 * np.median(terms.sizes)
    topical = terms.total((overall / np.sqrt(voices).sum())[cell]) / size
    values: Floats = terms.total(worth) / size * np.sqrt(topical) * place_worth(pool)
    return values * (voices[phase] + 0.1) ** 0.15


def _moments(pool: Pool, wanted: Bools) -> Floats:
    """Each sentence's place from 0 to 1, half by the calendar and half by the days with news."""
    days = np.unique(pool.day[wanted])
    by_calendar = (pool.day - days[0]) / max(1, days[-1] - days[0])
    moments: Floats = (by_calendar + 2 * days.searchsorted(pool.day) / max(1, len(days) - 1)) / 3
    return moments.clip(0, 1)


def _freshness(draft: Draft, moment: Floats) -> Floats:
    """Low for sentences near a pick in time or wording, and nothing for those of its event."""
    pool = draft.pool
    fresh = np.ones(len(pool))
    for index in draft.reasons:
        event = pool.articles[pool.position[index]].event
        same_event = np.array([article.event == event for article in pool.articles])[pool.position]
        fresh *= ~same_event if event else pool.day != pool.day[index]
        fresh *= 1 - 0.7 * np.exp(-np.abs(moment - moment[index]) / 0.06)
        fresh *= 1 - pool.terms.shared(index) / np.maximum(pool.terms.sizes, 1)
    return fresh


def _take(draft: Draft, scores: Floats, why: str) -> bool:
    index = best_alone(draft, scores)
    if index is not None:
        draft.add([index], f"{why}, reported on {date.fromordinal(draft.pool.day[index])}")
    return index is not None
