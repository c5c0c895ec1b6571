"""Whether a sentence or a headline tells an event's main news, and is fit to open its summary."""

from datetime import date

import numpy as np

from newsloom.arrays import Bools, Floats, Ints, number_distinct
from newsloom.extracts.fitness import CLASSES, fit_share, title_features
from newsloom.extracts.judges import Features, shipped_judges
from newsloom.extracts.pool import Pool
from newsloom.text.dates import find_dates

LEAD_CLASSES = ("main", "side", "flawed")
_LEAD_RANKS = 2
_MOST_SENTENCES, _MOST_HEADLINES = 16, 6
_SIDE_WORTH, _MISPRINT_WORTH = 0.4, 0.4
_RECENT_DAYS, _OLD_DAYS = 2, 60


def lead_worth(pool: Pool, verdicts: Floats, among: Bools) -> Floats:
    """Near 1 for the main news, and near 0 for an opening that an editor would have to mend.

    `verdicts` are those on each sentence's fitness when it is read first.
    """
    promise = fit_share(verdicts) * among * (0.1 + _gist(pool, pool.rank < _LEAD_RANKS)[0])
    order = np.argsort(-promise, kind="stable")
    in_body = pool.body[order]
    rows = np.append(order[in_body][:_MOST_SENTENCES], order[~in_body][:_MOST_HEADLINES])
    main, side, _ = shipped_judges().lead.predict(lead_features(pool, verdicts, rows))
    worth = np.zeros(len(pool))
    worth[rows] = main + _SIDE_WORTH * side
    worth[[row for row in rows.tolist() if pool.is_misprinted(row)]] *= _MISPRINT_WORTH
    return worth * among


def lead_features(pool: Pool, verdicts: Floats, rows: Ints) -> Features:
    """The main news is recent, is what the headlines say, and is what other reports open with."""
    rank, size = pool.rank, len(pool)
    features = {
        **dict(zip(CLASSES, np.log(verdicts + 0.005), strict=True)),
        **title_features(pool),
        "lone report": np.full(size, (pool.voice == pool.voice[0]).all()),
        "rank": np.log(np.maximum(rank, 0) + 1),
        "first": rank <= 0,
        "headline": rank < 0,
        "opinion piece": pool.opinion,
        "alone": pool.alone,
        "teaser": pool.phrasing["teaser"] * (rank < 0),
        "last": np.append(rank[1:] <= 0, True) & (rank > 0),
        "terms": np.log1p(pool.terms.sizes),
        "chinese": pool.in_chinese,
        "forecast": pool.phrasing["forecast"],
        "decisive": pool.phrasing["decisive"],
        "latest": pool.day == pool.day.max(),
    }
    for name, within in (("titles", rank < 0), ("leads", pool.body & (rank < _LEAD_RANKS))):
        share, echo = _gist(pool, within)
        features[f"share of {name}"] = share
        features[f"share of {name}, to the best"] = share / (share[pool.body].max() + 0.01)
        features[f"share in other {name}"] = echo
    dates = np.array([_dates(pool, row) for row in rows.tolist()]).T
    return {
        **{name: values[rows] for name, values in features.items()},
        **dict(zip(("recent", "age", "planned"), dates, strict=True)),
    }


def _gist(pool: Pool, within: Bools) -> tuple[Floats, Floats]:
    """How much each sentence holds of what these say, and how much of it other reports' have."""
    terms, voice = pool.terms, pool.voice[pool.terms.sentence]
    mention, first = number_distinct(terms.term * len(pool.articles) + voice)
    holds = np.bincount(mention, within[terms.sentence]) > 0
    holders = np.bincount(terms.term[first], holds, terms.width)
    weights = holders**1.5 * (pool.rarity + 1)
    others = (holders[terms.term] - holds[mention]) / len(set(pool.voice.tolist()))
    share = terms.total(weights[terms.term]) / (weights.sum() + 1)
    return np.sqrt(share), terms.total(others) / (terms.sizes + 3)


def _dates(pool: Pool, row: int) -> tuple[bool, float, bool]:
    """Whether it names one of the last days, how old its newest date is, and if one is to come."""
    day = int(pool.day[row])
    found = find_dates(pool.texts[row], date.fromordinal(day)) if day else []
    ages = [day - each.last.toordinal() for each in found if each.last and not each.planned]
    age = min(max(min(ages, default=0), 0), _OLD_DAYS)
    recent = bool(ages) and age <= _RECENT_DAYS
    return recent, np.log1p(max(age - 1, 0)), any(each.planned for each in found)
