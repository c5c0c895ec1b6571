"""Judge each contender: how much its news mattered, and how well it tells it."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from newsloom.arrays import Bools, Floats, Ints
from newsloom.developments.centrality import in_headlines, on_subject, support
from newsloom.developments.contenders import Contenders, find_contenders
from newsloom.developments.coverage import Coverage
from newsloom.developments.dating import Basis
from newsloom.developments.features import Features
from newsloom.developments.features.rivals import best_of_each, rival_features, wording_features
from newsloom.developments.fulfilment import fulfilment
from newsloom.developments.model import Model, logistic, shipped_model
from newsloom.developments.readability import LEAST_CLEAR, as_opening, once_introduced
from newsloom.extracts.fitness import Fitness
from newsloom.extracts.focus import matching_sentences
from newsloom.extracts.sameness import Sameness

# The labels reward any sentence that mentions a development. These are an editor's preferences.
_REMARK_WORTH = 0.3
_RECAP_WORTH = 0.3
_OPINION_WORTH = 0.35
_HEADLINE_WORTH = 0.5
_UNDATED_WORTH = 0.6
_OVERTAKING_SHARE, _OVERTAKEN_WORTH = 0.8, 0.05
_CENTRALITY = 0.12
_SETTLED = 0.3
"""An ending is a decisive deed that many report, and not the last aside."""
_PLAN_CHANCE = 0.55
"""That a sentence is a forecast, if the only days that it names are still to come."""
_WORDS_TO_JUDGE, _LEAST_NEWS = 16, 0.8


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
        self.alone, self.follows = contenders.features["alone"], contenders.features["follows"]
        self.opening, self.clarity = as_opening(contenders), once_introduced(contenders)
        self.support = support(contenders)
        self.matches: Bools = np.ones(len(rows), np.bool_) if matches is None else matches[rows]
        """Whether it matches the query. With no query, all do."""
        own = model.wording.score(self.texts)
        # A few words hold no sign of a report, and would pass for comment by that alone.
        judged = np.minimum(np.expm1(contenders.features["length"]) / _WORDS_TO_JUDGE, 1)
        unsound = logistic(own.pop("unsound"))
        # A lead or a dated deed is seldom an aside, so its words must be the surer of it.
        is_lead = (self.rank <= 0) | (self.basis == Basis.STATED)
        self.sound: Floats = 1 - np.where(is_lead, unsound**2 * judged, unsound)
        """The chance that an editor would keep it: it is not empty, an aside or colour."""
        self.features = contenders.features | wording_features(
            own, self._headline_wording(own), contenders.alike
        )
        self.forecast, self.comment, self.remark, self.denial, self.decisive = (
            logistic(own[name]) for name in ("forecast", "comment", "remark", "denial", "decisive")
        )
        only_plans = (self.features["planned"] > 0) & (self.basis != Basis.STATED)
        self.forecast = np.maximum(self.forecast, _PLAN_CHANCE * only_plans)
        self.comment *= judged

    def __len__(self) -> int:
        return len(self.sentences)

    @cached_property
    def in_affair(self) -> dict[str, Floats]:
        """The chances that it tells an affair's "key" development, "origin" or "outcome"."""
        guess = self.model.networks["guess"].odds(self.features)["key"]
        features = self.features | rival_features(guess, self.day, self.contenders.alike)
        odds = self.model.networks["affair"].odds(features)
        return {name: logistic(each) for name, each in odds.items()}

    def standing(self, among: Floats | Bools) -> Floats:
        """How likely each is where the affair stands. A later turn makes an outcome history."""
        outcome = self.in_affair["outcome"] * (among > 0) * np.sqrt(in_headlines(self.contenders))
        decisive = np.where(self.rank < 0, 0.5, self.decisive)  # It was not learned on headlines.
        outcome *= (decisive * self.support) ** _SETTLED
        _, of = np.unique(self.day, return_inverse=True)
        best = best_of_each(
            of, outcome * self.direct * self.on_subject * (self.follows > LEAST_CLEAR)
        )
        later = np.append(np.maximum.accumulate(best[::-1])[::-1], 0)
        overtaken = later[1:] > _OVERTAKING_SHARE * best
        return np.where(overtaken[of], _OVERTAKEN_WORTH, 1) * outcome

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
        return self.factual * self.sound * (1 - (1 - _REMARK_WORTH) * self.remark)

    @cached_property
    def centrality(self) -> Floats:
        """Less than 1 for a sentence that fewer reports tell than they do another of its day."""
        _, of = np.unique(self.day, return_inverse=True)
        central: Floats = (self.support / best_of_each(of, self.support)[of]) ** _CENTRALITY
        return central

    @cached_property
    def sameness(self) -> Sameness:
        return Sameness(self.pool)

    @cached_property
    def fitness(self) -> Fitness:
        return Fitness(self.pool)

    @cached_property
    def fulfilled(self) -> Floats:
        """How closely a later report tells, as done, what it plans for that day."""
        return fulfilment(self.contenders, 1 - self.forecast)

    @cached_property
    def on_subject(self) -> Floats:
        return on_subject(self.contenders)

    def _headline_wording(self, own: dict[str, Floats]) -> dict[str, Floats]:
        """That of each row's article. Without a headline, its first row stands in."""
        positions, firsts, of = np.unique(self.position, return_index=True, return_inverse=True)
        titles = [self.pool.articles[position].title for position in positions.tolist()]
        has_title = np.array([bool(title) for title in titles])
        scored = self.model.wording.score(titles)
        return {name: np.where(has_title, scored[name], own[name][firsts])[of] for name in own}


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
