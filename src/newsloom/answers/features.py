"""What the ranker knows of each sentence, and the decliner of the question as a whole."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from newsloom.answers.marking import Marked, fits
from newsloom.answers.shortlist import Shortlist
from newsloom.arrays import Bools, Floats
from newsloom.days import day_number
from newsloom.text.meaning.thesaurus import rarity
from newsloom.text.tokens import fold

Columns = dict[str, Floats]

_CLOSED = (
    "amount",
    "count",
    "share",
    "duration",
    "age",
    "score",
    "day",
    "person",
    "place",
    "organization",
)


def sentence_features(shortlist: Shortlist, marked: Sequence[Marked]) -> Columns:
    """Those that need no other sentence's score."""
    return _matching(shortlist) | _answering(shortlist, marked) | _standing(shortlist)


def vote_features(shortlist: Shortlist, marked: Sequence[Marked], chances: Floats) -> Columns:
    """How far the other likely sentences give the same answer, or are of the same affair."""
    votes: dict[str, dict[int, float]] = defaultdict(dict)
    affairs: dict[str | int, float] = defaultdict(float)
    positions = [each.position for each in shortlist.candidates]
    affair = [shortlist.article(at).storyline or each for at, each in enumerate(positions)]
    for at, each in enumerate(marked):
        affairs[affair[at]] += chances[at]
        for phrase, chance in zip(each.phrases, each.chances, strict=True):
            votes[phrase.value][at] = max(votes[phrase.value].get(at, 0), chance * chances[at])
    totals = {value: sum(cast.values()) for value, cast in votes.items()}
    own, others = np.zeros((2, len(marked)))
    for at, each in enumerate(marked):
        for phrase, chance in zip(each.phrases, each.chances, strict=True):
            own[at] = max(own[at], totals[phrase.value])
            others[at] += chance * max(totals[phrase.value] - votes[phrase.value][at], 0)
    return {
        "votes": np.sqrt(others),
        "log votes": np.log(others + 0.003),
        "holds the favourite": own / max(own.max(), 1e-9),
        "affair": np.array([affairs[each] for each in affair]) - chances,
        "echo": _echo(shortlist, chances),
    }


def question_features(shortlist: Shortlist, columns: Columns, scores: Floats) -> dict[str, float]:
    """How well the best few sentences cover the question, and whether they hold a likely answer."""
    best = np.argsort(-scores)[:3]
    chances = softmax(scores)
    rarities = _rarities(shortlist)
    around = np.maximum(shortlist.close, np.maximum(shortlist.nearby, shortlist.opening))
    around, anywhere = _dated(shortlist, around), _dated(shortlist, shortlist.anywhere)
    common = _having_role(shortlist, "word", "verb")
    missed = (1 - _dated(shortlist, shortlist.close)[best]) * rarities
    return {
        name: float(chances[best] @ columns[name][best] / chances[best].sum())
        for name in ("close", "close words", "around", "marked", "fitting", "votes", "pairs")
    } | {
        "score": float(scores.max()),
        "rarest missed": float(missed.min(0).max()),
        "rarest missed around": float(((1 - around[best]) * rarities).max(1).min()),
        "words missed around": float(((1 - around[best]) * rarities * common).sum(1).min()),
        "missed in article": float(((1 - np.maximum(anywhere, around)[best]) @ rarities).min()),
        "keywords": float(np.log(len(rarities))),
        "chinese": float(shortlist.question.chinese),
    }


def softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max())
    shares: Floats = powers / powers.sum()
    return shares


def _matching(shortlist: Shortlist) -> Columns:
    rarities, local = _rarities(shortlist), shortlist.local_rarity
    exact, close = _dated(shortlist, shortlist.exact), _dated(shortlist, shortlist.close)
    nearby, opening = np.maximum(close, shortlist.nearby), np.maximum(close, shortlist.opening)
    around = np.maximum(nearby, opening)
    words, names = _having_role(shortlist, "word", "verb"), _having_role(shortlist, "name")
    focus = np.array([each.key == shortlist.question.focus for each in shortlist.question.keywords])
    scores = np.array(shortlist.found.scores)
    position = np.array([each.position for each in shortlist.candidates])
    return {
        "exact": _share(exact, rarities),
        "close": _share(close, rarities),
        "close, evenly": _share(close, np.ones(len(local))),
        "close, locally": _share(close, local),
        "close words": _share(close, rarities * words),
        "close verbs": _share(close, rarities * _having_role(shortlist, "verb")),
        "exact names": _share(exact, rarities * names),
        "any name": (exact * names).max(1),
        "dates": _share(exact, rarities * _having_role(shortlist, "date")),
        "focus": _share(close, focus * 1.0),
        "nearby": _share(nearby, rarities),
        "around": _share(around, rarities),
        "names around": _share(around, rarities * names),
        "opening": _share(shortlist.opening, rarities),
        "anywhere": _share(np.maximum(close, shortlist.anywhere), rarities),
        "rarest missed": ((1 - around) * rarities).max(1) / rarities.max(),
        "pairs": shortlist.pairs,
        "following": _share(np.maximum(close, shortlist.following), rarities),
        "whole names": _share(_by_name(shortlist, exact), rarities * names),
        "whole names around": _share(_by_name(shortlist, around), rarities * names),
        "beside the focus": _share(_by_name(shortlist, close), rarities * ~focus),
        "focus, closed": _share(close, focus * 1.0) * (shortlist.question.wants in _CLOSED),
        "rarest": close[:, rarities.argmax()],
        "first": close[:, : (len(local) + 1) // 2].mean(1),
        "squared": _share(close, rarities) ** 2,
        "compact": np.array([_compactness(shortlist, at) for at in range(len(shortlist))]),
        "in order": np.array([_order(shortlist, at) for at in range(len(shortlist))]),
        "all there": np.prod(0.5 + 0.5 * around, axis=1),
        "article score": (scores / scores[0])[position],
        "article rank": np.log1p(position),
        "in period": shortlist.in_period * 1.0,
        "other period": _of_other_period(shortlist) * 1.0,
    }


def _answering(shortlist: Shortlist, marked: Sequence[Marked]) -> Columns:
    wants = shortlist.question.wants
    odds = np.array([each.odds for each in marked]).clip(-4, 8)
    fitting = np.array(
        [
            sum(c for p, c in zip(each.phrases, each.chances, strict=True) if fits(p, wants))
            for each in marked
        ],
        float,
    )
    return {
        "marked": odds,
        "marked, closed": odds * (wants in _CLOSED),
        "fitting": fitting,
        "unfitting": (fitting < 0.05) * float(wants in _CLOSED),
        "marked, open": odds * (wants in ("thing", "name")),
        "new names": np.log1p([_new_names(each, shortlist.question.text) for each in marked]),
        "spread": np.array([_expected(each, shortlist.spread) for each in marked]),
        "marked, cause": odds * (wants == "cause"),
        "sure": np.array([max(each.chances, default=0.0) for each in marked]),
    }


def _standing(shortlist: Shortlist) -> Columns:
    candidates, question = shortlist.candidates, shortlist.question
    rank = np.array([each.rank for each in candidates])
    days = np.array([day_number(shortlist.article(at).day) for at in range(len(shortlist))])
    looks_back = not question.looks_ahead
    return {
        "headline": (rank < 0) * 1.0,
        "lead": (rank == 0) * 1.0,
        "depth": np.log1p(rank.clip(0)),
        "length": np.log([len(each.terms) + 1 for each in shortlist.parses]),
        "alone": np.array([each.judged.alone for each in candidates]),
        "leans": np.array([each.judged.needs_previous for each in candidates]),
        "unfit": np.array([each.judged.unfit for each in candidates]),
        "opinion": np.array([each.opinion for each in candidates]),
        "forecast": looks_back / (1 + np.exp(-shortlist.forecast)),
        "unsettled": looks_back * stance_shares(shortlist, {"planned", "doubted"}),
        "negated": stance_shares(shortlist, {"negated"}),
        "later": (days[:, None] > days).mean(1),
    }


def stance_shares(shortlist: Shortlist, stances: set[str]) -> Floats:
    """For each sentence, how much of what it shares with the question has one of the stances."""
    held = [
        [bool(parsed.terms and parsed.terms[at].stance & stances) for at in places]
        for parsed, places in zip(shortlist.parses, shortlist.places, strict=True)
    ]
    shares: Floats = (held * shortlist.close).sum(1) / shortlist.close.sum(1)
    return shares


def _rarities(shortlist: Shortlist) -> Floats:
    """A word that the archive lacks weighs no more than a rare one."""
    rarities = np.array(shortlist.found.rarities)
    return rarities.clip(0.05, 8)


def _having_role(shortlist: Shortlist, *roles: str) -> Bools:
    return np.array([keyword.role in roles for keyword in shortlist.question.keywords])


def _share(matches: Floats, weights: Floats) -> Floats:
    """With nothing to match, every sentence has it all."""
    total = weights.sum()
    return matches @ weights / total if total else np.ones(len(matches))


def _dated(shortlist: Shortlist, matches: Floats) -> Floats:
    """An article of the period need not name it."""
    return np.maximum(matches, np.outer(shortlist.in_period, _having_role(shortlist, "date")))


def _of_other_period(shortlist: Shortlist) -> Bools:
    """Whether the sentence has dates, and none within the question's period."""
    if not (period := shortlist.question.period):
        return np.zeros(len(shortlist), np.bool_)
    outside = [
        [
            each.date.last < period[0] or period[1] < each.date.first
            for each in parsed.terms
            if each.date and each.date.first and each.date.last
            if shortlist.article(at).day or not each.date.relative
        ]
        for at, parsed in enumerate(shortlist.parses)
    ]
    return np.array([bool(each) and all(each) for each in outside])


def _by_name(shortlist: Shortlist, matches: Floats) -> Floats:
    """One word of a name stands for all of it, as "Reyes" does for "Tomas Reyes"."""
    keywords, joined = shortlist.question.keywords, matches.copy()
    breaks = [
        at
        for at, (one, other) in enumerate(pairwise(keywords), 1)
        if {one.role, other.role} != {"name"} or other.start > one.start + len(one.text) + 1
    ]
    for name in np.split(np.arange(len(keywords)), breaks):
        joined[:, name] = matches[:, name].max(1, keepdims=True)
    return joined


def _expected(marked: Marked, values: dict[str, float]) -> float:
    pairs = zip(marked.phrases, marked.chances, strict=True)
    return sum(chance * values.get(phrase.value, 0) for phrase, chance in pairs)


def _echo(shortlist: Shortlist, chances: Floats) -> Floats:
    """How far the likely sentences of other articles share its words, beyond the question's."""
    asked = {keyword.key for keyword in shortlist.question.keywords}
    own = [{key for term in each.terms for key in term.keys} - asked for each in shortlist.parses]
    columns = {key: at for at, key in enumerate(sorted(set().union(*own)))}
    rows = np.zeros((len(own), len(columns)))
    for row, keys in zip(rows, own, strict=True):
        row[[columns[key] for key in keys]] = 1
    rows *= [rarity(key) for key in columns]
    rows /= np.linalg.norm(rows, axis=1, keepdims=True) + 1e-9
    position = np.array([each.position for each in shortlist.candidates])
    echo: Floats = np.sqrt((rows @ rows.T * (position[:, None] != position)) @ chances)
    return echo


def _new_names(marked: Marked, question: str) -> int:
    named = (each for each in marked.phrases if each.kind in ("person", "organization", "name"))
    return sum(each.value not in fold(question) for each in named)


def _order(shortlist: Shortlist, index: int) -> float:
    """How far the question's words come in its own order, which tells who did what to whom."""
    places, close = shortlist.places[index], shortlist.close[index]
    ahead = np.triu(np.sign(places - places[:, None]) * np.outer(close, close), 1)
    return float(ahead.sum() / max(len(places) * (len(places) - 1) / 2, 1))


def _compactness(shortlist: Shortlist, index: int) -> float:
    """The most of the question that lies around any one of its words."""
    places, weights = shortlist.places[index], shortlist.close[index] * shortlist.local_rarity
    nearness = 1 / (1 + np.abs(places[:, None] - places) / 5)
    return float((nearness @ weights).max() / shortlist.local_rarity.sum())
