"""Train the timeline weights on Timeline17 and Entities, and score them leaving one topic out.

Usage: python training/train_timelines.py DATA_FOLDER [--stopwords FILE]
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import orjson
from scipy.optimize import nnls
from scipy.special import expit

from newsloom.evaluation import timelines as evaluation
from newsloom.evaluation.timelines import ReferenceTimeline
from newsloom.extracts.ngrams import Floats, Ints, tokenize
from newsloom.text.tokens import terms
from newsloom.timelines import entry_features as entries
from newsloom.timelines.day_features import day_features
from newsloom.timelines.evidence import Evidence, gather_evidence
from newsloom.timelines.model import MODEL_FILE, Features, Model, Weights
from newsloom.timelines.subject import find_subject

DATA_SETS = ("t17", "entities")
TERM_ROWS = 6000
"""Sampled from each topic, so that a large one does not drown the rest."""
SHORTLIST = 30
PAIR_WORTH = 1.5
LEAST_TOPICS_FOR_A_WORD = 3
# With 17 topics, anything but strong shrinkage learns the topics and not the task.
TERM_RIDGE, SENTENCE_RIDGE, DAY_RIDGE, WORD_RIDGE = 10.0, 10.0, 0.5, 2.5


def matrix(features: Features) -> Floats:
    return np.stack(list(features.values()), axis=1).astype(np.float32)


def named(features: Features, weights: Floats) -> Weights:
    return dict(zip(features, weights.round(4).tolist(), strict=True))


class Topic:
    """One topic's features, and its references' entries on the days that the articles know."""

    def __init__(self, evidence: Evidence, references: Sequence[ReferenceTimeline]) -> None:
        self.evidence, self.references = evidence, references
        self.subjects = [
            find_subject(evidence.pool, query) for query in ((), references[0].keywords)
        ]
        self.cells = entries.index_cells(evidence)
        self.term_features = entries.term_features(evidence, self.subjects[0], self.cells)
        self.term_table = matrix(self.term_features)
        self.sentence_features = entries.sentence_features(evidence, self.subjects[0])
        number = {ordinal: day for day, ordinal in enumerate(evidence.days.tolist())}
        self.entries = [
            (number[day.toordinal()], text)
            for reference in references
            for day, text in reference.texts.items()
            if day.toordinal() in number
        ]
        self.labelled, self.held = self._label_terms()
        self.hits = [self._hits(day, text) for day, text in self.entries]

    def _label_terms(self) -> tuple[Ints, Floats]:
        grams = self.evidence.pool.grams
        keys = grams.tokens.key[grams.word_first][self.cells.term]
        cells = [np.arange(*self.cells.day.searchsorted((day, day + 1))) for day, _ in self.entries]
        held = [
            np.isin(keys[own], tokenize([text]).key)
            for own, (_, text) in zip(cells, self.entries, strict=True)
        ]
        return np.concatenate(cells), np.concatenate(held).astype(float)

    def _hits(self, day: int, text: str) -> Floats:
        """The words and word pairs that each of a day's sentences shares with its reference."""
        wanted = terms(text)
        words, pairs = set(wanted), set(pairwise(wanted))
        sentences = self.evidence.sentence[self.evidence.ties_of(day)]
        found = (terms(self.evidence.pool.texts[sentence]) for sentence in sentences)
        return np.array(
            [len(words & set(own)) + PAIR_WORTH * len(pairs & set(pairwise(own))) for own in found]
        )

    def spellings(self, term: Ints) -> list[str]:
        tokens, first = self.evidence.pool.grams.tokens, self.evidence.pool.grams.word_first[term]
        spans = zip(tokens.start[first], tokens.end[first], strict=True)
        return [
            tokens.codes[start:end].tobytes().decode("utf-32-le").lower() for start, end in spans
        ]


def fit_terms(topics: Sequence[Topic]) -> Weights:
    """Logistic regression, sampling mostly the terms that stand a chance of being chosen."""
    random, tables, labels = np.random.default_rng(0), [], []
    for topic in topics:
        odds = topic.term_features["all_share"][topic.labelled] ** 2 + 0.05
        rows = random.choice(len(odds), min(TERM_ROWS, len(odds)), False, odds / odds.sum())
        tables.append(topic.term_table[topic.labelled[rows]])
        labels.append(topic.held[rows])
    table, held = np.vstack(tables).astype(float), np.concatenate(labels)
    ridge = np.diag(TERM_RIDGE * table.var(axis=0))
    weights = np.zeros(table.shape[1])
    for _ in range(7):
        chances = expit(table @ weights)
        curvature = (table.T * (chances * (1 - chances))) @ table + ridge
        weights += np.linalg.solve(curvature, table.T @ (held - chances) - ridge @ weights)
    return named(topics[0].term_features, weights)


def fit_words(topics: Sequence[Topic], term_weights: Weights) -> Weights:
    """One Newton step for each word, in which no topic counts for much, so that names drop out."""
    sums: defaultdict[int, Floats] = defaultdict(lambda: np.zeros(3))
    spelling: dict[int, str] = {}
    for topic in topics:
        chances = expit(topic.term_table[topic.labelled] @ np.array([*term_weights.values()]))
        term, row_term = np.unique(topic.cells.term[topic.labelled], return_inverse=True)
        slope = np.bincount(row_term, topic.held - chances * topic.held.sum() / chances.sum())
        curvature = np.bincount(row_term, chances * (1 - chances))
        steps = (
            np.stack((slope, curvature, 1 + curvature / 2), axis=1) / (1 + curvature / 2)[:, None]
        )
        grams = topic.evidence.pool.grams
        keys = grams.tokens.key[grams.word_first[term]].tolist()
        for key, word, step in zip(keys, topic.spellings(term), steps, strict=True):
            if word.isascii() and word.isalpha():
                sums[key] += step
                spelling.setdefault(key, word)
    priors = {
        spelling[key]: round(float(slope / (curvature + WORD_RIDGE)), 2)
        for key, (slope, curvature, seen_in) in sums.items()
        if seen_in >= LEAST_TOPICS_FOR_A_WORD
    }
    return {word: prior for word, prior in sorted(priors.items()) if abs(prior) >= 0.1}


@dataclass(frozen=True)
class Shortlist:
    """One reference entry's likeliest sentences."""

    table: Floats
    expected: Floats
    hits: Floats
    weight: float


def shortlists(topic: Topic, chances: Floats) -> Iterator[Shortlist]:
    evidence, table = topic.evidence, matrix(topic.sentence_features)
    expected = np.bincount(topic.cells.use_tie, chances[topic.cells.use_cell], len(table)) + 0.01
    typical = entries.typicality(evidence, topic.cells, chances)
    for (day, _), hits in zip(topic.entries, topic.hits, strict=True):
        ties = evidence.ties_of(day)
        best = np.argsort(-typical[ties])[:SHORTLIST]
        weight = len(topic.entries) ** -0.5 / (hits[best].sum() + 5)
        yield Shortlist(table[ties][best], expected[ties][best], hits[best], weight)


def fit_sentences(topics: Sequence[Topic], chances: Sequence[Floats]) -> Weights:
    """Learn how a day's hits are shared among its sentences, beyond what their terms predict."""
    lists = [each for pair in zip(topics, chances, strict=True) for each in shortlists(*pair)]
    ridge = np.diag(SENTENCE_RIDGE * np.vstack([each.table for each in lists]).var(axis=0))
    weights = np.zeros(len(ridge))
    for _ in range(3):
        slope, curvature = -ridge @ weights, ridge.copy()
        for each in lists:
            shares = each.expected * np.exp(each.table @ weights)
            shares /= shares.sum()
            centred = each.table - shares @ each.table
            slope += each.weight * each.hits @ centred
            curvature += each.weight * each.hits.sum() * (centred.T * shares) @ centred
        weights += np.linalg.solve(curvature, slope)
    return named(topics[0].sentence_features, weights)


def fit_days(topics: Sequence[Topic], chances: Sequence[Floats]) -> Weights:
    """Least squares among each timeline's contenders. No count may weigh against a day."""
    tables, labels = [], []
    for topic, own_chances in zip(topics, chances, strict=True):
        days = topic.evidence.days
        typical = entries.typicality(topic.evidence, topic.cells, own_chances)
        for subject in topic.subjects:
            features = day_features(topic.evidence, subject, typical)
            table = matrix(features)
            for reference in topic.references:
                chosen = [day.toordinal() for day in reference.texts]
                inside = np.flatnonzero((days >= min(chosen)) & (days <= max(chosen)))
                rows = inside[np.argsort(-table[inside].sum(axis=1))[: 3 * len(chosen)]]
                scale = (len(rows) * len(topic.references) ** 0.5 * len(topics)) ** -0.5
                tables.append(scale * (table[rows] - table[rows].mean(axis=0)))
                labels.append(scale * np.isin(days[rows], chosen))
    tables.append(DAY_RIDGE**0.5 * np.eye(len(features)))
    labels.append(np.zeros(len(features)))
    return named(features, nnls(np.vstack(tables), np.concatenate(labels))[0])


def train(topics: Sequence[Topic]) -> Model:
    term_weights = fit_terms(topics)
    model = Model({}, term_weights, {}, fit_words(topics, term_weights))
    # Without the word priors, which fit these very references better than they will fit others.
    chances = [expit(topic.term_table @ np.array([*term_weights.values()])) for topic in topics]
    return replace(model, days=fit_days(topics, chances), sentences=fit_sentences(topics, chances))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--stopwords", help="another list of words for ROUGE to ignore, one a line")
    arguments = parser.parse_args()
    stop_lists = {
        source or "own": evaluation.read_stopwords(source) for source in (None, arguments.stopwords)
    }
    data_sets, topics = {}, {}
    for name in DATA_SETS:
        stem = arguments.data / "timelines" / name
        articles = evaluation.read_topics(f"{stem}_articles.jsonl.xz")
        references = evaluation.read_references(f"{stem}_references.jsonl.xz")
        data_sets[name] = articles, references
        for topic, own in articles.items():
            topics[topic] = Topic(gather_evidence(own), [r for r in references if r.topic == topic])
    options = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
    MODEL_FILE.write_bytes(orjson.dumps(train([*topics.values()]), option=options))
    held_out = {out: train([topics[name] for name in topics if name != out]) for out in topics}
    for name, (articles, references) in data_sets.items():
        for use_keywords in (False, True):
            made = evaluation.make_timelines(
                articles, references, use_keywords=use_keywords, model_for=held_out.__getitem__
            )
            for source, stopwords in stop_lists.items():
                row = evaluation.score_table(made, references, stopwords=stopwords)[-1]
                scores = (f"{column} {row[column]:.4f}" for column in evaluation.COLUMNS[2:])
                print(name, f"keywords={use_keywords}", f"stopwords={Path(source).name}", *scores)


if __name__ == "__main__":
    main()
