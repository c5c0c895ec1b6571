"""The signs that a day was a turning point, and its place in the whole affair."""

import numpy as np

from newsloom.arrays import Bools, Floats, Ints, number_distinct, starts_run
from newsloom.developments.coverage import Coverage
from newsloom.developments.dating import FRESH_DAYS, Basis
from newsloom.extracts.pool import Pool

_LONG_AGO_DAYS = 40
_OPENING_RANKS = 5
_MOST_SUBJECT_TERMS = 4
_NEARLY_AS_WIDESPREAD = 0.7
_LONGEST_GAP = 400


def day_features(coverage: Coverage, sentences: Ints) -> dict[str, Floats]:
    days, of = np.unique(coverage.day[sentences], return_inverse=True)
    names_subject = _names_subject(coverage.pool)
    counts = _recollections(coverage, days, names_subject)
    by_day = counts | _place_in_time(coverage, days)
    by_day |= {f"{name}_share": logs / (logs.max() + 0.5) for name, logs in counts.items()}
    voice = coverage.pool.voice
    devotion = np.bincount(voice, names_subject) / (np.bincount(voice) + 1)
    return {f"day_{name}": values[of] for name, values in by_day.items()} | {
        "names_subject": names_subject[sentences].astype(float),
        "devotion": devotion[voice[sentences]] / (devotion.max() + 0.01),
    }


def _names_subject(pool: Pool) -> Bools:
    """Whether each sentence has one of the few terms with which most of the reports open."""
    terms, size = pool.terms, len(pool.articles)
    tokens, first = pool.grams.tokens, pool.grams.word_first
    opening = pool.rank[terms.sentence] < _OPENING_RANKS
    uses = np.unique((terms.term * size + pool.voice[terms.sentence])[opening])
    spread = np.bincount(uses // size, minlength=terms.width)
    spread[: len(first)][tokens.han[first] | (tokens.codes[tokens.start[first]] <= ord("9"))] = 0
    commonest = np.argsort(-spread, kind="stable")[:_MOST_SUBJECT_TERMS]
    widespread = commonest[spread[commonest] >= _NEARLY_AS_WIDESPREAD * spread.max()]
    return terms.total(np.isin(terms.term, widespread)) > 0


def _recollections(coverage: Coverage, days: Ints, names_subject: Bools) -> dict[str, Floats]:
    """Logs of how many reports tell of each day. Later reports keep coming back to a great one."""
    pool, mentions = coverage.pool, coverage.mentions
    leads = np.flatnonzero((pool.rank <= 0) & (coverage.basis != Basis.STATED))
    sentence = np.concatenate((mentions.sentence, leads))
    told = np.concatenate((mentions.day, coverage.day[leads]))
    named = np.arange(len(sentence)) < len(mentions.day)
    day = days.searchsorted(told).clip(max=len(days) - 1)
    lag, voice = coverage.published[sentence] - told, pool.voice[sentence]
    past = np.concatenate((mentions.basis != Basis.PLANNED, np.ones(len(leads), np.bool_)))
    on_subject = names_subject[sentence]
    devotion = (np.bincount(pool.voice, names_subject) / (np.bincount(pool.voice) + 1))[voice]
    leads_with_subject = np.bincount(pool.voice, names_subject & (pool.rank < 1))[voice] > 0

    def count(rows: Bools, *, once_for: Ints = voice, worth: Floats | None = None) -> Floats:
        """Each report, or whatever else `once_for` names, counts once."""
        kept = np.flatnonzero(rows & (days[day] == told))
        key = once_for[kept]
        firsts = kept[number_distinct(day[kept] * (key.max(initial=0) + 1) + key)[1]]
        weights = None if worth is None else worth[firsts]
        logs: Floats = np.log1p(np.bincount(day[firsts], weights, len(days)))
        return logs

    # The same day, the next two, the four after those, and so on.
    stage = np.log2(1 + np.maximum(lag, 0)).astype(np.intp)
    return {
        "reports": count(past),
        "leads_on_subject": count(past & on_subject & (pool.rank[sentence] < 2)),
        "reports_on_subject": count(named & past & on_subject),
        "devoted_reports": count(named, worth=3 * devotion),
        "foretold": count(~past),
        "days_recalled_on": count(named & (lag > 0), once_for=lag),
        "days_recalled_on_subject": count(named & (lag > 0) & leads_with_subject, once_for=lag),
        "stages_recalled_in": count(past & on_subject, once_for=stage),
        "looks_back_on_subject": count(named & (lag > FRESH_DAYS) & on_subject),
        "looks_far_back": count(named & (lag > _LONG_AGO_DAYS)),
    }


def _place_in_time(coverage: Coverage, days: Ints) -> dict[str, Floats]:
    pool = coverage.pool
    published = np.sort(coverage.published[starts_run(pool.position) & (pool.weight == 1)])
    active = np.unique(published)
    edges = np.concatenate(([active[0] - _LONGEST_GAP], active, [active[-1] + _LONGEST_GAP]))

    def reports(first: int, last: int) -> Floats:
        found = published.searchsorted(days + last, "right") - published.searchsorted(days + first)
        logs: Floats = np.log1p(found)
        return logs

    def gap(lengths: Ints) -> Floats:
        logs: Floats = np.log1p(np.clip(lengths, 0, _LONGEST_GAP))
        return logs

    later = len(published) - published.searchsorted(days + 1, "right")
    return {
        "volume": reports(0, 1),
        "volume_before": reports(-3, -1),
        "volume_after": reports(2, 7),
        "reports_earlier": np.log1p(published.searchsorted(days)),
        "reports_later": np.log1p(later),
        "share_later": later / len(published),
        "days_earlier": np.log1p(active.searchsorted(days)),
        "days_later": np.log1p(len(active) - active.searchsorted(days + 1, "right")),
        "moment": active.searchsorted(days) / len(active),
        "elapsed": np.clip((days - active[0]) / (active[-1] - active[0] + 1), 0, 1),
        "before_coverage": gap(active[0] - days),
        "silence_before": gap(days - edges[active.searchsorted(days)]),
        "silence_after": gap(edges[active.searchsorted(days + 1, "right") + 1] - days),
        "all_reports": np.full(len(days), np.log1p(len(published))),
        "all_days": np.full(len(days), np.log1p(len(active))),
    }
