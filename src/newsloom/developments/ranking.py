"""Judge each contender: how much its news mattered, and how well it tells it."""

import re
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from newsloom.arrays import Bools, Floats, Ints
from newsloom.developments.contenders import Contenders, find_contenders
from newsloom.developments.coverage import Coverage
from newsloom.developments.dating import Basis
from newsloom.developments.features import Features
from newsloom.developments.features.rivals import best_of_each, rival_features, wording_features
from newsloom.developments.model import Model, logistic, shipped_model
from newsloom.extracts.focus import matching_sentences
from newsloom.text.language import HAN
from newsloom.text.lexicon import word_set

# The labels reward any sentence that mentions a development. These are an editor's preferences.
_CARE, _LEAST_CLEAR, _PRESUMING_WORTH, _ANCHORED_WORTH = 1.2, 0.3, 0.15, 0.65
_WORDS_TO_JUDGE, _LEAST_NEWS = 16, 0.8
_OVERTAKING_SHARE, _OVERTAKEN_WORTH = 0.8, 0.05
_FEWEST_WORDS = 3.5
_RUN_ON, _RUN_ON_WORTH = re.compile(rf"[{HAN}]{{2}} +(?:[{HAN}]{{2}}|\d+[年月日])"), 0.15
"""Chinese has no spaces, except after a headline or label that has run into the sentence."""
_FAINT_COSINE = 0.2
_STRAY_LIKENESS, _STRAY_WORTH = (0.3, 0.55), 0.05
_CENTRALITY = 0.3
_UNDATED_WORTH = 0.6
_REACH = 0.25
_PLAN_CHANCE = 0.55
_REMARK_WORTH = 0.3
_RECAP_WORTH = 0.3
_OPINION_WORTH = 0.35
_HEADLINE_WORTH = 0.5


class Developments:
    """Arrays have a row for each contender. Chances are from 0 to 1."""

    def __init__(self, contenders: Contenders, model: Model, matches: Bools | None = None) -> None:
        self.contenders, self.model = contenders, model
        self.coverage = coverage = contenders.coverage
        self.pool, self.vectors = coverage.pool, contenders.vectors
        self.sentences = rows = contenders.sentences
        self.texts = contenders.texts
        self.day, self.published = coverage.day[rows], coverage.published[rows]
        self.basis, self.rank = coverage.basis[rows], self.pool.rank[rows]
        self.position: Ints = self.pool.position[rows]
        self.alone, self.follows = coverage.alone[rows], coverage.follows[rows]
        self.matches: Bools = np.ones(len(rows), np.bool_) if matches is None else matches[rows]
        """Whether it matches the query. With no query, all do."""
        own = model.wording.score(self.texts)
        self.features = contenders.features | wording_features(
            own, self._headline_wording(own), contenders.alike
        )
        self.forecast, self.comment, self.remark, self.denial = (
            logistic(own[name]) for name in ("forecast", "comment", "remark", "denial")
        )
        only_plans = (self.features["planned"] > 0) & (self.basis != Basis.STATED)
        self.forecast = np.maximum(self.forecast, _PLAN_CHANCE * only_plans)
        # A few words hold no sign of a report, and would pass for comment by that alone.
        self.comment *= np.minimum(np.expm1(self.features["length"]) / _WORDS_TO_JUDGE, 1)

    def __len__(self) -> int:
        return len(self.sentences)

    @cached_property
    def in_affair(self) -> dict[str, Floats]:
        """If the articles follow one affair: the chances that it tells a "key" development, the
        "origin", and the "outcome" or else where the affair last stood."""
        guess = self.model.networks["guess"].odds(self.features)["key"]
        features = self.features | rival_features(guess, self.day, self.contenders.alike)
        odds = self.model.networks["affair"].odds(features)
        return {name: logistic(each) for name, each in odds.items()}

    def standing(self, among: Floats | Bools) -> Floats:
        """How likely each is where the affair stands. A later turn makes an outcome history."""
        outcome = self.in_affair["outcome"] * (among > 0) * self._reach
        _, of = np.unique(self.day, return_inverse=True)
        best = best_of_each(of, outcome * self.direct * self.on_subject * (self.follows > _LEAST_CLEAR))
        later = np.append(np.maximum.accumulate(best[::-1])[::-1], 0)
        overtaken = later[1:] > _OVERTAKING_SHARE * best
        return np.where(overtaken[of], _OVERTAKEN_WORTH, 1) * outcome

    @cached_property
    def _reach(self) -> Floats:
        """A little more for a sentence whose words the affair's headlines have too."""
        terms, rank = self.vectors.terms, self.pool.rank
        in_headlines = np.bincount(terms.term, (rank < 0)[terms.sentence], terms.width)
        reach: Floats = (terms.total(in_headlines[terms.term] ** 2)[self.sentences] + 1) ** _REACH
        return reach

    @cached_property
    def turning_point(self) -> Floats:
        """The chance that an editor's timeline of the affair has an entry for its day."""
        features = day_table(self.features, self.day, self.in_affair["key"])
        return logistic(self.model.networks["day"].odds(features)["chosen"])

    @cached_property
    def entry(self) -> Floats:
        """How closely it would match such an entry."""
        return logistic(self.model.networks["entry"].odds(self.features)["overlap"])

    @cached_property
    def recorded(self) -> Floats:
        """If they are a period's news of all kinds: the chance that a chronicle would have it."""
        return logistic(self.model.networks["period"].odds(self.features)["recorded"])

    @cached_property
    def factual(self) -> Floats:
        """How far it reports something that has happened, on a day that is known."""
        report = self.coverage.report[self.sentences]
        worth: Floats = (
            (1 - self.forecast)
            * (1 - self.comment)
            * (_OPINION_WORTH + (1 - _OPINION_WORTH) * report)
            * np.where(self.basis == Basis.RECAP, _RECAP_WORTH, 1)
            * np.where((self.basis == Basis.PUBLISHED) & (self.rank > 0), _UNDATED_WORTH, 1)
            * np.where(self.rank < 0, _HEADLINE_WORTH, 1)
        )
        return worth + 1e-9

    @cached_property
    def is_news(self) -> Bools:
        """Whether it is likelier news, if only of a plan, than comment or colour."""
        report = self.coverage.report[self.sentences]
        is_news: Bools = (1 - self.comment) * (1 + report) > _LEAST_NEWS
        return is_news

    @cached_property
    def direct(self) -> Floats:
        """The same, and less where it tells of a deed only through someone's remark on it."""
        return self.factual * (1 - (1 - _REMARK_WORTH) * self.remark)

    @cached_property
    def opening(self) -> Floats:
        """How well it reads as the first sentence of a text."""
        return self._readability(self.alone)

    @cached_property
    def clarity(self) -> Floats:
        """How well it reads away from its article, once the affair has been introduced."""
        # One that leans on the affair is clear if it names the subject, and opens with no "The bank".
        is_definite = np.array([_opens_with_description(text) for text in self.texts])
        is_anchored = (self.features["names_subject"] > 0) & ~is_definite
        presuming = np.where(is_anchored, _ANCHORED_WORTH, _PRESUMING_WORTH)
        return self._readability(self.alone + presuming * (self.follows - self.alone))

    @cached_property
    def support(self) -> Floats:
        """How many independent reports tell the same, itself included."""
        alike = self.contenders.alike
        strength = np.clip((alike.cosine - _FAINT_COSINE) / _FAINT_COSINE, 0, 1)
        told: Floats = 1 + np.bincount(alike.row, strength * (self.rank[alike.other] < 2), len(self))
        return told

    @cached_property
    def centrality(self) -> Floats:
        """Less than 1 for a sentence that fewer reports tell than they do another of its day."""
        _, of = np.unique(self.day, return_inverse=True)
        central: Floats = (self.support / best_of_each(of, self.support)[of]) ** _CENTRALITY
        return central

    @cached_property
    def on_subject(self) -> Floats:
        """Less than 1 for an article that shares little with the affair: linking lets a few in."""
        terms, voice, size = self.vectors.terms, self.pool.voice, len(self.pool.articles)
        term, report = np.divmod(np.unique(terms.term * size + voice[terms.sentence]), size)
        spread = np.bincount(term)[term] / len(np.unique(voice))
        # A term that is in most reports, and often in each, names the affair.
        core = np.where(spread > 0.5, spread * np.bincount(terms.term)[term], 0)
        held = np.bincount(report, core, size) + 1
        share = held[voice[self.sentences]] / np.median(held[np.unique(voice)])
        worth: Floats = np.interp(share, _STRAY_LIKENESS, (_STRAY_WORTH, 1))
        return worth

    def _readability(self, chance: Floats) -> Floats:
        # A headline is all that its article has, so it is never ruled out.
        is_whole = (self.follows > _LEAST_CLEAR) & (self.features["length"] > np.log1p(_FEWEST_WORDS))
        is_run_on = np.array([_RUN_ON.search(text) is not None for text in self.texts])
        worth: Floats = np.where(self.rank < 0, 1, is_whole * np.where(is_run_on, _RUN_ON_WORTH, 1))
        return (chance + 1e-3) ** _CARE * worth

    def _headline_wording(self, own: dict[str, Floats]) -> dict[str, Floats]:
        """That of each row's article. Without a headline, its first row stands in."""
        positions, firsts, of = np.unique(self.position, return_index=True, return_inverse=True)
        titles = [self.pool.articles[position].title for position in positions.tolist()]
        has_title = np.array([bool(title) for title in titles])
        scored = self.model.wording.score(titles)
        return {name: np.where(has_title, scored[name], own[name][firsts])[of] for name in own}


def _opens_with_description(text: str) -> bool:
    return text.partition(" ")[0].lower() in word_set("grammar.determiners")


def day_table(features: Features, day: Ints, key: Floats) -> Features:
    """The features that all of a day's rows share, and the worth of its best row."""
    _, of = np.unique(day, return_inverse=True)
    shared = {name: each for name, each in features.items() if name.startswith("day_")}
    best = {
        "key": np.log(key / key.max() + 0.01),
        **{name: features[name] for name in ("devotion", "names_subject", "text_before_peak")},
    }
    return shared | {f"best_{name}": best_of_each(of, each, -9)[of] for name, each in best.items()}


def find_developments(
    coverage: Coverage | None, *, query: Sequence[str] = (), model: Model | None = None
) -> Developments | None:
    """None if there is no sentence to judge."""
    if coverage is None:
        return None
    matches = matching_sentences(coverage.pool, query) if query else None
    contenders = find_contenders(coverage, matches)
    return Developments(contenders, model or shipped_model(), matches) if contenders else None
