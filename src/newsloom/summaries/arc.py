"""A storyline's arc: its start, its main developments and where it stands, in time order."""

import re
from datetime import date

import numpy as np

from newsloom.extracts.coreference import is_corroborated
from newsloom.extracts.ngrams import Bools, Floats, Ints, number_distinct
from newsloom.extracts.pool import Pool
from newsloom.summaries.news_value import news_values
from newsloom.summaries.reporting import HOLLOW, has_day_or_source
from newsloom.summaries.selection.draft import Draft
from newsloom.summaries.selection.opening import best_alone

_ARC_DAYS = 3
_LEAD_RANKS = 4
_RANK_WORTH = 0.85
_START_WIDTH, _END_WIDTH = 0.2, 0.15
_CROWDING_WIDTH = 0.08
_LEAST_SHARE = 0.45
_LEAST_VALUE = 0.01
_MOST_RETOLD, _MOST_RETOLD_PAIRS = 0.6, 0.45
_FEW_TERMS = 4
_MANY_REPORTS = 40
_MOST_UNASKED = 7
_MOST_TRIES = 16
_OPENS_WITH_QUOTATION = re.compile(r'["“][^"”]{20}')
_OPENS_WITH_DATE = re.compile(r"On [A-Z][a-z]+\.? \d|[^，。\d]{0,6}(?:\d{4}年)?\d\d?月\d\d?[日号]")


def spans_time(pool: Pool, wanted: Bools) -> bool:
    """Whether the sentences come from a storyline rather than from reports of one event."""
    days = pool.day[wanted & (pool.day > 0)]
    if 2 * len(days) <= np.count_nonzero(wanted):
        return False
    events = {pool.articles[position].event for position in set(pool.position[wanted].tolist())}
    span = days.max() - days.min()
    return bool(span >= _ARC_DAYS if None in events else span > 0 and len(events) > 1)


def trace_arc(draft: Draft, wanted: Bools, openings: Floats, reporting: Floats) -> None:
    """Pick one sentence for each of the events that matter most, spread over the whole time."""
    pool = draft.pool
    wanted = wanted & (pool.day > 0)
    if (in_lead := wanted & (pool.rank < _LEAD_RANKS)).any():
        wanted = in_lead
    days = _days_told_of(pool, wanted)
    events, _ = number_distinct(_events(pool, days))
    moments = _moments(pool, wanted, days)
    draft.places = np.lexsort((draft.places, _times(pool), days)).argsort()
    values = _values(pool, events, openings * wanted)

    least = _LEAST_VALUE * values.max()
    many = len(set(pool.voice[wanted].tolist())) >= _MANY_REPORTS

    def take(scores: Floats, why: str) -> bool:
        for _ in range(_MOST_TRIES):
            if (index := best_alone(draft, scores)) is None:
                return False
            if not (draft.reasons or many) or _is_development(pool, index, reporting[index], many):
                break
            values[index] = scores[index] = 0
        else:
            return False
        draft.add([index], f"{why} ({date.fromordinal(days[index])})")
        values[events == events[index]] = 0
        values[:] *= 1 - 0.6 * np.exp(-np.abs(moments - moments[index]) / _CROWDING_WIDTH)
        return True

    # The start is judged as any opening is, since it must say what the storyline is about.
    if take(values * openings * np.exp(-moments / _START_WIDTH), "how the storyline began"):
        draft.open &= draft.places > draft.places[next(iter(draft.reasons))]
        values *= reporting * (reporting > HOLLOW)
        at_end = np.exp((moments - 1) / _END_WIDTH)
        take(values * _novelty(draft) * at_end, "where the storyline stands")
        draft.add_latest_figures(openings * wanted)
        while len(draft.reasons) < _MOST_UNASKED or not draft.standard.selective:
            scores = values * _novelty(draft)
            if not take(scores * (scores > least), "a main development"):
                return


def _is_development(pool: Pool, index: int, reporting: float, many: bool) -> bool:
    """Quotations and exclamations are none, and a likely comment needs a second report."""
    text, rank = pool.texts[index], pool.rank[index]
    if _OPENS_WITH_QUOTATION.match(text) or (rank >= 0 and text.endswith(("!", "！"))):
        return False
    if not pool.chinese or rank < 0 or (not many and reporting == 1):
        return True
    return (rank == 0 or has_day_or_source(text)) and is_corroborated(pool, index)


def _novelty(draft: Draft) -> Floats:
    """Nothing for a sentence that mostly retells the picks, or that has no tie to them."""
    pool, terms = draft.pool, draft.pool.meanings
    counts = terms.term >= (len(pool.grams.word_first) if pool.chinese else 0)
    share = terms.total(counts & draft.said[terms.term]) / np.maximum(terms.total(counts), 1)
    retells = share >= (_MOST_RETOLD_PAIRS if pool.chinese else _MOST_RETOLD)
    strays = (share == 0) & ((pool.rank > 0) | (terms.sizes < _FEW_TERMS)) & (pool.rank >= 0)
    novelty: Floats = (1 - share) ** 2 * ~(retells | strays)
    return novelty


def _values(pool: Pool, events: Ints, openings: Floats) -> Floats:
    """Each sentence's worth as its event's line; nothing if it is much worse than the best."""
    # Openings are scored against all the coverage, which would drown a thinly covered event.
    levelled = openings / (_best_of(events, openings)[events] + 1e-12) ** 0.5
    values = news_values(pool, _LEAD_RANKS) * levelled * _RANK_WORTH ** np.maximum(pool.rank, 0)
    best = _best_of(events, values)
    good: Floats = values * (values >= _LEAST_SHARE * best[events])
    return good


def _best_of(events: Ints, values: Floats) -> Floats:
    best = np.zeros(events.max() + 1)
    np.maximum.at(best, events, values)
    return best


def _days_told_of(pool: Pool, wanted: Bools) -> Ints:
    """The day of publication, or the earlier day with which a recap opens."""
    days = pool.day.copy()
    for index in np.flatnonzero(wanted).tolist():
        if opening := _OPENS_WITH_DATE.match(pool.texts[index]):
            from newsloom.text.dates import find_dates

            text = pool.texts[index][: opening.end() + 8]
            for mention in find_dates(text, date.fromordinal(days[index]))[:1]:
                if mention.first and mention.first == mention.last:
                    days[index] = min(days[index], mention.first.toordinal())
    return days


def _events(pool: Pool, days: Ints) -> Ints:
    """A number for each sentence's event. Without ids, and for recaps, a day is an event."""
    numbers: dict[str | None, int] = {None: 0}
    events = np.array([numbers.setdefault(each.event, -len(numbers)) for each in pool.articles])
    by_id = (events[pool.position] < 0) & (days >= pool.day - 1)
    return np.where(by_id, events[pool.position], days)


def _times(pool: Pool) -> Ints:
    return np.argsort([article.date or "" for article in pool.articles], kind="stable").argsort()[
        pool.position
    ]


def _moments(pool: Pool, wanted: Bools, days: Ints) -> Floats:
    """Each sentence's place from 0 to 1. A busy day is longer than a quiet one, but not by much."""
    published, sentences = np.unique(pool.day[wanted & (pool.weight == 1)], return_counts=True)
    if len(published) < 2:
        published, sentences = np.unique(pool.day[wanted], return_counts=True)
    lengths = sentences**0.4
    middles = lengths.cumsum() - lengths / 2 - lengths[0] / 2
    moments: Floats = np.interp(days, published, middles / max(middles[-1], 1))
    return moments
