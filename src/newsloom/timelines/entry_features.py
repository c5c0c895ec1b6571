"""Predict which terms an editor's entry for each day would hold, and which sentences give them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from newsloom.extracts.ngrams import Floats, Ints, number_distinct, tokenize
from newsloom.timelines.dating import FRESH_DAYS, Basis
from newsloom.timelines.evidence import Evidence
from newsloom.timelines.model import Features, Model, Weights, weighted_sum
from newsloom.timelines.subject import Subject, is_number

_FAR = 1 << 22
"""More days than the calendar has."""
_WINDOWS = {
    "before": (-_FAR, -1),
    "week_before": (-7, -1),
    "next_day": (1, 1),
    "days_after": (2, 10),
    "after": (1, _FAR),
}


@dataclass(frozen=True, slots=True)
class Cells:
    """A cell is one term on one day. A use is one term in one tie's sentence."""

    day: Ints
    term: Ints
    use_tie: Ints
    use_cell: Ints


def index_cells(evidence: Evidence) -> Cells:
    terms = evidence.pool.terms
    tie, entry = _entries_of_ties(evidence, terms.bounds)
    cell, firsts = number_distinct(evidence.day[tie] * terms.width + terms.term[entry])
    return Cells(evidence.day[tie[firsts]], terms.term[entry[firsts]], tie, cell)


def term_chances(evidence: Evidence, subject: Subject, cells: Cells, model: Model) -> Floats:
    """For each cell, the chance that an entry for the day holds the term."""
    odds = weighted_sum(term_features(evidence, subject, cells), model.terms)
    chances: Floats = 0.5 + 0.5 * np.tanh((odds + _priors(evidence, model.words)[cells.term]) / 2)
    return chances


def typicality(evidence: Evidence, cells: Cells, chances: Floats) -> Floats:
    """For each tie, the mean chance of its terms, shrunk for a short sentence."""
    sizes = evidence.pool.terms.sizes[evidence.sentence]
    return np.bincount(cells.use_tie, chances[cells.use_cell], len(sizes)) / (sizes + 5)


def term_features(evidence: Evidence, subject: Subject, cells: Cells) -> Features:
    weight, lag = evidence.weight, evidence.lag
    named = weight * np.select(
        [evidence.basis == Basis.STATED, evidence.basis == Basis.ASIDE], [1, 0.5]
    )
    early = weight / (1 + evidence.rank)
    kinds = {
        "all": weight,
        "named": named,
        "recalled": named * (lag > 1),
        "early": early * (abs(lag) <= 1),
        "lead": weight * (evidence.rank < 2) * (lag >= 0) * (lag < 3),
        "on_subject": np.maximum(named, early) * subject.named[evidence.sentence],
    }
    features = {"bias": np.ones(len(cells.term))}
    for kind, worth in kinds.items():
        uses = np.bincount(cells.use_cell, worth[cells.use_tie])
        ties = np.bincount(evidence.day, worth)
        features[f"{kind}_uses"] = np.log1p(uses)
        features[f"{kind}_share"] = np.sqrt(uses / (ties[cells.day] + 1))
        features[f"{kind}_ties"] = np.log1p(ties)[cells.day]
    features["spread"] = np.sqrt(subject.spread)[cells.term]
    return {**features, **_use_on_other_days(evidence, cells), **_spelling(evidence, cells)}


def sentence_features(evidence: Evidence, subject: Subject) -> Features:
    """For each tie, what makes its sentence better or worse than the sum of its terms."""
    pool, sentence = evidence.pool, evidence.sentence
    grams, sizes = pool.grams, pool.terms.sizes[sentence]
    content = np.flatnonzero(grams.content[grams.word])
    homes, words = grams.tokens.sentence[content], grams.word[content]
    adjacent = homes[1:] == homes[:-1]
    pairs, _ = number_distinct((words[:-1] * len(grams.word_first) + words[1:])[adjacent])
    tie, entry = _entries_of_ties(evidence, homes[1:][adjacent].searchsorted(range(len(pool) + 1)))
    pairs_of_day, _ = number_distinct(evidence.day[tie] * len(pairs) + pairs[entry])

    def mean_log_uses(phrase: Ints) -> Floats:
        uses = np.maximum(np.bincount(phrase, evidence.weight[tie]), 1)[phrase]
        return np.bincount(tie, np.log(uses), len(sizes)) / (np.bincount(tie, None, len(sizes)) + 3)

    return {
        "stated": evidence.basis == Basis.STATED,
        "relevance": np.log(subject.relevance[sentence] + 0.3),
        "recalled": evidence.lag > FRESH_DAYS,
        "rank": np.log1p(evidence.rank),
        "size": np.log1p(sizes),
        "devotion": subject.devotion[sentence],
        "phrases_shared_that_day": mean_log_uses(pairs_of_day),
        "phrases_shared": mean_log_uses(pairs[entry]),
    }


def _entries_of_ties(evidence: Evidence, bounds: Ints) -> tuple[Ints, Ints]:
    """Pair each tie with each of its sentence's entries in a table that `bounds` divides."""
    sizes = np.diff(bounds)[evidence.sentence]
    tie = np.repeat(np.arange(len(sizes)), sizes)
    return tie, np.arange(len(tie)) + (bounds[evidence.sentence] - sizes.cumsum() + sizes)[tie]


def _use_on_other_days(evidence: Evidence, cells: Cells) -> Features:
    weight, days = evidence.weight, evidence.days
    uses = np.bincount(cells.use_cell, weight[cells.use_tie])
    everywhere = np.bincount(cells.term, uses)[cells.term]
    features = {
        "commonness": np.log(everywhere / weight.sum() + 1e-4),
        "particular_to_day": np.sqrt(uses / (everywhere + 1)),
    }
    keys = cells.term * 2 * _FAR + days[cells.day]
    order = keys.argsort()
    ties = np.bincount(evidence.day, weight)
    for name, window in _WINDOWS.items():
        nearby = np.empty(len(keys))
        nearby[order] = _window_sums(keys[order], uses[order], *window)
        features[name] = np.log(nearby / (_window_sums(days, ties, *window)[cells.day] + 5) + 3e-3)
    return features


def _window_sums(keys: Ints, values: NDArray[np.number], first: int, last: int) -> Floats:
    """For each sorted key, the sum of the values whose keys lie from `first` to `last` above it."""
    running = np.concatenate(([0], values.cumsum()))
    sums: Floats = (
        running[keys.searchsorted(keys + last, "right")] - running[keys.searchsorted(keys + first)]
    )
    return sums


def _spelling(evidence: Evidence, cells: Cells) -> Features:
    grams = evidence.pool.grams
    tokens, first = grams.tokens, grams.word_first
    inside = np.diff(tokens.sentence, prepend=-1) == 0
    of_words = {
        "capital": np.bincount(grams.word, tokens.capital & inside) / np.bincount(grams.word),
        "number": is_number(evidence.pool),
    }
    pairs = evidence.pool.terms.width - len(first)
    return {name: np.pad(column, (0, pairs))[cells.term] for name, column in of_words.items()}


def _priors(evidence: Evidence, words: Weights) -> Floats:
    grams = evidence.pool.grams
    by_key = dict(zip(tokenize(list(words)).key.tolist(), words.values(), strict=True))
    priors = [by_key.get(key, 0.0) for key in grams.tokens.key[grams.word_first].tolist()]
    return np.pad(priors, (0, evidence.pool.terms.width - len(priors)))
