"""Train what `ask` has learned: python training/answers/train.py DATA ARCHIVES

ARCHIVES is a folder in which the streams' archives are built and kept. Each stage learns from
scores that the stage before gave without seeing that fold, and the printed figures are such too.
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from re import IGNORECASE, finditer

import numpy as np
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

sys.path.insert(0, str(Path(__file__).parents[1]))

from answers.examples import Asked, open_archive, own_questions, shared_questions
from fit_linear import fit_ranker

from newsloom.answers import features
from newsloom.answers.choice import choose
from newsloom.answers.marking import mark, phrase_features
from newsloom.answers.model import FOLDER, AnswerModel, Judged, weighed
from newsloom.answers.shortlist import Shortlist, make_shortlist
from newsloom.archive.reading.asking import search_for
from newsloom.store.selection import EVERYTHING

FOLDS = 4
ANSWERS_LOST = 0.02
"""The share of the rightly answered questions that declining may cost."""
_MARKED_EACH = 4
_PENALTY = 3.0


@dataclass
class Case:
    asked: Asked
    shortlist: Shortlist
    fold: int

    def __post_init__(self) -> None:
        texts = [candidate.text for candidate in self.shortlist.candidates]
        self.right = np.array([self.asked.is_answered_by([text]) for text in texts])
        self.options = [phrase_features(self.shortlist, at) for at in range(len(texts))]

    def is_answered(self, most: int) -> bool:
        judged = Judged(self.marked, self.columns, self.scores, 0)
        best = choose(self.shortlist, judged, int(self.scores.argmax()))[:most]
        return self.asked.is_answered_by([self.shortlist.candidates[at].text for at in best])

    def right_phrases(self, index: int) -> list[bool]:
        """The shortest that hold the answer, or for a cause or an outcome the clauses that do."""
        text, phrases = self.shortlist.candidates[index].text, self.shortlist.phrases[index]
        patterns = self.asked.needs if self.asked.together else self.asked.needs[:1]
        spans = [each.span() for need in patterns for each in finditer(need, text, IGNORECASE)]
        holding = [p for p in phrases if any(p.start < b and a < p.end for a, b in spans)]
        long = [each for each in holding if each.kind in ("clause", "reason")]
        short = [each for each in holding if each not in long]
        wants = self.shortlist.question.wants
        if wants == "cause":
            short = [each for each in long if each.kind == "reason"]
        elif wants == "outcome":
            short = [each for each in short if each.kind != "words"]
        return [each in (short or long) for each in phrases]


def fit_marker(cases: Sequence[Case]):
    """Sentences without the answer teach it when to mark nothing."""
    choices = []
    for case in cases:
        for at in np.flatnonzero(case.right)[:_MARKED_EACH]:
            if any(right := case.right_phrases(at)):
                choices.append((case.options[at], [*right, False]))
        for at in np.flatnonzero(~case.right)[: 2 * bool(case.asked.needs)]:
            if not any(right := case.right_phrases(at)):
                choices.append((case.options[at], [*right, True]))
    return fit_ranker(choices, strength=0.3, fewest=8)


def fit_weights(cases: Sequence[Case]) -> dict[str, float]:
    """A softmax over each question's sentences, of which any that answers will do."""
    cases = [case for case in cases if case.right.any()]
    names = list(cases[0].columns)
    rows = np.vstack([np.array([case.columns[name] for name in names]).T for case in cases])
    owner = np.repeat(np.arange(len(cases)), [len(case.right) for case in cases])
    right = np.concatenate([case.right for case in cases])
    means = np.array([np.bincount(owner, column) for column in rows.T]).T
    rows = rows - (means / np.bincount(owner)[:, None])[owner]
    spread = rows.std(0) + 0.03  # Or a feature that seldom varies would escape the penalty.
    rows /= spread

    def loss(weights):
        mass = np.exp(np.clip(rows @ weights, -60, 60))
        total, wanted = np.bincount(owner, mass), np.bincount(owner, mass * right)
        slope = rows.T @ (mass / total[owner] - mass * right / wanted[owner])
        value = np.log(total / wanted).sum() + _PENALTY * weights @ weights
        return value, slope + 2 * _PENALTY * weights

    fitted = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B")
    return dict(zip(names, (fitted.x / spread).round(3).tolist(), strict=True))


def fit_decliner(cases: Sequence[Case]) -> tuple[dict[str, float], float]:
    """Questions that were rightly answered, against those that have no answer."""
    cases = [case for case in cases if case.is_answered(3) or not case.asked.needs]
    rows = np.array([list(case.whole.values()) for case in cases])
    mean, spread = rows.mean(0), rows.std(0) + 1e-6
    labels = [bool(case.asked.needs) for case in cases]
    fitted = LogisticRegression(C=0.3).fit((rows - mean) / spread, labels)
    weights = (fitted.coef_[0] / spread).round(3)
    bias = float(fitted.intercept_[0] - weights @ mean)
    return dict(zip(cases[0].whole, weights.tolist(), strict=True)), bias


def crossed(cases: Sequence[Case], fit):
    """Each case with a model that was fitted without its fold."""
    for fold in range(FOLDS):
        model = fit([case for case in cases if case.fold != fold])
        yield from ((case, model) for case in cases if case.fold == fold)


def train(cases: Sequence[Case]) -> AnswerModel:
    for case, marker in crossed(cases, fit_marker):
        pairs = zip(case.shortlist.phrases, case.options, strict=True)
        case.marked = [mark(*each, marker) for each in pairs]
    return train_rankers(cases, fit_marker(cases))


def train_rankers(cases: Sequence[Case], marker) -> AnswerModel:
    for case in cases:
        case.columns = features.sentence_features(case.shortlist, case.marked)
    first = fit_weights(cases)
    for case, weights in list(crossed(cases, fit_weights)):
        chances = features.softmax(weighed(case.columns, weights))
        case.columns |= features.vote_features(case.shortlist, case.marked, chances)
    for case, weights in crossed(cases, fit_weights):
        case.scores = weighed(case.columns, weights)
        case.whole = features.question_features(case.shortlist, case.columns, case.scores)
    for case, (weights, bias) in crossed(cases, fit_decliner):
        case.odds = float(weighed(case.whole, weights)) + bias
    least = float(np.quantile([case.odds for case in cases if case.is_answered(3)], ANSWERS_LOST))
    report(cases, least)
    decliner, bias = fit_decliner(cases)
    return AnswerModel(marker, first, fit_weights(cases), decliner, round(bias - least, 3))


def report(cases: Sequence[Case], least: float) -> None:
    figures = defaultdict(lambda: defaultdict(list))
    for case in cases:
        own, best = figures[case.asked.archive], int(case.scores.argmax())
        if not case.asked.needs:
            own["declined"].append(case.odds < least)
            continue
        own["first"].append(case.is_answered(1))
        own["in three"].append(case.is_answered(3))
        own["and not declined"].append(case.is_answered(3) and case.odds >= least)
        if case.right[best] and (marked := case.marked[best]).phrases:
            own["marked"].append(case.right_phrases(best)[np.argmax(marked.chances)])
    for archive, own in figures.items():
        print(
            archive, *(f"{name} {np.mean(v):.3f} of {len(v)}" for name, v in own.items()), sep=", "
        )


def read_cases(data: Path, folder: Path) -> list[Case]:
    questions = [*own_questions(held_out=False), *shared_questions(data, held_out=False)]
    archives = {name: open_archive(name, data, folder) for name in {q.archive for q in questions}}
    cases = []
    for number, asked in enumerate(questions):
        archive = archives[asked.archive]
        with archive.snapshot() as db:
            shortlist = make_shortlist(*search_for(db, EVERYTHING, asked.question, archive.now))
        if shortlist:
            cases.append(Case(asked, shortlist, number % FOLDS))
    return cases


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("archives", type=Path)
    arguments = parser.parse_args()
    train(read_cases(arguments.data, arguments.archives)).save(FOLDER)
